// The layout of the shadow map, whose rows run towards the sun.

// `stored` holds how far the ground clears the shadow, in penumbras; then the altitudes of the
// shadow's top and of the ground, both above the datum; then the ground's slope.
fn shadow_lookup(
    map: texture_2d_array<f32>, linear: sampler, rings: Rings, shadows: Shadows, ground: vec2f,
) -> vec4f {
    let ring = ring_at(rings, ground);
    let fit = of_ring(ring, shadows.main_fit, shadows.near_fit, shadows.far_fit);
    let edge = rings.reach * rings.far_span;
    let within = clamp(ground, -edge, edge);
    let sideways = vec2f(-shadows.bearing.y, shadows.bearing.x);
    let turned = vec2f(dot(within, shadows.bearing), dot(within, sideways));
    return textureSampleLevel(map, linear, turned * fit.xy + fit.zw, min(ring, 1), 0.0);
}

fn ground_sunlit(stored: vec4f) -> f32 {
    return soft_step(stored.x + 0.6, 0.6);
}

fn air_sunlit(stored: vec4f, shadows: Shadows, altitude: f32, softness: f32) -> f32 {
    return soft_step(altitude - shadows.datum - stored.y, softness);
}
