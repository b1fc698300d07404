// What the tracer keeps of each pixel: sums over its samples. `film.rs` declares `Pixel`.

// Of the mean luminance.
fn variance_of(pixel: Pixel) -> f32 {
    let mean = luminance(pixel.radiance) / pixel.samples;
    return max(pixel.squares / pixel.samples - mean * mean, 0.0) / max(pixel.samples - 1.0, 1.0);
}
