//! Tints by height and contours, as shaders read them.

use burysu_gpu::{Wgsl, uniform, vec3f, wgsl};
use burysu_scene::Exaggeration;

use crate::view::View;

/// Whatever includes it has `world` and the land's heights.
pub(crate) static MAP_STYLE: Wgsl = wgsl!("map_style.wgsl", MAP_UNIFORMS);

/// A contour is one pixel wide in a picture with so many along its longer side.
const CONTOUR_PIXELS: f32 = 1300.0;

uniform! {
    pub struct MapUniforms in MAP_UNIFORMS {
        /// The five colours of the ramp, from the bottom up.
        lowland: vec3f,
        tint: f32,
        foothill: vec3f,
        /// In the scene's Y, as is the height of one contour.
        interval: f32,
        upland: vec3f,
        zero: f32,
        mountain: vec3f,
        index: f32,
        summit: vec3f,
        /// Of a contour, in pixels.
        width: f32,
        contour: vec3f,
        opacity: f32,
        paper: vec3f,
        spare: f32,
    }
}

impl MapUniforms {
    pub(crate) fn of(view: &View, exaggeration: Exaggeration) -> Self {
        let (map, contours) = (view.map, view.contours);
        let [lowland, foothill, upland, mountain, summit] = map.ramp.colours().map(|colour| colour.linear());
        Self {
            lowland,
            foothill,
            upland,
            mountain,
            summit,
            tint: map.tint,
            interval: (contours.interval * exaggeration.scale as f32).max(1e-3),
            zero: exaggeration.y(0.0),
            index: contours.index as f32,
            width: contours.weight * view.size[0].max(view.size[1]) as f32 / CONTOUR_PIXELS,
            contour: contours.colour.linear(),
            opacity: if contours.interval > 0.0 { contours.opacity } else { 0.0 },
            paper: map.paper.linear(),
            spare: 0.0,
        }
    }

    /// Whether the ground has a tint or contours.
    pub fn is_shown(&self) -> bool {
        self.tint + self.opacity > 0.0
    }
}
