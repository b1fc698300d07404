// The four fractal generators. The twin of `generator.rs`.

@group(0) @binding(0) var<uniform> params: BaseParams;
@group(0) @binding(1) var<storage, read_write> diamonds: array<f32>;

const RIDGED = 0u;
const BILLOW = 2u;
const DIAMOND_SQUARE = 3u;
const DIAMOND_SIDE = 512;
const DIAMOND_SPAN = 64;
const LACUNARITY = 2.07;

fn fractal(start: vec2f, cell: f32) -> f32 {
    var point = start * params.frequency;
    if params.generator == DIAMOND_SQUARE {
        return look_up(point * DIAMOND_SPAN)
            + params.diamond_echo * look_up(turn(point) * (DIAMOND_SPAN * DIAMOND_SPAN));
    }
    var footprint = cell * params.frequency;
    var sum = 0.0;
    var amplitude = 1.0;
    var weight = 1.0;
    for (var octave = 0u; octave < params.octaves; octave++) {
        let visible = select(saturate(2.0 - 3.0 * footprint), 1.0, octave == 0u);
        point = turn(point);
        let value = noise(point, params.seed + octave);
        let folded = sqrt(value * value + 0.002);
        let crest = (1.0 - folded) * (1.0 - folded);
        let rounded = select(value, folded - 0.3, params.generator == BILLOW);
        let signal = select(rounded, (crest - 0.45) * weight, params.generator == RIDGED);
        weight = saturate(weight * (0.15 + 1.5 * crest));
        sum += signal * amplitude * visible;
        amplitude *= params.roughness;
        point *= LACUNARITY;
        footprint *= LACUNARITY;
    }
    return sum;
}

fn table_index(place: vec2i) -> i32 {
    return (place.y & (DIAMOND_SIDE - 1)) * DIAMOND_SIDE + (place.x & (DIAMOND_SIDE - 1));
}

fn look_up(place: vec2f) -> f32 {
    let cell = vec2i(floor(place));
    let within = place - floor(place);
    let north = mix(diamonds[table_index(cell)], diamonds[table_index(cell + vec2i(1, 0))], within.x);
    let south = mix(diamonds[table_index(cell + vec2i(0, 1))], diamonds[table_index(cell + 1)], within.x);
    return mix(north, south, within.y);
}

@group(0) @binding(2) var<uniform> halving: Halving;

// One diamond or square step of the table.
@compute @workgroup_size(8, 8)
fn displace(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2i(id.xy) * halving.step;
    let is_first = halving.step == DIAMOND_SPAN;
    if any(place >= vec2i(DIAMOND_SIDE)) || !(is_first || id.x % 2u + id.y % 2u == 1u + halving.is_diamond) {
        return;
    }
    var mean = 0.0;
    var arm = vec2i(1, i32(halving.is_diamond)) * halving.step;
    for (var corner = 0; corner < 4 && !is_first; corner++) {
        mean += 0.25 * diamonds[table_index(place + arm)];
        arm = vec2i(-arm.y, arm.x);
    }
    diamonds[table_index(place)] = mean + halving.amplitude * signed_pair(hash(place, params.seed)).x;
}
