// Branching gullies, after the mathematics of Rune Skovbo Johansen's erosion filter.
// The twin of `gullies.rs`.

@group(0) @binding(5) var<uniform> gullies: GullyParams;

const TAU = 6.2831853;
const STRIPE_CELL = 0.7;

// WGSL promises sines only within half a turn.
fn on_circle(turns: f32) -> vec2f {
    let angle = TAU * (turns - floor(turns + 0.5));
    return vec2f(cos(angle), sin(angle));
}

fn stripes(wavelengths: vec2f, across: vec2f, seed: u32) -> vec2f {
    let place = wavelengths / STRIPE_CELL;
    var sum = vec2f(0.0);
    var total = 0.0;
    for (var which = 0; which < 16; which++) {
        let cell = vec2i(floor(place)) + vec2i(which & 3, which >> 2u) - 1;
        let offset = place - vec2f(cell) - signed_pair(hash(cell, seed)) * 0.5;
        let weight = max(exp(-2.0 * dot(offset, offset)) - 0.01111, 0.0);
        let turns = STRIPE_CELL * dot(offset, across) + 0.25;
        sum += on_circle(turns) * weight;
        total += weight;
    }
    return sum / max(length(sum), 0.5 * total);
}

fn ramp(value: f32, rounding: f32) -> f32 {
    let foot = min(value, rounding);
    let left = 1.0 - saturate(value - foot + foot * foot / (2.0 * rounding + 1e-9));
    return 1.0 - left * left;
}

fn rounding_at(level: f32) -> f32 {
    return 1.25 * gullies.rounding * (1.0 + 0.6 * clamp(level, -1.0, 1.0));
}

fn gullies_at(position: vec2f, gradient: vec2f, prominence: f32) -> vec2f {
    let slope = length(gradient);
    let finest = 2.0 * max(map.cell.x, map.cell.y);
    var steering = gradient * (0.7 / max(slope, 1e-9));
    var spacing = gullies.spacing;
    var depth = gullies.depth * spacing;
    var level = prominence;
    var mask = ramp(1.6 * slope, 0.1 * rounding_at(prominence));
    var ridge = prominence;
    var ridge_mask = ramp(2.8 * slope, 0.0);
    var change = 0.0;
    for (var octave = 0u; octave < 5u && spacing > finest; octave++) {
        let visible = saturate(spacing / finest - 1.0);
        let across = vec2f(-steering.y, steering.x) / max(length(steering), 1e-9);
        let wave = stripes(position / spacing, across, map.seed + octave);
        level = mix(level, gullies.weight * wave.x, mask);
        change += depth * visible * (level - 0.3 * (prominence + 1.0));
        steering -= across * (depth * gullies.weight * TAU / spacing * clamp(wave.y * 8.0, -1.0, 1.0));
        let spared = pow(max(1.0 - mask, 1e-6), gullies.detail);
        mask = (1.0 - spared) * ramp(1.25 * abs(wave.y), rounding_at(wave.x) * f32(1u << octave));
        ridge = mix(ridge, wave.x, ridge_mask * visible);
        ridge_mask *= mix(1.0, ramp(1.5 * abs(wave.y), 0.0), visible);
        depth *= gullies.branching;
        spacing *= 0.5;
    }
    return vec2f(change, ridge * (1.0 - ridge_mask));
}

fn smoothed_at(place: vec2i) -> f32 {
    return second_heights[sample_at(place)];
}

@compute @workgroup_size(8, 8)
fn cut_gullies(@builtin(global_invocation_id) id: vec3u) {
    if is_beyond(id, map.cells) {
        return;
    }
    let place = vec2i(id.xy);
    let own = sample_at(place);
    let first = max(place - 1, vec2i(0));
    let last = min(place + 1, vec2i(map.cells));
    let rise = vec2f(
        smoothed_at(vec2i(last.x, place.y)) - smoothed_at(vec2i(first.x, place.y)),
        smoothed_at(vec2i(place.x, last.y)) - smoothed_at(vec2i(place.x, first.y)),
    );
    let gradient = rise / (vec2f(last - first) * map.cell);
    let height = before[own];
    let prominence = clamp((height - second_heights[own]) / (0.04 * gullies.spacing), -1.0, 1.0);
    let carved = gullies_at(position_of(id, map.cells, map.cell), gradient, prominence);

    let noted = unpack4x8unorm(maps[own]);
    let altitude = saturate((height - map.low) / map.relief);
    let share = ease(0.0, 0.3, length(gradient) - gullies.flat_slope) * (1.0 - noted.y)
        * (1.0 + gullies.concentration * (2.0 * altitude - 1.0));
    let ridge = carved.y * saturate(share * gullies.depth * 25.0);
    maps[own] = pack4x8unorm(vec4f(max(noted.x, -0.56 * ridge), noted.y, 0.5 + 0.5 * ridge, noted.w));
    after[own] = height + carved.x * share;
}
