// Averages the samples of a resting picture.

fn mean_index(pixel: vec2u) -> u32 {
    return pixel.y * u32(world.frame.size.x) + pixel.x;
}

fn level_at(pixel: vec2i) -> vec4f {
    let words = mean[mean_index(vec2u(clamp(pixel, vec2i(0), vec2i(world.frame.size) - 1)))];
    return vec4f(unpack2x16unorm(words.x), unpack2x16unorm(words.y));
}

fn add_sample(pixel: vec2u, sample: vec4f) {
    // Leaving early instead would put the whole shader under a mask, which software drivers pay for.
    if all(vec2f(pixel) < world.frame.size) {
        let colour = mix(level_at(vec2i(pixel)), sample, 1.0 / (world.frame.sample + 1.0));
        mean[mean_index(pixel)] = vec2u(pack2x16unorm(colour.rg), pack2x16unorm(colour.ba));
    }
}

fn add_radiance(pixel: vec2u, radiance: vec3f) {
    add_sample(pixel, film_response(world.tone, radiance, clip_place(vec2f(pixel) + 0.5)));
}

// From 0 to 1. The golden ratio spreads a pixel's samples evenly.
fn sample_noise(pixel: vec2u) -> f32 {
    return fract(dither(pixel) + world.frame.sample * 0.618034);
}
