// The light on objects, their shadows, and the light of lamps. Whatever includes this defines `lamplight`.

// Software drivers and the Pi read an indexed list a pixel at a time, so the first of each have names. The rest are blank.
struct Nearby {
    cascade_0: Cascade,
    cascade_1: Cascade,
    cascade_2: Cascade,
    cascade_3: Cascade,
    bulb_0: Bulb,
    bulb_1: Bulb,
    bulb_2: Bulb,
    bulb_3: Bulb,
    bulb_4: Bulb,
    bulb_5: Bulb,
    bulb_6: Bulb,
    bulb_7: Bulb,
}

@group(0) @binding(19) var object_shadows: texture_depth_2d;
@group(0) @binding(20) var<uniform> nearby: Nearby;

// What differs between cascades: the rectangle held, then the square's corner in the map, its texel and its reach.
struct Square {
    held: vec4f,
    own: vec4f,
}

fn square_for(out: f32, inner: Square, outer: Cascade, corner: vec2f) -> Square {
    let is_beyond = out > inner.own.w;
    return Square(select(inner.held, vec4f(outer.middle, outer.half), is_beyond), select(inner.own, vec4f(corner, outer.texel, outer.reach), is_beyond));
}

// The share of the sun that objects let through to a point, which is `offset` from the eye.
fn between_objects(offset: vec3f, normal: vec3f) -> f32 {
    if !HAS_OBJECTS {
        return 1.0;
    }
    var cascade = nearby.cascade_0;
    let seen = abs(seen_from_sun(cascade, offset).xy);
    let out = max(seen.x, seen.y);
    var square = Square(vec4f(cascade.middle, cascade.half), vec4f(0.0, 0.0, cascade.texel, cascade.reach));
    square = square_for(out, square, nearby.cascade_1, vec2f(1.0, 0.0));
    if IS_HIGH {
        square = square_for(out, square_for(out, square, nearby.cascade_2, vec2f(0.0, 1.0)), nearby.cascade_3, vec2f(1.0));
    }
    cascade.middle = square.held.xy;
    cascade.half = square.held.zw;
    let lift = square.own.z * 2.2 + length(offset) * 2e-5;
    let place = cascade_place(cascade, offset + (normal + cascade.to_sun * 0.7) * lift);
    let texel = 1.0 / f32(textureDimensions(object_shadows).x);
    let middle = (place.xy * vec2f(0.5, -0.5) + 0.5 + square.own.xy) * vec2f(0.5, select(1.0, 0.5, IS_HIGH));
    var open = 0.0;
    if IS_HIGH {
        for (var tap = 0u; tap < 4u; tap++) {
            let beside = (vec2f(vec2u(tap & 1u, tap >> 1u)) - 0.5) * texel;
            open += 0.25 * textureSampleCompareLevel(object_shadows, comparing, middle + beside, max(place.z, 1e-3));
        }
    } else {
        open = textureSampleCompareLevel(object_shadows, comparing, middle, max(place.z, 1e-3));
    }
    return select(1.0, open, square.own.w > 0.0 && all(abs(place.xy) < vec2f(1.0 - 6.0 * texel)));
}

struct Lamplight {
    // What a white surface sends on, and what a glossy one throws at the eye.
    diffuse: vec3f,
    gleam: vec3f,
}

fn with_bulb(sum: Lamplight, bulb: Bulb, point: vec3f, normal: vec3f, roughness: f32, to_eye: vec3f) -> Lamplight {
    let toward = bulb.position - point;
    let squared = max(dot(toward, toward), bulb.radius * bulb.radius + 1e-9);
    let to_bulb = normalize(toward + 1e-9);
    let gleam = glint(normal, roughness + 0.4 * bulb.radius * inverseSqrt(squared), to_eye, to_bulb);
    return Lamplight(sum.diffuse + bulb.intensity * (saturate(dot(normal, to_bulb)) / (PI * squared)), sum.gleam + bulb.intensity * (gleam / squared));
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
    let land = land_along(origin, ray, select(stage.rings.reach.x * 3.0, min(drop, stage.rings.reach.x * 3.0), is_down), select(14, 40, IS_HIGH), noise);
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
    let is_glass = HAS_GLASS && thing.kind == GLASS;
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
