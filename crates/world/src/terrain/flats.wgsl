// Takes back what the stages did to flattened ground. The twin of `spare_flats`.

@group(0) @binding(5) var<storage> sculpted: array<f32>;
@group(0) @binding(6) var<storage> flattened: array<f32>;

@compute @workgroup_size(8, 8)
fn spare_flats(@builtin(global_invocation_id) id: vec3u) {
    if is_beyond(id, weathering.cells) {
        return;
    }
    let own = sample_at(vec2i(id.xy));
    let share = flattened[own];
    after[own] = before[own] + (sculpted[own] - before[own]) * share;
    let noted = unpack4x8unorm(maps[own]);
    maps[own] = pack4x8unorm(vec4f(noted.x * (1.0 - share), noted.y, mix(noted.z, 0.5, share), noted.w));
}
