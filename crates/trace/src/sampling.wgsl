// Low-discrepancy numbers, and the directions that are made from them. `u` is a point of the unit square.

// Wellons' lowbias32.
fn hash(key: u32) -> u32 {
    var bits = (key ^ (key >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// A permutation in which each bit depends only on those below it, so that on reversed bits it is an Owen
// scramble (Burley 2020, "Practical Hash-based Owen Scrambling").
fn laine_karras_permutation(value: u32, seed: u32) -> u32 {
    var bits = value + seed;
    bits ^= bits * 0x6c50b47cu;
    bits ^= bits * 0xb82f1e52u;
    bits ^= bits * 0xc7afe638u;
    return bits ^ (bits * 0x8d22f6e6u);
}

// One of an endless, shuffled and Owen-scrambled set of Sobol points. Each key gives another set, so a path
// takes a new key for each pair of dimensions (Burley 2020).
fn owen_sobol(index: u32, key: u32) -> vec2f {
    let seed = hash(key);
    let first = reverseBits(laine_karras_permutation(reverseBits(index), seed));
    // The second dimension's matrix is Pascal's triangle.
    var second = first ^ ((first >> 1u) & 0x55555555u);
    second ^= (second >> 2u) & 0x33333333u;
    second ^= (second >> 4u) & 0x0f0f0f0fu;
    second ^= (second >> 8u) & 0x00ff00ffu;
    second ^= second >> 16u;
    let scrambled = vec2u(
        laine_karras_permutation(first, seed * 0x9e3779b1u + 1u),
        laine_karras_permutation(second, hash(seed)),
    );
    // A float holds 24 bits, and any more could round up to 1.
    return vec2f(reverseBits(scrambled) >> vec2u(8u)) / 16777216.0;
}

// Two tangents and the normal (Duff and others 2017, "Building an Orthonormal Basis, Revisited").
fn orthonormal_basis(normal: vec3f) -> mat3x3f {
    let side = select(-1.0, 1.0, normal.z >= 0.0);
    let scale = -1.0 / (side + normal.z);
    let twist = normal.x * normal.y * scale;
    return mat3x3f(
        vec3f(1.0 + side * normal.x * normal.x * scale, side * twist, -side * normal.x),
        vec3f(twist, side + normal.y * normal.y * scale, -normal.y),
        normal,
    );
}

// A cone's opening is 1 less the cosine of its half angle, which keeps its digits when the cone is narrow.
// Its solid angle is 2 pi times that.
const WHOLE_SPHERE = 2.0;

// Even over a cone round z.
fn sample_cone(opening: f32, u: vec2f) -> vec3f {
    let drop = opening * u.x;
    return vec3f(on_circle(u.y) * sqrt(max(drop * (2.0 - drop), 0.0)), 1.0 - drop);
}

// With a pdf of the cosine over pi: towards a point on a ball that rests on the surface. The ball is a hair
// small, so that the sum is never zero.
fn sample_cosine_hemisphere(normal: vec3f, u: vec2f) -> vec3f {
    return normalize(normal + sample_cone(WHOLE_SPHERE, u).xzy * 0.9999);
}

// The weight of a sample that was drawn with the pdf `own`, and that `other` could also have drawn
// (Veach and Guibas 1995, "Optimally Combining Sampling Techniques for Monte Carlo Rendering").
fn power_heuristic(own: f32, other: f32) -> f32 {
    let ratio = min(other / own, 1e12);
    return 1.0 / (1.0 + ratio * ratio);
}
