// From exposed linear light to what a screen shows.

// The response that shows as about half of a screen's white, and a gain that lets bright snow reach white.
const HALF_RESPONSE = 0.72;
const WHITE_GAIN = 1.06;

// A film's response, a Naka-Rushton curve in each channel, ready for an sRGB screen. `place` runs from -1 to
// 1 across the frame. Alpha is 0 where the light was no finite number, so that tests can find such faults.
fn film_response(tone: ToneUniforms, light: vec3f, place: vec2f) -> vec4f {
    let balanced = light * tone.balance * (1.0 - dot(min(place * place, vec2f(1.0)), tone.vignette));
    let mixed = mix(vec3f(dot(balanced, tone.grey)), balanced, tone.colour);
    // The lower bound turns any NaN black; the upper one stops overflow.
    let exposed = min(max(mixed, vec3f(0.0)), vec3f(1e4));
    // Square roots stand in for powers, which cost a small GPU dearly.
    let response = exposed * (sqrt(exposed) + 0.12);
    let level = sqrt(min(response * WHITE_GAIN / (response + HALF_RESPONSE), vec3f(1.0)));
    let bent = level + tone.contrast * level * (1.0 - level) * (2.0 * level - 1.0);
    let is_finite = (bitcast<u32>(mixed.g) & 0x7f800000u) != 0x7f800000u;
    return vec4f(mix(tone.black, tone.white, bent), f32(is_finite));
}

// Jimenez's interleaved gradient noise, from 0 to 1.
fn dither(pixel: vec2u) -> f32 {
    return fract(52.9829189 * fract(dot(vec2f(pixel), vec2f(0.06711056, 0.00583715))));
}

fn dithered(colour: vec4f, pixel: vec2u) -> vec4f {
    return vec4f(colour.rgb + (dither(pixel) - 0.5) / 255.0, colour.a);
}
