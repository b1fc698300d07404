// From exposed linear light to what a screen shows.

// The response that shows as half of a screen's white.
const HALF_RESPONSE = 0.43;

// A film's response, a Naka-Rushton curve in each channel, ready for an sRGB screen.
// Alpha is 0 where the light was no finite number, so that tests can find such faults.
fn film_response(light: vec3f) -> vec4f {
    // Some light leaks between the dyes, so that even a pure colour burns out to white.
    let leaked = mix(light, vec3f(luminance(light)), 0.06);
    // The lower bound turns any NaN black; the upper one stops overflow.
    let exposed = min(max(leaked, vec3f(0.0)), vec3f(1e4));
    // Square roots stand in for powers, which cost a small GPU dearly.
    let response = exposed * (sqrt(exposed) + 0.04);
    let is_finite = (bitcast<u32>(leaked.g) & 0x7f800000u) != 0x7f800000u;
    return vec4f(sqrt(response / (response + HALF_RESPONSE)), f32(is_finite));
}

// Jimenez's interleaved gradient noise, from 0 to 1.
fn dither(pixel: vec2u) -> f32 {
    return fract(52.9829189 * fract(dot(vec2f(pixel), vec2f(0.06711056, 0.00583715))));
}

fn dithered(colour: vec4f, pixel: vec2u) -> vec4f {
    return vec4f(colour.rgb + (dither(pixel) - 0.5) / 255.0, colour.a);
}
