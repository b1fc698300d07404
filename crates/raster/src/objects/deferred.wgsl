// The lamps and the pools of a deferred frame. Each list ends in a blank.

@group(0) @binding(21) var<storage> bulbs: array<Bulb>;
@group(0) @binding(22) var<storage> pools: array<Sea>;

fn lamplight(point: vec3f, normal: vec3f, roughness: f32, to_eye: vec3f) -> Lamplight {
    var sum: Lamplight;
    if LAMPS > 0 {
        for (var index = 0u; index + 1u < arrayLength(&bulbs); index++) {
            sum = with_bulb(sum, bulbs[index], point, normal, roughness, to_eye);
        }
    }
    return sum;
}
