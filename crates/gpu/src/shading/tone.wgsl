// From exposed linear light to what a screen shows.

// A film's response, a Naka-Rushton curve in each channel, given in sRGB.
fn film(light: vec3f) -> vec3f {
    // Some light leaks between the dyes, so that even a pure colour burns out to white.
    let leaked = mix(light, vec3f(luminance(light)), 0.06);
    // The lower bound keeps `pow` away from zero and turns any NaN black; the upper one stops overflow.
    let response = pow(min(max(leaked, vec3f(1e-6)), vec3f(1e4)), vec3f(1.42));
    let shown = response / (response + 0.36);
    return min(shown * 12.92, max(1.055 * pow(shown, vec3f(1.0 / 2.4)) - 0.055, vec3f(0.04)));
}

// Jimenez's interleaved gradient noise, from 0 to 1.
fn dither(pixel: vec2u) -> f32 {
    return fract(52.9829189 * fract(dot(vec2f(pixel), vec2f(0.06711056, 0.00583715))));
}
