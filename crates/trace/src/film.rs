//! What the tracer keeps of each pixel while it works.

use burysu_gpu::{Wgsl, constants, uniform, vec3f, wgsl};
use burysu_world::shading::NOISE;

pub(crate) static FILM: Wgsl = wgsl!("film.wgsl", NOISE, PIXEL, FILM_CONSTANTS);

constants! {
    pub(crate) in FILM_CONSTANTS {
        /// The side of the blocks that the first pass shows.
        COARSEST_STRIDE = 16,
    }
}

uniform! {
    /// Sums over a pixel's samples.
    struct Pixel in PIXEL {
        radiance: vec3f,
        samples: f32,
        albedo: vec3f,
        /// Of the luminance.
        squares: f32,
        normal: vec3f,
        depth: f32,
    }
}
