//! Stretches finished land to an exact range. The twin of `fit.wgsl`.

use burysu_scene::Datum;
use glam::Vec2;

use crate::Origin;
use crate::twin_struct::vec2f;

twin_struct! {
    /// Two straight stretches that meet at a pivot.
    pub struct Fit {
        /// One height before and after.
        pivot: vec2f,
        /// The scale below the pivot, and above it.
        scale: vec2f,
    }
}

impl Fit {
    /// For land that spans `low` to `high` as the stages leave it. `None` unless its range is to be exact.
    pub fn of(origin: &Origin, (low, high): (f32, f32)) -> Option<Self> {
        let (base, height) = (origin.basis.base, origin.basis.height);
        origin.basis.exact.then(|| {
            if origin.keeps_shore() && low < 0.0 && high > 0.0 {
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

    /// The height that [`Fit::apply`] takes to this one.
    pub(crate) fn undo(&self, height: f32) -> f32 {
        let above = height - self.pivot.y;
        self.pivot.x + above / if above < 0.0 { self.scale.x } else { self.scale.y }.max(1e-3)
    }

    /// What levels are measured against, where the datum shape spans `low` to `high` before any fit.
    pub fn datum(origin: &Origin, (low, high): (f32, f32)) -> Datum {
        let range =
            Self::of(origin, (low, high)).map_or((low, high), |fit| (fit.apply(low), fit.apply(high)));
        Datum { range, exaggeration: origin.exaggeration() }
    }
}
