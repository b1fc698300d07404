// The lamps of a deferred frame. Whatever includes this binds `point_lights`, which ends in a blank.

fn lamplight(point: vec3f, normal: vec3f, roughness: f32, to_eye: vec3f) -> Lamplight {
    var sum: Lamplight;
    if LAMPS > 0 {
        for (var index = 0u; index + 1u < arrayLength(&point_lights); index++) {
            sum = with_light(sum, point_lights[index], point, normal, roughness, to_eye);
        }
    }
    return sum;
}
