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

// A mapped point has its own material, so its normal gives up 12 bits: 5 for roughness, 3 for metal and 4 for
// glow. These are the doublings from one glow to the next, and the faintest.
const GLOW_STEP = 0.7;
const FAINTEST_GLOW = 0.1;

fn glow_of(steps: f32) -> f32 {
    return select(0.0, FAINTEST_GLOW * exp2((steps - 1.0) * GLOW_STEP), steps > 0.0);
}

fn steps_of_glow(glow: f32) -> f32 {
    return clamp(round(log2(glow / FAINTEST_GLOW + 1e-9) / GLOW_STEP) + 1.0, 0.0, 15.0);
}

// There is room for one colour, so it is that of the light that leaves by day, and glows by a factor.
fn mapped_surface(albedo: vec3f, normal: vec3f, roughness: f32, metal: f32, emitted: vec3f) -> SurfaceSample {
    const DAYLIGHT = 0.8;
    let brightest = max(emitted.r, max(emitted.g, emitted.b));
    var material = plain_material(MAPPED);
    material.roughness = roughness;
    material.metal = metal;
    material.glow = glow_of(steps_of_glow(brightest / max(max(albedo.r, albedo.g), max(albedo.b, 0.05))));
    return SurfaceSample(material, (albedo * DAYLIGHT + emitted) / (DAYLIGHT + material.glow), normal);
}

fn packed_mapped_surface(surface: SurfaceSample) -> vec2u {
    let words = packed_surface(sqrt(surface.albedo), f32(MAPPED), surface.normal);
    let own = surface.material;
    let bits = u32(own.roughness * 31.0 + 0.5) | (u32(own.metal * 7.0 + 0.5) << 5u)
        | (u32(steps_of_glow(own.glow)) << 8u);
    return vec2u(words.x, (words.y & 0xffc0ffc0u) | (bits & 63u) | ((bits >> 6u) << 16u));
}

fn mapped_material(words: vec2u) -> SurfaceMaterial {
    let bits = (words.y & 63u) | (((words.y >> 16u) & 63u) << 6u);
    var material = plain_material(MAPPED);
    material.roughness = f32(bits & 31u) / 31.0;
    material.metal = f32((bits >> 5u) & 7u) / 7.0;
    material.glow = glow_of(f32(bits >> 8u));
    return material;
}
