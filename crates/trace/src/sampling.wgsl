// Low-discrepancy numbers, and the ways in which surfaces scatter light.

// Wellons' lowbias32.
fn hash(key: u32) -> u32 {
    var bits = (key ^ (key >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// Laine and Karras' permutation, in which each bit depends only on those below it.
fn permuted(value: u32, seed: u32) -> u32 {
    var bits = value + seed;
    bits ^= bits * 0x6c50b47cu;
    bits ^= bits * 0xb82f1e52u;
    bits ^= bits * 0xc7afe638u;
    return bits ^ (bits * 0x8d22f6e6u);
}

// One of an endless, Owen-scrambled set of Sobol points in the unit square. Each key gives another set (Burley 2020).
fn sobol(index: u32, key: u32) -> vec2f {
    let seed = hash(key);
    let first = reverseBits(permuted(reverseBits(index), seed));
    // The second dimension's matrix is Pascal's triangle.
    var second = first ^ ((first >> 1u) & 0x55555555u);
    second ^= (second >> 2u) & 0x33333333u;
    second ^= (second >> 4u) & 0x0f0f0f0fu;
    second ^= (second >> 8u) & 0x00ff00ffu;
    second ^= second >> 16u;
    let bits = reverseBits(vec2u(permuted(first, seed * 0x9e3779b1u + 1u), permuted(second, hash(seed))));
    return vec2f(bits >> vec2u(8u)) / 16777216.0;
}

// Two tangents and the normal (Duff and others, 2017).
fn basis(normal: vec3f) -> mat3x3f {
    let side = select(-1.0, 1.0, normal.z >= 0.0);
    let scale = -1.0 / (side + normal.z);
    let twist = normal.x * normal.y * scale;
    return mat3x3f(
        vec3f(1.0 + side * normal.x * normal.x * scale, side * twist, -side * normal.x),
        vec3f(twist, side + normal.y * normal.y * scale, -normal.y),
        normal,
    );
}

// Even over the directions whose cosine with z is above 1 - `opening`.
fn in_cone(opening: f32, dice: vec2f) -> vec3f {
    let drop = opening * dice.x;
    return vec3f(on_circle(dice.y) * sqrt(max(drop * (2.0 - drop), 0.0)), 1.0 - drop);
}

// With a density of the cosine over pi.
fn lambertian(normal: vec3f, dice: vec2f) -> vec3f {
    return normalize(normal + in_cone(2.0, dice).xzy * 0.9999);
}

// Trowbridge and Reitz's distribution of facets, and Smith's masking of it.
fn facet_density(normal: vec3f, half: vec3f, alpha: f32) -> f32 {
    let across = cross(normal, half);
    let cosine = dot(normal, half);
    let spread = dot(across, across) / alpha + cosine * cosine * alpha;
    return 1.0 / (PI * spread * spread);
}

fn unmasked(cosine: f32, alpha: f32) -> f32 {
    return 2.0 * saturate(cosine) / (abs(cosine) + sqrt(mix(alpha * alpha, 1.0, cosine * cosine)) + 1e-12);
}

// A facet, as likely as it is visible (Dupuy and Benyoub, 2023).
fn visible_facet(normal: vec3f, to_eye: vec3f, alpha: f32, dice: vec2f) -> vec3f {
    let frame = basis(normal);
    let stretch = vec3f(alpha, alpha, 1.0);
    let eye = normalize((to_eye * frame) * stretch);
    return frame * normalize((in_cone(1.0 + eye.z, dice) + eye) * stretch + vec3f(0.0, 0.0, 1e-9));
}

// The density of a ray mirrored in such a facet.
fn mirrored_density(normal: vec3f, to_eye: vec3f, to_light: vec3f, alpha: f32) -> f32 {
    let facing = max(dot(normal, to_eye), 1e-4);
    return facet_density(normal, normalize(to_eye + to_light + normal * 1e-9), alpha) * unmasked(facing, alpha) / (4.0 * facing);
}

// `ratio` is the index that the light is in, over the one that it meets.
fn fresnel_dielectric(cosine: f32, ratio: f32) -> f32 {
    let beyond = sqrt(max(1.0 - ratio * ratio * (1.0 - cosine * cosine), 0.0));
    let ends = vec2f(ratio * cosine - beyond, cosine - ratio * beyond) / (vec2f(ratio * cosine + beyond, cosine + ratio * beyond) + 1e-9);
    return select(0.5 * dot(ends, ends), 1.0, beyond == 0.0);
}

// Veach's power heuristic: the weight of a sample drawn with `own`, which `other` could also have drawn.
fn share_of(own: f32, other: f32) -> f32 {
    let ratio = min(other / own, 1e12);
    return 1.0 / (1.0 + ratio * ratio);
}
