// What stands in front of the ground, as two words a pixel: the root of its albedo and a code, then its normal.
// The code is its kind times 32, plus five bits of detail.

const LEAF = 1u;
const BARK = 2u;
// Detail 1 is rock, and 2 a further terrain.
const MATTE = 3u;
// The detail is its roughness.
const METAL = 4u;
const GLASS = 5u;
// The detail counts thirds of a doubling, from a glow of a quarter.
const GLOWING = 6u;
// The detail says which.
const POOL = 7u;

struct Thing {
    kind: u32,
    detail: u32,
    albedo: vec3f,
    normal: vec3f,
}

// Normals lie on an octahedron (Meyer and others, 2010).
fn packed_thing(root: vec3f, code: f32, normal: vec3f) -> vec2u {
    let flat = normal / (abs(normal.x) + abs(normal.y) + abs(normal.z) + 1e-20);
    let folded = (1.0 - abs(flat.zx)) * select(vec2f(-1.0), vec2f(1.0), flat.xz >= vec2f(0.0));
    return vec2u(pack4x8unorm(vec4f(root, code / 255.0)), pack2x16snorm(select(flat.xz, folded, flat.y < 0.0)));
}

fn unpacked_thing(words: vec2u) -> Thing {
    let root = unpack4x8unorm(words.x).rgb;
    let flat = unpack2x16snorm(words.y);
    let rise = 1.0 - abs(flat.x) - abs(flat.y);
    let level = flat - sign(flat) * saturate(-rise);
    return Thing(words.x >> 29u, (words.x >> 24u) & 31u, root * root, normalize(vec3f(level.x, rise, level.y)));
}
