// The shade in creases and under small things, from the depth of the neighbouring pixels (after McGuire and
// others 2011, "The Alchemy Screen-Space Ambient Obscurance Algorithm"). Samples at rest average its noise.

// From the eye. `place` is in pixels.
fn offset_at(place: vec2f) -> vec3f {
    let pixel = clamp(floor(place), vec2f(0.0), world.frame.size - 1.0);
    let deep = world.frame.near / max(textureLoad(depth, vec2u(pixel), 0).x, 1e-12);
    return ahead_of(((pixel + 0.5) / world.frame.size * 2.0 - 1.0) * vec2f(1.0, -1.0), deep) * deep;
}

// The share of the sky that nearby things leave a pixel.
fn unoccluded(place: vec2f, offset: vec3f, normal: vec3f, noise: f32) -> f32 {
    const TAPS = 6.0;
    // The search is this many metres wide at the eye, and wider by this share of the distance.
    const REACH = 0.35;
    const WIDENING = 0.03;
    const STRENGTH = 1.5;
    // Facets of one smooth surface rise by less than this sine.
    const BIAS = 0.18;
    let span = length(offset);
    let reach = REACH * world.rings.shrink + span * WIDENING;
    let pixels = min(reach / (span * world.frame.pixel), world.frame.size.y * 0.12);
    var hidden = 0.0;
    for (var tap = 0.0; tap < TAPS; tap += 1.0) {
        let out = (tap + fract(noise * 5.0)) / TAPS;
        let other = offset_at(place + on_circle(tap * 0.382 + noise) * (1.5 + out * out * pixels)) - offset;
        let away = length(other) + 1e-6;
        hidden += saturate(dot(other, normal) / away - BIAS) * saturate(2.0 - away / reach);
    }
    return max(1.0 - STRENGTH * hidden / TAPS, 0.15);
}
