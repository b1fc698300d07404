//! One layer of cloud. Heaps, thunderheads and stratus differ only in its numbers.

use burysu_gpu::uniform;
use burysu_scene::Sky;

uniform! {
    /// Lengths are in metres.
    pub struct CloudLayer in LAYER {
        /// The altitude of its underside.
        base: f32,
        /// Nothing rises farther above that.
        thickness: f32,
        /// The width of a typical cloud.
        scale: f32,
        coverage: f32,
        /// The level of the cloud map above which there is cloud.
        threshold: f32,
        /// How far above that the map must be for a cloud to reach half the thickness.
        half_rise: f32,
        softness: f32,
        /// How much taller some clouds are than the rest.
        towers: f32,
    }
}

impl CloudLayer {
    /// Stratus is usually this share as deep as its layer.
    const FILLED: f32 = 0.6;

    pub(super) fn heaps(sky: &Sky, base: f32) -> Self {
        let towers = sky.cloud_towers;
        Self {
            base,
            thickness: sky.cloud_scale * (0.3 + 1.2 * towers + 0.6 * towers * towers),
            scale: sky.cloud_scale,
            coverage: sky.cloud_coverage,
            threshold: threshold(sky.cloud_coverage),
            half_rise: 1.0 + 0.8 * towers,
            softness: sky.cloud_softness,
            towers,
        }
    }

    pub(super) fn stratus(sky: &Sky, top: f32) -> Self {
        /// The width of its swells, against its depth.
        const SWELL: f32 = 5.0;
        Self {
            base: top - sky.stratus_depth,
            thickness: sky.stratus_depth / Self::FILLED,
            scale: sky.stratus_depth * SWELL,
            coverage: sky.stratus,
            threshold: threshold(sky.stratus),
            half_rise: 0.9,
            softness: sky.cloud_softness * 0.5 + 0.3,
            towers: 0.0,
        }
    }

    /// 1 from below it, and 0 from above its usual tops.
    pub(crate) fn share_above(&self, altitude: f32) -> f32 {
        (1.0 - (altitude - self.base) / (self.thickness * Self::FILLED)).clamp(0.0, 1.0)
    }
}

/// The level of the cloud map that this share of it lies above.
fn threshold(coverage: f32) -> f32 {
    /// The map's values are close to normal, and the logit over this is close to the normal's inverse.
    const LOGIT_SCALE: f32 = 1.7;
    /// Seen from below, clouds also hide the sky with their sides, so a thin cover is thinned further.
    const SIDES: f32 = 0.25;
    const ABOVE_ALL: f32 = 100.0;
    let share = coverage.clamp(0.002, 0.998);
    let logit = (share / (1.0 - share)).ln();
    if coverage > 0.0 { SIDES * (1.0 - coverage) - logit / LOGIT_SCALE } else { ABOVE_ALL }
}
