//! Water as shaders read it.

use burysu_gpu::{Wgsl, uniform, vec2f, vec3f, vec4f, wgsl};
use burysu_scene::{Rivers, Water, direction};
use burysu_terrain::Waterfall;
use glam::{Vec3, Vec3Swizzles};

use crate::shading::NOISE;
use crate::view::View;

pub static WATER: Wgsl = wgsl!("water.wgsl", NOISE, SEA);

uniform! {
    /// The sea, a pool or all the fresh water at a given moment.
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
        /// For each `clarity` of metres.
        extinction: vec3f,
        spare: f32,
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
            // Red is lost first.
            extinction: [3.6, 0.95, 0.8],
            spare: 0.0,
        }
    }

    /// Of rivers and lakes, which each have a level of their own.
    pub(crate) fn fresh(view: &View, shrink: f32) -> Self {
        /// In metres. The wind has no room to raise longer waves on a lake.
        const WAVE_SIZE: f32 = 3.0;
        let Rivers { colour, clarity, waves, .. } = view.rivers;
        let water = Water { colour, clarity, waves, wave_size: WAVE_SIZE, surf: 0.0, ..Water::default() };
        // Silt and peat take more light than the water does, and leave their own colour.
        let linear = Vec3::from(colour.linear());
        let extinction = 1.1 + 2.6 * (1.0 - (linear / linear.max_element().max(1e-6)).map(f32::sqrt));
        Self { extinction: extinction.into(), ..Self::of(&water, 0.0, view, shrink) }
    }
}

/// The middle and the radius of the clouds of spray that are largest as the eye sees them, in the picture's metres.
pub(crate) fn spray(falls: &[Waterfall], eye: Vec3, shrink: f32) -> [vec4f; 2] {
    let cloud = |fall: &Waterfall| {
        let radius = 0.14 * fall.height() + 0.3 * fall.width;
        let middle = fall.foot + (fall.way() * radius * 0.5).extend(radius * 0.45).xzy();
        middle.extend(radius) * shrink
    };
    let mut clouds = Vec::from_iter(falls.iter().map(cloud));
    let size = |cloud: &glam::Vec4| cloud.w / cloud.truncate().distance(eye).max(1e-3);
    clouds.sort_by(|one, other| size(other).total_cmp(&size(one)));
    [0, 1].map(|index| clouds.get(index).map_or([0.0, -1e6, 0.0, 1.0], |cloud| cloud.to_array()))
}
