// Derives curvature and occlusion from the finished heights. The twin of `derived_maps.rs`.

@group(0) @binding(5) var<uniform> rings: Horizons;

// The rise over run to the samples on either side.
fn rises_across(place: vec2i, reach: vec2i, height: f32) -> vec2f {
    let room = min(place, vec2i(map.cells) - place);
    let offset = clamp(reach, -room, room);
    let run = max(length(vec2f(offset) * map.cell), 1e-9);
    return (vec2f(before[sample_at(place + offset)], before[sample_at(place - offset)]) - height) / run;
}

@compute @workgroup_size(8, 8)
fn derive_maps(@builtin(global_invocation_id) id: vec3u) {
    if is_beyond(id, map.cells) {
        return;
    }
    let place = vec2i(id.xy);
    let own = sample_at(place);
    let height = before[own];
    var bend = 0.0;
    var open = 0.0;
    var axis = vec2i(1, 0);
    for (var turn = 0; turn < 4; turn++) {
        let nearest = rises_across(place, axis * rings.strides.x, height);
        let near = rises_across(place, axis * rings.strides.y, height);
        let far = rises_across(place, axis * rings.strides.z, height);
        let farthest = rises_across(place, axis * rings.strides.w, height);
        let horizons = max(max(max(nearest, near), max(far, farthest)), vec2f(0.0));
        bend -= dot(nearest * 0.5 + near * 0.45 + far * 0.2, vec2f(1.0));
        open += dot(1.0 / (1.0 + 1.3 * horizons * horizons), vec2f(0.125));
        // An eighth of a turn.
        axis = sign(vec2i(axis.x - axis.y, axis.x + axis.y));
    }
    let noted = unpack4x8unorm(maps[own]);
    let ridge = bend * 0.6 + (noted.z - 0.5);
    let bounded = 0.5 + 0.5 * ridge * inverseSqrt(1.0 + ridge * ridge);
    maps[own] = pack4x8unorm(vec4f(noted.xy, bounded, open));
}
