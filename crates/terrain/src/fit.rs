//! Stretches finished land to an exact range. The twin of `fit.wgsl`.

use burysu_scene::{Datum, Shape, Terrain};
use glam::Vec2;

use crate::twin::vec2f;

twin_struct! {
    /// Two straight stretches that meet at a pivot.
    pub struct Fit {
        /// One height before and after.
        pivot: vec2f,
        /// The scale below the pivot, and above it.
        scale: vec2f,
    }
}

/// Whether the land is to have a shore at altitude 0, and a seabed down to its base.
pub(crate) fn keeps_shore(Terrain { basis, landform, source, .. }: &Terrain) -> bool {
    let has_shore = matches!(landform.shape, Shape::Island | Shape::Coast) && landform.amount > 0.0;
    basis.exact && has_shore && source.is_none() && basis.base < 0.0 && basis.base + basis.height > 0.0
}

impl Fit {
    /// For land that spans `low` to `high` as the stages leave it. `None` unless its range is to be exact.
    pub fn of(terrain: &Terrain, (low, high): (f32, f32)) -> Option<Self> {
        let (base, height) = (terrain.basis.base, terrain.basis.height);
        terrain.basis.exact.then(|| {
            if keeps_shore(terrain) && low < 0.0 && high > 0.0 {
                Self { pivot: Vec2::ZERO, scale: Vec2::new(base / low, (base + height) / high) }
            } else {
                let scale = if high > low { height / (high - low) } else { 1.0 };
                Self { pivot: Vec2::new(low, base), scale: Vec2::splat(scale) }
            }
        })
    }

    pub fn apply(&self, height: f32) -> f32 {
        let above = height - self.pivot.x;
        self.pivot.y + above * if above < 0.0 { self.scale.x } else { self.scale.y }
    }

    /// What levels are measured against, where the datum shape spans `low` to `high` before any fit.
    pub fn datum(terrain: &Terrain, (low, high): (f32, f32)) -> Datum {
        let range =
            Self::of(terrain, (low, high)).map_or((low, high), |fit| (fit.apply(low), fit.apply(high)));
        Datum { range, exaggeration: terrain.exaggeration() }
    }
}
