//! From exposed linear light to what a screen shows, alike in the viewport and the tracer.
//!
//! Each sample goes through the vignette and the tone curve. Sharpening, bloom and grain go on the mean of the samples.

use burysu_gpu::{Wgsl, uniform, vec2f, vec3f, wgsl};

use super::NOISE;
use crate::view::View;

pub static TONE: Wgsl = wgsl!("tone.wgsl", NOISE, TONE_UNIFORMS);
/// Whatever includes it defines `level_at`.
pub static FINISHING: Wgsl = wgsl!("finishing.wgsl", TONE);

/// How far bloom spreads, as a share of the picture's longer side.
pub const BLOOM_REACH: f32 = 0.007;

uniform! {
    /// A [`burysu_scene::Grade`], and the lens.
    pub struct ToneUniforms in TONE_UNIFORMS {
        balance: vec3f,
        colour: f32,
        grey: vec3f,
        contrast: f32,
        black: vec3f,
        bloom: f32,
        white: vec3f,
        grain: f32,
        /// The share of the light that is lost at the frame's sides, and at its top and bottom.
        vignette: vec2f,
        /// In pixels.
        bloom_reach: f32,
        /// Each frame of a film has grain of its own.
        grain_seed: u32,
        spare: vec3f,
        sharpness: f32,
    }
}

impl ToneUniforms {
    /// `size` is the whole picture's.
    pub fn of(view: &View, size: [u32; 2]) -> Self {
        /// At the corners.
        const DARKEST: f32 = 0.8;
        let (tone, grade) = (view.tone, view.tone.grade());
        let sides = glam::UVec2::from(size).as_vec2();
        // A panorama has no corners.
        let vignette = if view.is_all_round { 0.0 } else { tone.vignette * DARKEST };
        Self {
            balance: grade.balance.into(),
            colour: grade.colour,
            grey: grade.grey.into(),
            contrast: grade.contrast,
            black: grade.black.into(),
            bloom: tone.bloom,
            white: grade.white.into(),
            grain: tone.grain,
            vignette: (sides * sides / sides.length_squared() * vignette).into(),
            bloom_reach: sides.max_element() * BLOOM_REACH,
            grain_seed: view.seconds.to_bits(),
            spare: [0.0; 3],
            sharpness: tone.sharpness,
        }
    }
}
