// Keeps part of a stage's work. The twin of `blend.rs`.

@group(0) @binding(5) var<uniform> blending: BlendParams;
@group(0) @binding(6) var<storage> weights: array<f32>;
@group(0) @binding(7) var<storage> second_maps: array<u32>;

@compute @workgroup_size(8, 8)
fn blend(@builtin(global_invocation_id) id: vec3u) {
    if is_beyond(id, map.cells) {
        return;
    }
    let own = sample_at(vec2i(id.xy));
    let change = second_heights[own] - before[own];
    let share = weights[own] * select(blending.fall, blending.rise, change > 0.0);
    after[own] = select(before[own] + change * share, second_heights[own], share == 1.0);
    let mixed = mix(unpack4x8unorm(maps[own]), unpack4x8unorm(second_maps[own]), max(share, 0.0));
    maps[own] = pack4x8unorm(mixed);
}
