// The light that leaves the ground.

struct Ground {
    surface: Surface,
    // The normal of the heights alone.
    normal: vec3f,
    // The share of the sky that is not hidden by other ground.
    openness: f32,
}

fn painted_ground(position: vec3f) -> Ground {
    let ring = ring_at(stage.rings, position.xz);
    let shape = map_lookup(relief, linear, stage.rings, ring, position.xz);
    let painted = map_lookup(paint, linear, stage.rings, ring, position.xz);
    let normal = unpacked_normal(shape.xy);
    return Ground(Surface(painted.rgb * painted.rgb, normal, 0.0, painted.a), normal, shape.w);
}

fn ground_at(position: vec3f, ray: vec3f, span: f32) -> Ground {
    if IS_HIGH {
        let ring = ring_at(stage.rings, position.xz);
        let shape = map_lookup(relief, linear, stage.rings, ring, position.xz);
        // Between the pixel's short and long sides; averaged samples make up the rest.
        let footprint = span * stage.frame.pixel * inverseSqrt(max(abs(dot(unpacked_normal(shape.xy), ray)), 0.08)) * 0.8;
        let tended = tending_at(tending, linear, stage.rings, ring, position.xz);
        let site = site_of(stage.rings, ring, position, shape, map_lookup(cover, linear, stage.rings, ring, position.xz), tended, footprint);
        return Ground(ground_surface(stage.palette, site), site.normal, shape.w);
    }
    var ground = painted_ground(position);
    ground.surface = with_grit(ground.surface, position / stage.rings.shrink, span * stage.frame.pixel * 2.0 / stage.rings.shrink);
    return ground;
}

// `sunlit` is the share of the sun that land and clouds let through.
fn ground_light(ground: Ground, altitude: f32, sunlit: f32, to_eye: vec3f) -> vec3f {
    let surface = ground.surface;
    let sunlight = sunlight_on(stage.weather, light, altitude);
    // Bumps cannot catch a sun that the slope itself faces away from.
    let facing = saturate(dot(surface.normal, stage.weather.to_sun)) * saturate(dot(ground.normal, stage.weather.to_sun) * 7.0 + 0.5);
    let open = ground.openness * (0.55 + 0.45 * surface.normal.y);
    let skylight = max(light.ambient * open + light.ambient_sunward * dot(surface.normal.xz, stage.weather.sun_bearing) * ground.openness, vec3f(0.0));
    // What hides the sky is lit ground, much like this.
    let around = sunlight * (saturate(stage.weather.to_sun.y) * (1.0 - 0.8 * stage.weather.clouded) / PI) + light.ambient * 0.6;
    let bounce = mix(surface.albedo, vec3f(0.14), 0.4) * around * abs(1.0 - open);
    var radiance = surface.albedo * (sunlight * (facing * sunlit / PI) + skylight + bounce);
    if IS_HIGH {
        let mirrored = light.ambient * (1.2 * fresnel_schlick(dot(surface.normal, to_eye)) + 0.1);
        radiance += (mirrored + sunlight * sunlit * glint(surface.normal, 0.2, to_eye, stage.weather.to_sun)) * surface.gloss;
    }
    return radiance;
}

fn painted_colour(position: vec3f) -> vec3f {
    let root = map_lookup(paint, linear, stage.rings, ring_at(stage.rings, position.xz), position.xz).rgb;
    return root * root;
}

// The light of level, open, low ground.
fn level_light(albedo: vec3f, sunlit: f32) -> vec3f {
    return albedo * (light.sun_low * (saturate(stage.weather.to_sun.y) * sunlit / PI) + light.ambient);
}
