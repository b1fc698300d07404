// What the shaders of a forward frame share: its few lamps, and the last step to the screen.

fn lamplight(point: vec3f, normal: vec3f, roughness: f32, to_eye: vec3f) -> Lamplight {
    var sum: Lamplight;
    if LAMPS > 0 {
        sum = with_light(sum, nearby.light_0, point, normal, roughness, to_eye);
    }
    if LAMPS > 1 {
        sum = with_light(sum, nearby.light_1, point, normal, roughness, to_eye);
    }
    if LAMPS > 2 {
        sum = with_light(sum, nearby.light_2, point, normal, roughness, to_eye);
        sum = with_light(sum, nearby.light_3, point, normal, roughness, to_eye);
    }
    if LAMPS > 4 {
        sum = with_light(sum, nearby.light_4, point, normal, roughness, to_eye);
        sum = with_light(sum, nearby.light_5, point, normal, roughness, to_eye);
        sum = with_light(sum, nearby.light_6, point, normal, roughness, to_eye);
        sum = with_light(sum, nearby.light_7, point, normal, roughness, to_eye);
    }
    return sum;
}

fn under_lamps(point: vec3f, normal: vec3f) -> vec3f {
    return lamplight(point, normal, 1.0, normal).diffuse;
}

// `pixel` is a fragment's position, whose z is 0 for the sky.
fn shown(radiance: vec3f, haze: Haze, pixel: vec4f) -> vec4f {
    let place = clip_place(pixel.xy);
    var seen = radiance * haze.through + haze.added;
    if HAS_NEAR_CLOUDS && pixel.z > 0.0 {
        let ahead = ahead_of(place, 1.0);
        let span = length(ahead) * world.frame.near / pixel.z;
        seen = behind_clouds(seen, world.frame.eye, normalize(ahead), span);
    }
    return dithered(film_response(world.tone, seen, place), vec2u(pixel.xy));
}
