// From exposed linear light to what a screen shows.

// A film's response, a Naka-Rushton curve in each channel, ready for an sRGB screen.
fn film(light: vec3f) -> vec3f {
    // Some light leaks between the dyes, so that even a pure colour burns out to white.
    let leaked = mix(light, vec3f(luminance(light)), 0.06);
    // The lower bound turns any NaN black; the upper one stops overflow.
    let exposed = min(max(leaked, vec3f(0.0)), vec3f(1e4));
    // Square roots stand in for powers, which cost a small GPU dearly.
    let response = exposed * (sqrt(exposed) + 0.04);
    return sqrt(response / (response + 0.43));
}

// Jimenez's interleaved gradient noise, from 0 to 1.
fn dither(pixel: vec2u) -> f32 {
    return fract(52.9829189 * fract(dot(vec2f(pixel), vec2f(0.06711056, 0.00583715))));
}
