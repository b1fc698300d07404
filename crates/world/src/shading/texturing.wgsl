// Reads a `burysu_geometry::Texturing`:
// 16 bits of picture, 2 for each wrap, 1 each for blending, relief and emission, and the cutoff in the top 8.

// -1 for none.
fn picture_of(texturing: u32) -> i32 {
    return i32(texturing & 0xffffu) - 1;
}

// Where a sampler that repeats must look, to clamp or mirror a picture of so many pixels a side.
fn wrapped(texturing: u32, place: vec2f, side: u32) -> vec2f {
    let margin = vec2f(0.5 / f32(side));
    let modes = (vec2u(texturing) >> vec2u(16u, 18u)) & vec2u(3u);
    let folded = select(place, abs(place - 2.0 * round(place * 0.5)), modes == vec2u(2u));
    return select(clamp(folded, margin, 1.0 - margin), place, modes == vec2u(0u));
}

fn uses_alpha(texturing: u32) -> bool {
    return (texturing & 0xff100000u) != 0u;
}

// A blended surface is a hole by `chance`, from 0 to 1, so its samples average to the blend with no sorting.
fn is_clear(texturing: u32, alpha: f32, chance: f32) -> bool {
    let is_blended = (texturing & 0x100000u) != 0u;
    let cutoff = (f32(texturing >> 24u) - 0.5) / 255.0;
    return alpha < select(cutoff, mix(0.002, 0.998, chance), is_blended);
}

// The slices of its relief and its emission, or -1 for each that it lacks.
fn maps_of(texturing: u32) -> vec2i {
    let has = vec2i((vec2u(texturing) >> vec2u(21u, 22u)) & vec2u(1u));
    return (picture_of(texturing) + vec2i(2, 2 + has.x)) * has - 1;
}

// A unit normal, bent by a texel of relief. `edges` are two steps along the surface, and `steps` the same in
// the picture, whose second axis points down.
fn mapped_normal(normal: vec3f, texel: vec2f, edges: mat2x3f, steps: mat2x2f) -> vec3f {
    let tilt = texel * (255.0 / 127.5) - 128.0 / 127.5;
    let axes = edges * mat2x2f(steps[1].y, -steps[0].y, steps[1].x, -steps[0].x) * sign(determinant(steps));
    let right = axes[0] - normal * dot(normal, axes[0]);
    let tangent = right * inverseSqrt(max(dot(right, right), 1e-36));
    let up = cross(normal, tangent) * sign(dot(cross(normal, tangent), axes[1]));
    return normalize(tangent * tilt.x + up * tilt.y + normal * sqrt(max(1.0 - dot(tilt, tilt), 0.01)));
}

// The radiance of a texel of emission. At strength 1 and white it is as bright as snow at noon.
fn emitted_by(texel: vec4f) -> vec3f {
    const SNOW_RADIANCE = 1.5;
    return texel.rgb * texel.rgb * (SNOW_RADIANCE * exp2(texel.a * (255.0 / 32.0)));
}
