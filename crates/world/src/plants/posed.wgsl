// One plant as the rasteriser and the tracer hold it, in eight words. The first four are its foot and its
// height, as floats. The others are, from their low bits:
//
//     the root of its colour (24), its snow (4) and its flutter (4)
//     its turn (10), girth (7), model (9), shade (5), and whether it is bare (1)
//     its lean (32)
//     the root of its tilt (16), its fade (8) and its phase (8)
//
// A model is turned and widened, then leaned, then tilted, and scaled by the height. All of that is linear,
// so that a ray can be taken back into the model's own space.

struct PosedPlant {
    foot: vec3f,
    height: f32,
    model: u32,
    colour: vec3f,
    is_bare: bool,
    snow: f32,
    shade: f32,
    turn: f32,
    girth: f32,
    lean: vec2f,
    tilt: vec2f,
    // How much its leaves flutter, and where they are in that, in turns.
    flutter: f32,
    phase: f32,
    // Between two levels of detail, the share of the pixels that it leaves to the other: the last so many if
    // it is over 0, and else the first.
    fade: f32,
}

const STEEPEST_TILT = 4.0;

fn steps_of(share: f32, most: f32) -> u32 {
    return u32(saturate(share) * most + 0.5);
}

fn packed_traits(own: PosedPlant) -> vec4u {
    let root = sign(own.tilt) * sqrt(abs(own.tilt) / STEEPEST_TILT);
    let girth = steps_of(log2(own.girth) * 0.25 + 0.5, 126.0);
    return vec4u(
        pack4x8unorm(vec4f(sqrt(own.colour), 0.0)) | (steps_of(own.snow, 15.0) << 24u)
            | (steps_of(own.flutter, 15.0) << 28u),
        (u32(fract(own.turn) * 1024.0) & 1023u) | (girth << 10u) | (own.model << 17u)
            | (steps_of(own.shade, 31.0) << 26u) | (u32(own.is_bare) << 31u),
        pack2x16snorm(own.lean),
        pack4x8snorm(vec4f(root, own.fade, fract(own.phase) * 2.0 - 1.0)),
    );
}

fn unpacked_plant(place: vec4f, traits: vec4u) -> PosedPlant {
    let root = unpack4x8unorm(traits.x).rgb;
    let last = unpack4x8snorm(traits.w);
    var own: PosedPlant;
    own.foot = place.xyz;
    own.height = place.w;
    own.model = (traits.y >> 17u) & 511u;
    own.colour = root * root;
    own.is_bare = (traits.y >> 31u) == 1u;
    own.snow = f32((traits.x >> 24u) & 15u) / 15.0;
    own.shade = f32((traits.y >> 26u) & 31u) / 31.0;
    own.turn = f32(traits.y & 1023u) / 1024.0;
    own.girth = exp2(f32((traits.y >> 10u) & 127u) * (4.0 / 126.0) - 2.0);
    own.lean = unpack2x16snorm(traits.z);
    own.tilt = last.xy * abs(last.xy) * STEEPEST_TILT;
    own.flutter = f32(traits.x >> 28u) / 15.0;
    own.phase = last.w * 0.5;
    own.fade = last.z;
    return own;
}

fn turned_by(level: vec2f, turn: vec2f) -> vec2f {
    return level.x * turn + level.y * vec2f(-turn.y, turn.x);
}

// From the model's space to the picture's, without the move to the foot. `turn` is `on_circle(own.turn)`.
fn from_model(own: PosedPlant, turn: vec2f, vector: vec3f) -> vec3f {
    let level = turned_by(vector.xz, turn) * own.girth + own.lean * vector.y;
    return vec3f(level.x, vector.y + dot(own.tilt, level), level.y) * own.height;
}

fn to_model(own: PosedPlant, turn: vec2f, vector: vec3f) -> vec3f {
    let up = vector.y - dot(own.tilt, vector.xz);
    let level = turned_by(vector.xz - own.lean * up, vec2f(turn.x, -turn.y)) / own.girth;
    return vec3f(level.x, up, level.y) / own.height;
}

// It is not a unit long.
fn normal_from_model(own: PosedPlant, turn: vec2f, normal: vec3f) -> vec3f {
    let level = turned_by(normal.xz, turn) / own.girth;
    let up = normal.y - dot(own.lean, level);
    return vec3f(level.x - own.tilt.x * up, up, level.y - own.tilt.y * up);
}

// The lowest and the highest corner of a box round it. `extent` is its model's radius, bottom and top.
fn bounds_of(own: PosedPlant, extent: vec3f) -> mat2x3f {
    let radius = extent.x * own.girth;
    let low = min(own.lean * extent.y, own.lean * extent.z) - radius;
    let high = max(own.lean * extent.y, own.lean * extent.z) + radius;
    let rise = length(own.tilt) * (radius + length(own.lean) * extent.z);
    return mat2x3f(
        own.foot + vec3f(low.x, extent.y - rise, low.y) * own.height,
        own.foot + vec3f(high.x, extent.z + rise, high.y) * own.height,
    );
}

// A factor on all that does not take the plant's colour, so that no two trunks are alike.
fn tone_of(own: PosedPlant) -> f32 {
    return 0.72 + 0.5 * fract(own.turn * 37.0);
}
