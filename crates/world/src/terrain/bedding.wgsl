// Steps slopes into benches and cliffs. The twin of `bedding.rs`.

@compute @workgroup_size(8, 8)
fn lay_beds(@builtin(global_invocation_id) id: vec3u) {
    if is_beyond(id, weathering.cells) {
        return;
    }
    let own = sample_at(vec2i(id.xy));
    let seed = weathering.seed;
    let position = position_of(id, weathering.cells, weathering.cell);
    let place = position / weathering.size;
    let rise = before[own] - weathering.low - weathering.dip * position.x;
    var level = rise / weathering.bed_thickness + 0.12 * wobble(place * 26.0, seed ^ 0x4100u, 3u);
    level += 0.3 * noise(vec2f(level * 0.6, 0.5), seed ^ 0x4200u);
    let bed = i32(floor(level));
    let within = level - floor(level);
    let random = signed_pair(hash(vec2i(bed, 0), seed ^ 0x4300u));
    let hardness = saturate(0.55 + 0.25 * random.x + 0.2 * noise(place * 7.0, seed + bitcast<u32>(bed)));
    let brink = 0.8 + 0.1 * random.y;
    let profile = mix(within * mix(1.0, within, 0.6), ease(brink - 0.16, brink, within), hardness);
    let exposed = 1.0 - unpack4x8unorm(maps[own]).y;
    after[own] = before[own] + (profile - within + 0.17) * weathering.bed_thickness * weathering.bedding * exposed;
}
