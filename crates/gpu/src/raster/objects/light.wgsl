// The light on objects, their shadows, and the light of lamps. Each list ends in a blank.

@group(0) @binding(19) var object_shadows: texture_depth_2d;
@group(0) @binding(20) var<storage> cascades: array<Cascade>;
@group(0) @binding(21) var<storage> bulbs: array<Bulb>;
@group(0) @binding(22) var<storage> pools: array<Sea>;

// The share of the sun that objects let through to a point, which is `offset` from the eye.
fn between_objects(offset: vec3f, normal: vec3f) -> f32 {
    if !HAS_OBJECTS {
        return 1.0;
    }
    let seen = abs(seen_from_sun(cascades[0], offset).xy);
    var index = 0u;
    while index + 1u < arrayLength(&cascades) && max(seen.x, seen.y) > cascades[index].reach {
        index++;
    }
    let cascade = cascades[index];
    let lift = cascade.texel * 2.2 + length(offset) * 2e-5;
    let place = cascade_place(cascade, offset + (normal + cascade.to_sun * 0.7) * lift);
    let texel = 1.0 / f32(textureDimensions(object_shadows).x);
    let middle = (place.xy * vec2f(0.25, -0.25) + 0.25) + vec2f(vec2u(index & 1u, index >> 1u)) * 0.5;
    var open = textureSampleCompareLevel(object_shadows, comparing, middle, max(place.z, 1e-3)) * f32(!IS_HIGH);
    for (var tap = 0u; IS_HIGH && tap < 4u; tap++) {
        let beside = (vec2f(vec2u(tap & 1u, tap >> 1u)) - 0.5) * texel;
        open += 0.25 * textureSampleCompareLevel(object_shadows, comparing, middle + beside, max(place.z, 1e-3));
    }
    return select(1.0, open, cascade.reach > 0.0 && all(abs(place.xy) < vec2f(1.0 - 6.0 * texel)));
}

struct Lamplight {
    // What a white surface sends on, and what a glossy one throws at the eye.
    diffuse: vec3f,
    gleam: vec3f,
}

fn lamplight(point: vec3f, normal: vec3f, roughness: f32, to_eye: vec3f) -> Lamplight {
    var sum: Lamplight;
    if HAS_OBJECTS {
        for (var index = 0u; index + 1u < arrayLength(&bulbs); index++) {
            let bulb = bulbs[index];
            let toward = bulb.position - point;
            let squared = max(dot(toward, toward), bulb.radius * bulb.radius);
            let to_bulb = normalize(toward + 1e-9);
            sum.diffuse += bulb.intensity * (saturate(dot(normal, to_bulb)) / (PI * squared));
            sum.gleam += bulb.intensity * (glint(normal, roughness + 0.4 * bulb.radius * inverseSqrt(squared), to_eye, to_bulb) / squared);
        }
    }
    return sum;
}

// What a mirror or a lens shows: sky, land and sea, but no other object.
fn world_along(origin: vec3f, ray: vec3f, roughness: f32, noise: f32) -> vec3f {
    let drop = (select(stage.rings.plain, stage.sea.level, HAS_WATER) - origin.y) / min(ray.y, -1e-6);
    let is_down = ray.y < 0.0 && drop > 0.0;
    let skyward = vec3f(ray.x, abs(ray.y), ray.z);
    var beyond = sky_along(origin, skyward, clear_sky(skyward), false, roughness);
    if is_down {
        let floor = select(level_light(vec3f(0.16, 0.15, 0.13), 1.0), deep_light(stage.sea, 1.0), HAS_WATER);
        beyond = mix(floor, beyond, fresnel_schlick(-ray.y) * 0.8);
    }
    let land = land_along(origin, ray, select(stage.rings.reach.x * 3.0, min(drop, stage.rings.reach.x * 3.0), is_down), 40, noise);
    return mix(beyond, land.rgb, land.a);
}

fn object_radiance(thing: Thing, point: vec3f, ray: vec3f, sunlit: f32, noise: f32) -> vec3f {
    let roughness = select(0.0, f32(thing.detail) / 31.0, thing.kind == METAL);
    let spread = roughness * roughness + 0.012;
    let lamps = lamplight(point, thing.normal, spread, -ray);
    let facing = saturate(-dot(thing.normal, ray));
    if thing.kind == GLOWING {
        return thing.albedo * (1.5 * exp2(f32(thing.detail) / 3.0 - 2.0));
    }
    let surface = Surface(thing.albedo, thing.normal, 0.0, 0.0);
    let matte = ground_light(Ground(surface, thing.normal, 1.0), point.y, sunlit, -ray) + thing.albedo * lamps.diffuse;
    if thing.kind == MATTE || !HAS_MIRRORS {
        return matte;
    }
    // Glass is taken for a ball, in which a ray leaves at the angle at which it came in.
    let inside = refract(ray, thing.normal, 1.0 / 1.5);
    let through = refract(inside, 2.0 * dot(thing.normal, inside) * inside - thing.normal, 1.5);
    let is_glass = thing.kind == GLASS;
    let mirrored = mix(select(thing.albedo, vec3f(0.02), is_glass), vec3f(1.0), fresnel_schlick(facing));
    var radiance = vec3f(0.0);
    for (var path = 0; path <= i32(is_glass); path++) {
        let seen = world_along(point, select(normalize(through + ray * 1e-3), reflect(ray, thing.normal), path == 0), spread * 0.4, noise);
        radiance += seen * select((1.0 - mirrored) * thing.albedo, mirrored, path == 0);
    }
    // `glint` is water's, which mirrors 2% head on.
    let gleam = sunlight_on(stage.weather, light, point.y) * (sunlit * glint(thing.normal, spread, -ray, stage.weather.to_sun)) + lamps.gleam;
    return mix(radiance, matte * 0.8, saturate(roughness * 1.3 - 0.1)) + gleam * select(thing.albedo * 35.0, vec3f(2.0), is_glass);
}
