// The terms of a rough mirror or rough glass. `alpha` is the width of the distribution of its facets.

// D, of Trowbridge and Reitz (1975), which Walter and others (2007) named GGX. The sine comes from a cross
// product, since 1 - cosine² has no digits left near a sharp highlight.
fn ggx_distribution(normal: vec3f, half: vec3f, alpha: f32) -> f32 {
    let across = cross(normal, half);
    let cosine = dot(normal, half);
    let spread = dot(across, across) / alpha + cosine * cosine * alpha;
    return 1.0 / (PI * spread * spread);
}

// G1, of Smith (1967): the share of the facets that can be seen from this cosine with the normal.
fn smith_masking(cosine: f32, alpha: f32) -> f32 {
    return 2.0 * saturate(cosine) / (abs(cosine) + sqrt(mix(alpha * alpha, 1.0, cosine * cosine)) + 1e-12);
}

// A facet's normal, as likely as it is visible (Dupuy and Benyoub 2023, "Sampling Visible GGX Normals with
// Spherical Caps").
fn sample_ggx_visible_normal(normal: vec3f, to_eye: vec3f, alpha: f32, u: vec2f) -> vec3f {
    let frame = orthonormal_basis(normal);
    let stretch = vec3f(alpha, alpha, 1.0);
    let eye = normalize((to_eye * frame) * stretch);
    return frame * normalize((sample_cone(1.0 + eye.z, u) + eye) * stretch + vec3f(0.0, 0.0, 1e-9));
}

// The pdf of a ray that is mirrored in such a facet.
fn ggx_reflection_pdf(normal: vec3f, to_eye: vec3f, to_light: vec3f, alpha: f32) -> f32 {
    let facing = max(dot(normal, to_eye), 1e-4);
    let half = normalize(to_eye + to_light + normal * 1e-9);
    return ggx_distribution(normal, half, alpha) * smith_masking(facing, alpha) / (4.0 * facing);
}

// Fresnel's exact reflectance for unpolarised light. `ratio` is the index of refraction that the light is in,
// over the one that it meets.
fn fresnel_dielectric(cosine: f32, ratio: f32) -> f32 {
    let beyond = sqrt(max(1.0 - ratio * ratio * (1.0 - cosine * cosine), 0.0));
    let amplitudes = vec2f(ratio * cosine - beyond, cosine - ratio * beyond)
        / (vec2f(ratio * cosine + beyond, cosine + ratio * beyond) + 1e-9);
    return select(0.5 * dot(amplitudes, amplitudes), 1.0, beyond == 0.0);
}
