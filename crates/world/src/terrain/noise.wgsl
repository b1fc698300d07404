// Integer hashes and gradient noise. The twin of the terrain crate's `noise.rs` and `math.rs`.

fn hash(cell: vec2i, seed: u32) -> u32 {
    var bits = (bitcast<u32>(cell.x) * 0x8da6b343u) ^ (bitcast<u32>(cell.y) * 0xd8163841u);
    bits += seed * 0x9e3779b9u;
    bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

fn signed_pair(bits: u32) -> vec2f {
    return vec2f(vec2u(bits & 0xffffu, bits >> 16u)) / 32767.5 - 1.0;
}

fn corner_value(cell: vec2i, within: vec2f, corner: vec2i, seed: u32) -> f32 {
    let bits = hash(cell + corner, seed);
    return 0.7 * (f32(bits & 255u) / 255.0 - 0.5) + dot(signed_pair(bits), within - vec2f(corner));
}

fn noise(point: vec2f, seed: u32) -> f32 {
    let cell = vec2i(floor(point));
    let within = point - floor(point);
    let fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    let north = mix(
        corner_value(cell, within, vec2i(0, 0), seed),
        corner_value(cell, within, vec2i(1, 0), seed),
        fade.x,
    );
    let south = mix(
        corner_value(cell, within, vec2i(0, 1), seed),
        corner_value(cell, within, vec2i(1, 1), seed),
        fade.x,
    );
    return 1.45 * mix(north, south, fade.y);
}

fn turn(point: vec2f) -> vec2f {
    return vec2f(0.8 * point.x - 0.6 * point.y + 0.37, 0.6 * point.x + 0.8 * point.y + 0.61);
}

fn wobble(start: vec2f, seed: u32, octaves: u32) -> f32 {
    var point = start;
    var sum = 0.0;
    var amplitude = 0.8;
    for (var octave = 0u; octave < octaves; octave++) {
        point = turn(point);
        sum += amplitude * noise(point, seed + octave);
        point *= 2.1;
        amplitude *= 0.45;
    }
    return sum;
}

// Unlike `smoothstep`, it may run downward on every driver.
fn ease(start: f32, end: f32, value: f32) -> f32 {
    let along = saturate((value - start) / (end - start));
    return along * along * (3.0 - 2.0 * along);
}

fn smooth_max(a: f32, b: f32, width: f32) -> f32 {
    let overlap = max(width - abs(a - b), 0.0);
    return max(a, b) + overlap * overlap * 0.25 / width;
}

fn smooth_min(a: f32, b: f32, width: f32) -> f32 {
    return -smooth_max(-a, -b, width);
}
