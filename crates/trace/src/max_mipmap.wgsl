// Builds one level of a ring's maximum mipmap, which `heightfield.wgsl` walks.

@compute @workgroup_size(8, 8)
fn build_level(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(level.side)) {
        return;
    }
    var highest = -1e30;
    if level.sample_sides.x > 0u {
        // Two by two cells have three by three samples.
        for (var corner = 0u; corner < 9u; corner++) {
            let place = min(id.xy * 2u + vec2u(corner % 3u, corner / 3u), level.sample_sides - 1u);
            highest = max(highest, samples[place.y * level.sample_sides.x + place.x] * level.shrink);
        }
    } else {
        for (var corner = 0u; corner < 4u; corner++) {
            let place = id.xy * 2u + vec2u(corner & 1u, corner >> 1u);
            highest = max(highest, max_heights[level.finer_start + place.y * level.side * 2u + place.x]);
        }
    }
    max_heights[level.start + id.y * level.side + id.x] = highest;
}
