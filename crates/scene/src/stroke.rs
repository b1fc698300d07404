//! Brush strokes, kept as paths so that they suit any resolution.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::SceneError;

choice! {
    /// What a stroke does to the ground or to its plants.
    pub enum Brush {
        Raise = "raise",
        Carve = "carve",
        Soften = "soften",
        Sharpen = "sharpen",
        /// Levels the ground to its height at the stroke's first point.
        Flatten = "flatten",
        /// Makes plants grow more thickly.
        Sow = "sow",
        /// Makes them sparser, and at full strength clears them.
        Thin = "thin",
    }
}

choice! {
    /// What a brush works on.
    pub enum Canvas {
        Land = "land",
        Plants = "plants",
    }
}

impl Brush {
    pub fn canvas(self) -> Canvas {
        if matches!(self, Self::Sow | Self::Thin) { Canvas::Plants } else { Canvas::Land }
    }
}

/// One drag of a brush.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stroke {
    pub brush: Brush,
    /// Metres from the path to where the effect ends.
    pub radius: f32,
    /// From 0 to 1.
    pub strength: f32,
    /// The path, as x and z in the terrain's own metres.
    pub points: Vec<[f32; 2]>,
    /// Version of the brush. In version 1, the stages after it weather flattened ground like any other.
    #[serde(default = "newest_algorithm", skip_serializing_if = "is_newest")]
    pub algorithm: u32,
}

fn newest_algorithm() -> u32 {
    Stroke::ALGORITHM
}

fn is_newest(algorithm: &u32) -> bool {
    *algorithm == Stroke::ALGORITHM
}

impl Stroke {
    /// The version of the brushes that new strokes get.
    pub const ALGORITHM: u32 = 2;
    /// On one terrain or layer.
    pub(crate) const MOST: usize = 20_000;
    const RADII: [f32; 2] = [0.01, 10_000_000.0];
    const FARTHEST: f32 = 50_000_000.0;
    const MOST_POINTS: usize = 20_000;

    /// Whether the ground that it levels stays level through the stages after it.
    pub fn stays_level(&self) -> bool {
        self.brush == Brush::Flatten && self.algorithm > 1
    }

    /// Whether one terrain or layer may have so many.
    pub(crate) fn check_count(count: usize) -> Result<(), SceneError> {
        match count <= Self::MOST {
            true => Ok(()),
            false => Err(SceneError(format!("a terrain or a layer holds at most {} strokes", Self::MOST))),
        }
    }

    pub(crate) fn check(&self) -> Result<(), SceneError> {
        let [least, most] = Self::RADII;
        let fault = if !(least..=most).contains(&self.radius) {
            format!("radius cannot be {}; it takes {least} to {most} m", self.radius)
        } else if !(0.0..=1.0).contains(&self.strength) {
            format!("strength cannot be {}; it takes 0 to 1", self.strength)
        } else if !(1..=Self::MOST_POINTS).contains(&self.points.len()) {
            format!("path cannot have {} points; it takes 1 to {}", self.points.len(), Self::MOST_POINTS)
        } else if !self.points.as_flattened().iter().all(|metres| metres.abs() <= Self::FARTHEST) {
            format!("points must be numbers within {} m of the centre", Self::FARTHEST)
        } else if !(1..=Self::ALGORITHM).contains(&self.algorithm) {
            format!("algorithm cannot be {}; it takes 1 to {}", self.algorithm, Self::ALGORITHM)
        } else {
            return Ok(());
        };
        Err(SceneError(format!("a stroke's {fault}")))
    }
}
