//! The meter that turns the weather into exposed light.

use burysu_gpu::{Wgsl, uniform, vec3f, wgsl};

use super::layer::LAYER;
use super::tables::MEDIUM;
use super::weather::WEATHER;

pub(crate) static AIR_LIGHT: Wgsl = wgsl!("air_light.wgsl", MEDIUM, LAYER, WEATHER, LIGHT);
pub(crate) static CELESTIAL: Wgsl = wgsl!("celestial.wgsl", AIR_LIGHT);
pub(super) static METER: Wgsl = wgsl!("meter.wgsl", AIR_LIGHT);

uniform! {
    /// Exposed light, as the meter writes it: irradiance for the sun, radiance for the rest.
    struct Light in LIGHT {
        sun_low: vec3f,
        spare_0: f32,
        sun_high: vec3f,
        spare_1: f32,
        sun_cloud: vec3f,
        spare_2: f32,
        sun_cirrus: vec3f,
        spare_3: f32,
        sun_haze: vec3f,
        spare_4: f32,
        /// What has scattered more than once, and comes from all round.
        glow: vec3f,
        spare_5: f32,
        /// The mean of the sky above the clouds, and below them.
        clear_ambient: vec3f,
        spare_6: f32,
        ambient: vec3f,
        spare_7: f32,
        /// What a wall that faces the sun's bearing gets on top of its half of `ambient`.
        ambient_sunward: vec3f,
        spare_8: f32,
        /// Turns the sky view's values into exposed radiance.
        sky_gain: vec3f,
        spare_9: f32,
        /// How far the view's own meter has scaled all of this. The clouds' panorama is lit without it.
        view_gain: vec3f,
        spare_10: f32,
    }
}
