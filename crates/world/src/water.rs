//! Water as shaders read it.

use burysu_gpu::{Wgsl, uniform, vec2f, vec3f, wgsl};
use burysu_scene::{Water, direction};
use glam::Vec3Swizzles;

use crate::shading::NOISE;
use crate::view::View;

pub static WATER: Wgsl = wgsl!("water.wgsl", NOISE, SEA);

uniform! {
    /// The sea or a pool at a given moment.
    pub struct WaterUniforms in SEA {
        colour: vec3f,
        level: f32,
        downwind: vec2f,
        waves: f32,
        wave_size: f32,
        clarity: f32,
        surf: f32,
        seconds: f32,
        is_present: f32,
    }
}

impl WaterUniforms {
    /// `level` is in the picture's metres, of which there are `shrink` to each of the scene's.
    pub fn of(water: &Water, level: f32, view: &View, shrink: f32) -> Self {
        Self {
            colour: water.colour.linear(),
            level,
            downwind: (-direction(view.sky.wind_direction, 0.0).xz()).into(),
            waves: water.waves,
            wave_size: water.wave_size,
            clarity: water.clarity * shrink,
            surf: water.surf,
            seconds: view.seconds,
            is_present: 1.0,
        }
    }
}
