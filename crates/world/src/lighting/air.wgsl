// The sky, and the air between the eye and what it sees.

// Shadows in the air are looked for this many metres out. Beyond that, the haze hides them.
const SHAFT_RANGE = 60000.0;
// Mist lies in banks about this wide. Past their range they even out, or they would flicker as specks.
const MIST_BANK_WIDTH = 1700.0;
const MIST_BANK_RANGE = 12000.0;
// The shadows of trees are looked for in so many metres of air.
const WOOD_AIR_RANGE = 140.0;
// Extinction for each metre, of heavy showers and the gaps between them.
const USUAL_SHOWER = 1e-4;
// At this distance nothing shows through any air.
const VISIBILITY = 4e5;

fn clear_sky(ray: vec3f) -> vec3f {
    return sky_radiance(sky_view, linear, world.weather, light, ray);
}

// Their own light, and in w what they let through.
fn panorama_clouds(origin: vec3f, ray: vec3f) -> vec4f {
    let place = reprojected(world.panorama, drifted(origin), ray);
    let clouds = textureSampleLevel(cloud_picture, linear, place, 0, 0.0);
    return vec4f(clouds.rgb * light.view_gain, clouds.a);
}

// What is seen of something so far along a ray, by the panorama.
fn behind_clouds(radiance: vec3f, origin: vec3f, ray: vec3f, span: f32) -> vec3f {
    let place = reprojected(world.panorama, drifted(origin), ray);
    let between = textureSampleLevel(cloud_picture, linear, place, 1, 0.0).xy;
    let clouds = part_of_clouds(panorama_clouds(origin, ray), share_within(between, span));
    // The panorama does not say how far off its showers are, so before the land they are spread evenly.
    let rained = 1.0 - exp(-world.weather.showers * span * USUAL_SHOWER);
    let shower = light.ambient * mix(0.4, 0.9, world.weather.snowy);
    return mix(radiance, shower, rained) * clouds.a + clouds.rgb;
}

// The sky with its clouds. A mirror of some `roughness` blurs them away.
fn sky_along(origin: vec3f, ray: vec3f, clear: vec3f, is_direct: bool, roughness: f32) -> vec3f {
    return sky_behind(panorama_clouds(origin, ray), ray, clear, is_direct, roughness);
}

fn sky_behind(clouds: vec4f, ray: vec3f, clear: vec3f, is_direct: bool, roughness: f32) -> vec3f {
    var beyond = sun_disc(world.weather, light, ray, world.frame.pixel);
    if IS_STARRY {
        beyond = celestial_light(world.weather, light, ray, world.frame.pixel);
    }
    beyond += aureole(world.weather, light, ray);
    let unveiled = f32(is_direct) * (1.0 - world.weather.overcast) * clouds.a;
    let sharp = (clear + beyond * unveiled) * clouds.a + clouds.rgb;
    let cloudy = deck_light(world.weather, light) * (1.5 - 0.5 * world.weather.overcast);
    let blurred = mix(clear, cloudy, world.weather.clouded);
    return mix(sharp, blurred, 0.92 * saturate(roughness * 11.0));
}

// How much of the air in front of a point is in the sun.
fn sunlit_air(origin: vec3f, ray: vec3f, span: f32, noise: f32) -> f32 {
    if !IS_HIGH {
        return 0.8 - 0.4 * world.weather.clouded;
    }
    var sunlit = 0.0;
    for (var index = 0.0; index < 3.0; index += 1.0) {
        let point = origin + ray * (min(span, SHAFT_RANGE) * (index + 0.3 + noise * 0.4) / 3.0);
        sunlit += air_sunlit(shadow_at(point.xz), world.shadows, point.y, 60.0 + span * 0.03);
    }
    return (0.25 + sunlit * 0.25) * (0.95 - 0.6 * world.weather.clouded);
}

// Light from beyond is multiplied by `through`, and then `added` to.
struct Haze {
    through: vec3f,
    added: vec3f,
}

fn haze_along(ray: vec3f, span: f32, is_sky: bool, noise: f32) -> Haze {
    return haze_from(world.frame.eye, ray, span, is_sky, noise);
}

fn mistiness_along(origin: vec3f, ray: vec3f, span: f32) -> f32 {
    if !IS_HIGH {
        return 1.0;
    }
    let place = origin.xz + ray.xz * span * 0.9 - world.frame.drift * 0.2;
    return 1.0 + 0.7 * noise2(place / MIST_BANK_WIDTH).z * saturate(2.0 - span / MIST_BANK_RANGE);
}

fn haze_from(origin: vec3f, ray: vec3f, span: f32, is_sky: bool, noise: f32) -> Haze {
    let mistiness = mistiness_along(origin, ray, span);
    let sunlit = sunlit_air(origin, ray, span, noise);
    let aerial = aerial_perspective(world.weather, light, origin.y, ray, span, mistiness, sunlit);
    // Land fades altogether before its last ring ends.
    let out = length((origin.xz + ray.xz * span) / world.rings.reach) / world.rings.far_span;
    let fading = smoothstep(0.0, 0.85, out) * saturate(span / (3.0 * world.rings.reach.x));
    let ending = select(fading, 0.0, HAS_WATER || IS_BLOCK);
    // Deep haze must meet the sky's own colour, or the horizon would show as a seam.
    let far = saturate(max(1.0 - aerial.clear, saturate(world.weather.air) * max(span / VISIBILITY, ending)));
    let skyward = select(far * far * far, 1.0, is_sky);
    // The sky's table holds the air, but not fog or mist.
    // Far banks of mist reach a little above the horizon, or its level top would rule a line there.
    let banks = saturate(world.weather.mist * 4.0) * exp(-max(ray.y, 0.0) * 45.0) * f32(!IS_BLOCK);
    let fogged = mix(aerial.fogged, 1.0, banks);
    let sky_through = vec3f(f32(is_sky) * (1.0 - fogged));
    let sky_added = mix(select(clear_sky(ray), vec3f(0.0), is_sky), aerial.droplets, fogged);
    var haze = Haze(mix(aerial.through, sky_through, skyward), mix(aerial.added, sky_added, skyward));
    if !IS_HIGH {
        // The meter has opened up for the shade round the eye, and the air near by is in that shade too.
        haze.added *= mix(min(1.0 / light.view_gain.g, 1.0), 1.0, saturate(span / (3.0 * WOOD_AIR_RANGE)));
    }
    if HAS_RIVERS {
        var spray = spray_along(world.spray, origin, ray, span);
        if IS_HIGH {
            spray += spray_along(world.more_spray, origin, ray, span);
        }
        let cloud = world.spray.xyz;
        let sunned = select(0.5, air_sunlit(shadow_at(cloud.xz), world.shadows, cloud.y, 8.0), IS_HIGH)
            * (1.0 - 0.8 * world.weather.clouded);
        // In a gorge that the meter has opened up for, it sees as little of the sky.
        let lit = (light.sun_low * (sunned * 0.13) + light.ambient * 0.8) * min(1.5 / light.view_gain.g, 1.0);
        let through = exp(-spray);
        haze = Haze(haze.through * through, mix(lit, haze.added, through));
    }
    return haze;
}

// Haze is worked out for the open air, so among trees its nearest part is too bright.
struct WoodAir {
    // Its length, and the sunlight that it sends if no tree shades it.
    span: f32,
    from_sun: vec3f,
    // The skylight that the crowns take from it.
    lost: vec3f,
}

fn wood_air(ray: vec3f, span: f32, noise: f32) -> WoodAir {
    const CROWNS_OPACITY = 0.72;
    const TREE_TOPS = 25.0;
    let eye = world.frame.eye;
    let near = min(span, WOOD_AIR_RANGE * world.rings.shrink);
    let point = eye + ray * (near * noise);
    let crowns = map_lookup(albedo_map, linear, world.rings, ring_at(world.rings, point.xz), point.xz).a;
    let height = point.y - shadow_at(point.xz).z - world.shadows.datum;
    let roofed = crowns * saturate(2.0 - 2.0 * height / (TREE_TOPS * world.rings.shrink));
    let sunlit = sunlit_air(eye, ray, span, noise);
    let mistiness = mistiness_along(eye, ray, span);
    let unlit = aerial_perspective(world.weather, light, eye.y, ray, near, mistiness, 0.0).added;
    let lit = aerial_perspective(world.weather, light, eye.y, ray, near, mistiness, sunlit).added;
    return WoodAir(near, lit - unlit, unlit * (roofed * CROWNS_OPACITY));
}

// The optical depth of a cloud of spray, whose middle and radius are given.
fn spray_along(cloud: vec4f, origin: vec3f, ray: vec3f, span: f32) -> f32 {
    const THICKEST = 0.2;
    let nearest = dot(cloud.xyz - origin, ray);
    let aside = (origin + ray * nearest - cloud.xyz) / cloud.w;
    let crossed = soft_step(span - nearest, cloud.w * 1.5) - soft_step(-nearest, cloud.w * 1.5);
    var billows = 1.0;
    if IS_HIGH {
        let rising = aside * 1.7 - vec3f(0.0, world.fresh.seconds * 0.35, 0.0);
        let broad = noise3(rising);
        billows = max(1.0 + 0.8 * broad.w + 0.5 * noise3(rising * 3.1 + broad.xyz * 0.3).w, 0.0);
    }
    return THICKEST * exp(-dot(aside * aside, vec3f(0.6, 1.5, 0.6))) * crossed * billows;
}
