//! What the user asks of a print, and why that may be refused.

use std::ops::RangeInclusive;

use serde::Deserialize;

/// Of the width, the depth and a bed's sides. The height has the same upper limit.
pub(super) const SIDES_MM: RangeInclusive<f64> = 10.0..=2000.0;
pub(super) const MOST_TILES: usize = 100;

/// Any of them makes an STL a print.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PrintOptions {
    /// From west to east.
    pub width_mm: Option<f64>,
    /// The thickness under the lowest ground or water.
    pub base_mm: Option<f64>,
    /// Against the true altitudes, so it replaces any that the scene has.
    pub exaggeration: Option<f64>,
    /// From the lowest ground or water to the highest. It sets the exaggeration.
    pub relief_mm: Option<f64>,
    /// The width and the depth that a tile must fit.
    pub bed_mm: Option<[f64; 2]>,
}

#[derive(Debug, thiserror::Error)]
pub enum PrintError {
    #[error("{name} cannot be {value}{unit}; it takes {} to {}{unit}", range.start(), range.end())]
    OutOfRange { name: &'static str, value: f64, unit: &'static str, range: RangeInclusive<f64> },
    #[error("a relief in millimetres sets the exaggeration, so give only one of them")]
    TwoHeights,
    #[error(
        "at this width the print would be {depth:.1} mm from north to south, and it takes 1 to {} mm; choose another \
         width, or crop the land",
        SIDES_MM.end()
    )]
    Depth { depth: f64 },
    #[error(
        "the print would be {height:.0} mm high, and the limit is {} mm; choose a smaller width or exaggeration",
        SIDES_MM.end()
    )]
    TooHigh { height: f64 },
    #[error(
        "a bed of {} by {} mm would cut the print into {tiles} tiles, and the limit is {MOST_TILES}; choose a larger \
         bed or a smaller width",
        bed[0],
        bed[1]
    )]
    BedTooSmall { bed: [f64; 2], tiles: usize },
    #[error("the land is level, so it cannot be given a relief")]
    NoRelief,
    #[error(
        "keeping within {max_error_m:.3} m of the land takes too many triangles; allow more error, or choose a smaller \
         width or exaggeration"
    )]
    TooManyTriangles { max_error_m: f64 },
}

impl PrintOptions {
    pub const USUAL_WIDTH_MM: f64 = 150.0;
    pub const USUAL_BASE_MM: f64 = 3.0;

    pub(crate) fn is_given(&self) -> bool {
        *self != Self::default()
    }

    pub(crate) fn check(&self) -> Result<(), PrintError> {
        let ranges = [
            ("the print's width", self.width_mm, " mm", SIDES_MM),
            ("the base", self.base_mm, " mm", 0.4..=100.0),
            ("the exaggeration", self.exaggeration, "", 0.01..=1000.0),
            ("the relief", self.relief_mm, " mm", 0.1..=1000.0),
            ("the bed's width", self.bed_mm.map(|bed| bed[0]), " mm", SIDES_MM),
            ("the bed's depth", self.bed_mm.map(|bed| bed[1]), " mm", SIDES_MM),
        ];
        for (name, value, unit, range) in ranges {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                return Err(PrintError::OutOfRange { name, value, unit, range });
            }
        }
        match self.exaggeration.and(self.relief_mm) {
            Some(_) => Err(PrintError::TwoHeights),
            None => Ok(()),
        }
    }
}
