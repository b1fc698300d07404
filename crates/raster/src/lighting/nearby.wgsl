// The shadows of objects, and the light of one lamp. Whatever includes this defines `lamplight`, which sums
// the lamps: `forward.wgsl` from the few here, and `light_list.wgsl` from all.

// Software drivers and the Pi read an indexed list a pixel at a time, so the first of each have names.
// Those that are not needed are blank.
struct Nearby {
    cascade_0: Cascade,
    cascade_1: Cascade,
    cascade_2: Cascade,
    cascade_3: Cascade,
    light_0: PointLight,
    light_1: PointLight,
    light_2: PointLight,
    light_3: PointLight,
    light_4: PointLight,
    light_5: PointLight,
    light_6: PointLight,
    light_7: PointLight,
}

// In texels. A point is looked up this far off its surface, or the surface would shade itself.
const NORMAL_OFFSET = 2.2;

// The share of the sun that the land lets through to something that stands on it. The shadow map is coarse,
// so it is asked a little higher up, and softly.
fn above_ground_sunlit(shadow: vec4f, altitude: f32) -> f32 {
    return air_sunlit(shadow, world.shadows, altitude + 2.0, 4.0);
}

// What differs between cascades.
struct Square {
    // The middle and the half sides of the rectangle that it holds.
    held: vec4f,
    // Its corner in the map, its texel and its reach.
    own: vec4f,
}

fn square_for(out: f32, inner: Square, outer: Cascade, corner: vec2f) -> Square {
    let is_beyond = out > inner.own.w;
    return Square(
        select(inner.held, vec4f(outer.middle, outer.half), is_beyond),
        select(inner.own, vec4f(corner, outer.texel, outer.reach), is_beyond),
    );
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
        square = square_for(out, square, nearby.cascade_2, vec2f(0.0, 1.0));
        square = square_for(out, square, nearby.cascade_3, vec2f(1.0));
    }
    cascade.middle = square.held.xy;
    cascade.half = square.held.zw;
    let lift = square.own.z * NORMAL_OFFSET + length(offset) * 2e-5;
    let place = cascade_place(cascade, offset + (normal + cascade.to_sun * 0.7) * lift);
    let texel = 1.0 / f32(textureDimensions(object_shadows).x);
    let middle = (place.xy * vec2f(0.5, -0.5) + 0.5 + square.own.xy) * vec2f(0.5, select(1.0, 0.5, IS_HIGH));
    let depth = max(place.z, 1e-3);
    var open = 0.0;
    if IS_HIGH {
        for (var tap = 0u; tap < 4u; tap++) {
            let beside = (vec2f(vec2u(tap & 1u, tap >> 1u)) - 0.5) * texel;
            open += 0.25 * textureSampleCompareLevel(object_shadows, comparing, middle + beside, depth);
        }
    } else {
        open = textureSampleCompareLevel(object_shadows, comparing, middle, depth);
    }
    return select(1.0, open, square.own.w > 0.0 && all(abs(place.xy) < vec2f(1.0 - 6.0 * texel)));
}

struct Lamplight {
    // What a white surface sends on, and what a glossy one throws at the eye.
    diffuse: vec3f,
    gleam: vec3f,
}

fn with_light(
    sum: Lamplight, lamp: PointLight, point: vec3f, normal: vec3f, roughness: f32, to_eye: vec3f,
) -> Lamplight {
    let toward = lamp.position - point;
    let squared = max(dot(toward, toward), lamp.radius * lamp.radius + 1e-9);
    let to_lamp = normalize(toward + 1e-9);
    // A wide lamp widens its highlight.
    let lobe = specular_ggx(normal, roughness + 0.4 * lamp.radius * inverseSqrt(squared), to_eye, to_lamp);
    return Lamplight(
        sum.diffuse + lamp.intensity * (saturate(dot(normal, to_lamp)) / (PI * squared)),
        sum.gleam + lamp.intensity * (lobe / squared),
    );
}
