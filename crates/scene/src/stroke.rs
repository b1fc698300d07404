//! Brush strokes, kept as paths so that they suit any resolution.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ItemId, SceneError};

choice! {
    /// What a stroke does to the ground, to its plants, or to a mask or a material layer.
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
        /// Adds to a painted mask or a material layer.
        Paint = "paint",
        Erase = "erase",
    }
}

choice! {
    /// What a brush works on. `paint` is that of painted masks and material layers.
    pub enum Canvas {
        Land = "land",
        Plants = "plants",
        Paint = "paint",
    }
}

impl Brush {
    pub fn canvas(self) -> Canvas {
        match self {
            Self::Raise | Self::Carve | Self::Soften | Self::Sharpen | Self::Flatten => Canvas::Land,
            Self::Sow | Self::Thin => Canvas::Plants,
            Self::Paint | Self::Erase => Canvas::Paint,
        }
    }
}

/// One drag of a brush.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stroke {
    pub brush: Brush,
    /// The sculpt stage, painted mask or material layer that it belongs to. Strokes on plants have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<ItemId>,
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

    pub(crate) fn reaches(&self, place: Vec2) -> bool {
        let mut ends = self.points.iter().map(|&point| Vec2::from(point));
        let mut segments = ends.clone().zip(ends.clone().skip(1).chain(ends.next_back()));
        segments.any(|(from, to)| {
            let share = (place - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
            place.distance(from.lerp(to, share.clamp(0.0, 1.0))) < self.radius
        })
    }

    /// Whether one terrain or layer may have so many.
    pub(crate) fn check_count(count: usize) -> Result<(), SceneError> {
        match count <= Self::MOST {
            true => Ok(()),
            false => {
                Err(SceneError::TooMany { holder: "a terrain or a layer", most: Self::MOST, what: "strokes" })
            }
        }
    }

    pub(crate) fn check(&self) -> Result<(), SceneError> {
        let [least, most] = Self::RADII;
        let (field, value, accepts) = if !(least..=most).contains(&self.radius) {
            ("radius", self.radius.to_string(), format!("{least} to {most} m"))
        } else if !(0.0..=1.0).contains(&self.strength) {
            ("strength", self.strength.to_string(), "0 to 1".to_owned())
        } else if !(1..=Self::MOST_POINTS).contains(&self.points.len()) {
            ("path", format!("{} points", self.points.len()), format!("1 to {}", Self::MOST_POINTS))
        } else if let Some(far) =
            self.points.as_flattened().iter().find(|metres| metres.is_nan() || metres.abs() > Self::FARTHEST)
        {
            ("x or z", far.to_string(), format!("numbers within {} m of the centre", Self::FARTHEST))
        } else if !(1..=Self::ALGORITHM).contains(&self.algorithm) {
            ("algorithm", self.algorithm.to_string(), format!("1 to {}", Self::ALGORITHM))
        } else {
            return Ok(());
        };
        Err(SceneError::BadValue { subject: format!("a stroke's {field}"), value, accepts })
    }
}
