// What the tracer keeps of each pixel: sums over its samples.

struct Pixel {
    light: vec3f,
    samples: f32,
    albedo: vec3f,
    // Of the luminance.
    squares: f32,
    normal: vec3f,
    depth: f32,
}

// Of the mean luminance.
fn variance_of(pixel: Pixel) -> f32 {
    let mean = luminance(pixel.light) / pixel.samples;
    return max(pixel.squares / pixel.samples - mean * mean, 0.0) / max(pixel.samples - 1.0, 1.0);
}
