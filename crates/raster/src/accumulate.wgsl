// Averages the samples of a resting picture.

fn add_sample(pixel: vec2u, sample: vec4f) {
    // Leaving early instead would put the whole shader under a mask, which software drivers pay for.
    if all(vec2f(pixel) < world.frame.size) {
        let index = pixel.y * u32(world.frame.size.x) + pixel.x;
        let earlier = mean[index];
        let so_far = vec4f(unpack2x16unorm(earlier.x), unpack2x16unorm(earlier.y));
        let colour = mix(so_far, sample, 1.0 / (world.frame.sample + 1.0));
        mean[index] = vec2u(pack2x16unorm(colour.rg), pack2x16unorm(colour.ba));
        textureStore(picture, pixel, dithered(colour, pixel));
    }
}
