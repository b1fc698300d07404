// What stands in front of the ground, as two words a pixel: the root of its albedo and its row in the
// material table, then its normal.

struct SurfaceSample {
    material: SurfaceMaterial,
    albedo: vec3f,
    normal: vec3f,
}

fn packed_surface(root: vec3f, row: f32, normal: vec3f) -> vec2u {
    return vec2u(pack4x8unorm(vec4f(root, row / 255.0)), octahedral_encode(normal));
}

fn packed_row(words: vec2u) -> u32 {
    return words.x >> 24u;
}

fn unpacked_surface(words: vec2u, material: SurfaceMaterial) -> SurfaceSample {
    let root = unpack4x8unorm(words.x).rgb;
    return SurfaceSample(material, root * root, octahedral_decode(words.y));
}
