// Steps slopes into benches and cliffs. The twin of `bedding.rs`, which explains the numbers.

@group(0) @binding(5) var<uniform> beds: BeddingParams;

const MEAN_LOSS = 0.17;
const CLIFF = 0.16;

@compute @workgroup_size(8, 8)
fn lay_beds(@builtin(global_invocation_id) id: vec3u) {
    if is_beyond(id, map.cells) {
        return;
    }
    let own = sample_at(vec2i(id.xy));
    let position = position_of(id, map.cells, map.cell);
    let place = position / map.size;
    let rise = before[own] - map.low - beds.dip * position.x;
    var level = rise / beds.thickness + 0.12 * wobble(place * 26.0, map.seed ^ 0x4100u, 3u);
    level += 0.3 * noise(vec2f(level * 0.6, 0.5), map.seed ^ 0x4200u);
    let bed = i32(floor(level));
    let within = level - floor(level);
    let random = signed_pair(hash(vec2i(bed, 0), map.seed ^ 0x4300u));
    let hardness = saturate(0.55 + 0.25 * random.x + 0.2 * noise(place * 7.0, map.seed + bitcast<u32>(bed)));
    let brink = 0.8 + 0.1 * random.y;
    let profile = mix(within * mix(1.0, within, 0.6), ease(brink - CLIFF, brink, within), hardness);
    let exposed = 1.0 - unpack4x8unorm(maps[own]).y;
    after[own] = before[own] + (profile - within + MEAN_LOSS) * beds.thickness * beds.amount * exposed;
}
