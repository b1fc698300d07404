//! Altitudes as users give them, and the scene's Y that they stand for.
//!
//! Two things come between the two. A survey may be drawn stretched, while its altitudes stay true. And a level may
//! be a fraction of the land's range, which is measured before strokes so that sculpting moves no level.

use schemars::JsonSchema;
use serde::Serialize;

/// An altitude, tied either to the terrain or to sea level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    /// 0 at the bottom of the [`Datum`]'s range, 1 at its top.
    Fraction(f32),
    /// A true altitude.
    Metres(f32),
}

impl Level {
    pub(crate) const FARTHEST_METRES: f32 = 40_000.0;

    /// The scene's Y.
    pub fn y(self, datum: Datum) -> f32 {
        let (low, high) = datum.range;
        match self {
            Self::Fraction(fraction) => low + fraction * (high - low),
            Self::Metres(altitude) => datum.exaggeration.y(altitude),
        }
    }

    /// The fraction of the datum's range; 0 if the land is flat.
    pub fn fraction(self, datum: Datum) -> f32 {
        let (low, high) = datum.range;
        match self {
            Self::Fraction(fraction) => fraction,
            Self::Metres(_) if high > low => (self.y(datum) - low) / (high - low),
            Self::Metres(_) => 0.0,
        }
    }
}

/// What levels are measured against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Datum {
    /// The lowest and the highest Y of the finished land without its strokes.
    pub range: (f32, f32),
    pub exaggeration: Exaggeration,
}

impl Datum {
    /// For ground whose Y is its altitude.
    pub fn spanning(range: (f32, f32)) -> Self {
        Self { range, exaggeration: Exaggeration::NONE }
    }
}

/// How true altitudes are drawn: Y is `altitude * scale + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Exaggeration {
    pub scale: f64,
    pub offset: f64,
}

impl Exaggeration {
    pub const NONE: Self = Self { scale: 1.0, offset: 0.0 };

    /// Draws true altitudes from `low` to `high` from Y = `base` upward, over `height`.
    pub(crate) fn between([low, high]: [f32; 2], base: f32, height: f32) -> Self {
        // Rounding must not pass for a stretch, and level land has none to tell.
        let rounding = low.abs().max(high.abs()) * 4.0 * f32::EPSILON;
        let is_unscaled = (height - (high - low)).abs() <= rounding || height == 0.0 || high <= low;
        let scale = if is_unscaled { 1.0 } else { f64::from(height) / f64::from(high - low) };
        Self { scale, offset: f64::from(base) - f64::from(low) * scale }
    }

    /// The Y of the lowest ground of land that is stretched upward by a factor. Land that dips under the sea is
    /// stretched about sea level, so that its coast stays put, and other land about its lowest ground.
    pub fn stretched_base(low: f32, stretch: f32) -> f32 {
        if low < 0.0 { low * stretch } else { low }
    }

    pub fn y(self, altitude: f32) -> f32 {
        (f64::from(altitude) * self.scale + self.offset) as f32
    }

    pub fn altitude(self, y: f32) -> f32 {
        ((f64::from(y) - self.offset) / self.scale) as f32
    }
}
