// Reads a `burysu_geometry::Texturing`:
// 16 bits of picture, 2 for each wrap, 1 for blending, and the cutoff in the top 8.

// -1 for none.
fn picture_of(texturing: u32) -> i32 {
    return i32(texturing & 0xffffu) - 1;
}

// Where a sampler that repeats must look, to clamp or mirror a picture of 512 pixels.
fn wrapped(texturing: u32, place: vec2f) -> vec2f {
    let modes = (vec2u(texturing) >> vec2u(16u, 18u)) & vec2u(3u);
    let folded = select(place, abs(place - 2.0 * round(place * 0.5)), modes == vec2u(2u));
    return select(clamp(folded, vec2f(0.5 / 512.0), vec2f(511.5 / 512.0)), place, modes == vec2u(0u));
}

fn uses_alpha(texturing: u32) -> bool {
    return (texturing >> 20u) != 0u;
}

// A blended surface is a hole by `chance`, from 0 to 1, so its samples average to the blend with no sorting.
fn is_clear(texturing: u32, alpha: f32, chance: f32) -> bool {
    let is_blended = (texturing & 0x100000u) != 0u;
    let cutoff = (f32(texturing >> 24u) - 0.5) / 255.0;
    return alpha < select(cutoff, mix(0.002, 0.998, chance), is_blended);
}
