// Averages the samples of a resting picture.

@group(0) @binding(15) var<storage, read_write> mean: array<vec2u>;
@group(0) @binding(16) var picture: texture_storage_2d<rgba8unorm, write>;

fn add_sample(pixel: vec2u, sample: vec4f) {
    // Leaving early instead would put the whole shader under a mask, which software drivers pay for.
    if all(vec2f(pixel) < stage.frame.size) {
        let index = pixel.y * u32(stage.frame.size.x) + pixel.x;
        let earlier = mean[index];
        let colour = mix(vec4f(unpack2x16unorm(earlier.x), unpack2x16unorm(earlier.y)), sample, 1.0 / (stage.frame.sample + 1.0));
        mean[index] = vec2u(pack2x16unorm(colour.rg), pack2x16unorm(colour.ba));
        textureStore(picture, pixel, dithered(colour, pixel));
    }
}
