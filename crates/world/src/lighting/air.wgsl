// The sky, and the air between the eye and what it sees.

fn clear_sky(ray: vec3f) -> vec3f {
    return sky_radiance(sky_view, linear, stage.weather, light, ray);
}

// The sky with its clouds. A mirror of some `roughness` blurs them away.
fn sky_along(origin: vec3f, ray: vec3f, clear: vec3f, is_direct: bool, roughness: f32) -> vec3f {
    let clouds = clouds_seen(cloud_picture, linear, stage.panorama, origin - vec3f(stage.frame.drift.x, 0.0, stage.frame.drift.y), ray);
    return sky_behind(clouds, ray, clear, is_direct, roughness);
}

fn sky_behind(clouds: vec4f, ray: vec3f, clear: vec3f, is_direct: bool, roughness: f32) -> vec3f {
    var beyond = sun_disc(stage.weather, light, ray, stage.frame.pixel);
    if IS_STARRY {
        beyond = heavens(stage.weather, light, ray, stage.frame.pixel);
    }
    let sharp = (clear + beyond * (f32(is_direct) * (1.0 - stage.weather.overcast) * clouds.a * clouds.a)) * clouds.a + clouds.rgb;
    return mix(sharp, mix(clear, light.ambient * 1.5, stage.weather.clouded), 0.92 * saturate(roughness * 11.0));
}

// How much of the air in front of a point is in the sun.
fn sunlit_air(origin: vec3f, ray: vec3f, span: f32, noise: f32) -> f32 {
    if !IS_HIGH {
        return 0.8 - 0.4 * stage.weather.clouded;
    }
    var sunlit = 0.0;
    for (var index = 0.0; index < 3.0; index += 1.0) {
        let point = origin + ray * (min(span, 60000.0) * (index + 0.3 + noise * 0.4) / 3.0);
        sunlit += air_sunlit(shadow_at(point.xz), stage.shadows, point.y, 60.0 + span * 0.03);
    }
    return (0.25 + sunlit * 0.25) * (0.95 - 0.6 * stage.weather.clouded);
}

// Light from beyond is multiplied by `through`, and then `added` to.
struct Haze {
    through: vec3f,
    added: vec3f,
}

fn haze_along(ray: vec3f, span: f32, is_sky: bool, noise: f32) -> Haze {
    return haze_from(stage.frame.eye, ray, span, is_sky, noise);
}

fn haze_from(origin: vec3f, ray: vec3f, span: f32, is_sky: bool, noise: f32) -> Haze {
    var mistiness = 1.0;
    if IS_HIGH {
        let banks = noise2((origin.xz + ray.xz * span * 0.9 - stage.frame.drift * 0.2) / 1700.0).z;
        mistiness += 0.7 * banks * saturate(2.0 - span / 12000.0);
    }
    let veil = veil_along(stage.weather, light, origin.y, ray, span, mistiness, sunlit_air(origin, ray, span, noise));
    // Deep haze must meet the sky's own colour, or the horizon would show as a seam.
    // Land fades altogether before its last ring ends.
    let out = length((origin.xz + ray.xz * span) / stage.rings.reach) / stage.rings.far_span;
    let ending = select(smoothstep(0.0, 0.85, out) * saturate(span / (3.0 * stage.rings.reach.x)), 0.0, HAS_WATER || IS_BLOCK);
    let far = saturate(max(1.0 - veil.clear, saturate(stage.weather.air) * max(span / 4e5, ending)));
    let skyward = select(far * far * far, 1.0, is_sky);
    // The sky's table holds the air, but not fog or mist.
    let sky = Haze(vec3f(f32(is_sky) * (1.0 - veil.fogged)), mix(select(clear_sky(ray), vec3f(0.0), is_sky), veil.droplets, veil.fogged));
    return Haze(mix(veil.through, sky.through, skyward), mix(veil.added, sky.added, skyward));
}
