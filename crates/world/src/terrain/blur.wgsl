// A tent blur along one axis, and the relief brushes that use it. The twin of `blur.rs`.

@group(0) @binding(5) var<uniform> blur: Blur;
@group(0) @binding(6) var<storage> relief_gain: array<f32>;

@compute @workgroup_size(8, 8)
fn blur_along(@builtin(global_invocation_id) id: vec3u) {
    if is_beyond(id, map.cells) {
        return;
    }
    let place = vec2i(id.xy);
    let own = sample_at(place);
    let rooms = min(place, vec2i(map.cells) - place);
    let room = select(rooms.x, rooms.y, blur.is_down == 1u);
    let step = select(1, sample_at(vec2i(0, 1)), blur.is_down == 1u);
    let height = before[own];
    var sum = 0.0;
    var total = 1.0;
    for (var tap = 1; tap <= blur.taps; tap++) {
        let offset = min(tap * blur.stride, room) * step;
        let weight = max(1.0 - f32(tap) * blur.fall, 0.0);
        sum += weight * ((before[own - offset] - height) + (before[own + offset] - height));
        total += 2.0 * weight;
    }
    after[own] = height + sum / total;
}

@compute @workgroup_size(8, 8)
fn brush_relief(@builtin(global_invocation_id) id: vec3u) {
    if !is_beyond(id, map.cells) {
        let own = sample_at(vec2i(id.xy));
        after[own] = before[own] + (before[own] - second_heights[own]) * relief_gain[own];
    }
}
