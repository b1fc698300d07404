// Value noise with its gradient, from integer hashes so that every GPU paints the same ground.

const PI = 3.14159265;

// The cosine and the sine of so many whole turns. WGSL promises them only within half a turn of zero.
fn on_circle(turns: f32) -> vec2f {
    let angle = 2.0 * PI * (turns - floor(turns + 0.5));
    return vec2f(cos(angle), sin(angle));
}
const LATTICE = vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

// Turning each octave hides the lattice, and doubles its frequency.
const NEXT_OCTAVE_2 = mat2x2f(1.6, 1.2, -1.2, 1.6);
const TURN_3 = mat3x3f(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);

// Four numbers from -1 to 1.
fn scramble(keys: vec4u) -> vec4f {
    let bits = (keys ^ (keys >> vec4u(15u))) * 0x2c1b3c6du;
    return vec4f(bitcast<vec4i>(bits)) * (1.0 / 2147483648.0);
}

// Four numbers from -1 to 1 that belong to a lattice point.
fn random4(cell: vec3i) -> vec4f {
    let keys = bitcast<vec3u>(cell) * LATTICE;
    let key = keys.x + keys.y + keys.z;
    return scramble((key ^ (key >> 13u)) * vec4u(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu));
}

fn corner_keys(key: u32) -> vec4u {
    return key + vec4u(0u, LATTICE.x, LATTICE.y, LATTICE.x + LATTICE.y);
}

// The gradient in xy and the value in z of four corners blended at `within`.
fn blend_corners(corners: vec4f, within: vec2f) -> vec3f {
    let ease = within * within * (3.0 - 2.0 * within);
    let twist = corners.x - corners.y - corners.z + corners.w;
    let rise = corners.yz - corners.x + twist * ease.yx;
    let value = corners.x + (corners.y - corners.x) * ease.x + rise.y * ease.y;
    return vec3f(rise * 6.0 * within * (1.0 - within), value);
}

// The gradient in xy, and a value from -1 to 1 in z.
fn noise2(place: vec2f) -> vec3f {
    let cell = floor(place);
    let keys = bitcast<vec2u>(vec2i(cell)) * LATTICE.xy;
    return blend_corners(scramble(corner_keys(keys.x + keys.y + LATTICE.z)), place - cell);
}

// Like `noise2`, for a place that is already split.
fn lattice_noise(whole: vec2i, part: vec2f) -> vec3f {
    let keys = bitcast<vec2u>(whole) * LATTICE.xy;
    return blend_corners(scramble(corner_keys(keys.x + keys.y)), part);
}

// The gradient in xyz, and a value from -1 to 1 in w.
fn noise3(place: vec3f) -> vec4f {
    let cell = floor(place);
    let within = place - cell;
    let keys = bitcast<vec3u>(vec3i(cell)) * LATTICE;
    let corners = corner_keys(keys.x + keys.y + keys.z);
    let front = scramble(corners);
    let across = scramble(corners + LATTICE.z) - front;
    let flat = blend_corners(front + across * within.z * within.z * (3.0 - 2.0 * within.z), within.xy);
    let depthwise = blend_corners(across, within.xy).z * 6.0 * within.z * (1.0 - within.z);
    return vec4f(flat.xy, depthwise, flat.z);
}

// 1 where a feature of this size can be seen at this footprint, falling to 0 before it would alias.
fn resolved(size: f32, footprint: f32) -> f32 {
    return saturate(size / footprint - 0.8);
}

// A soft step: 0 until `width` below zero, and 1 from `width` above it.
fn soft_step(value: f32, width: f32) -> f32 {
    let along = saturate(0.5 + 0.5 * value / width);
    return along * along * (3.0 - 2.0 * along);
}

fn luminance(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.2126, 0.7152, 0.0722));
}
