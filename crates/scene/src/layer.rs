//! Layers of the user's own: a model, and either rules that place it or a baked layout.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::parameter::{ANY, FRACTION, SEED, versions_up_to, within};
use crate::value::{FeatureRef, MaskRef};
use crate::{AssetId, Level, ModelFile, ObjectId, Stroke};

/// The most plants in one layer.
pub const MOST_IN_LAYER: u32 = 1_000_000;

choice! {
    /// What a layer shows.
    pub enum Specimen {
        /// The layer's own model; flowers if it has none.
        Model = "model",
        Flowers = "flowers",
        Rocks = "rocks",
        /// Upright flowers and aligned rocks by turns, for inspecting a layout.
        Mixed = "mixed",
    }
}

choice! {
    /// How a layer's places are drawn.
    pub enum Sampling {
        Grid = "grid",
        Area = "area",
        Poisson = "poisson",
        Relax = "relax",
    }
}

choice! {
    /// The axis of a model's file that points up.
    pub enum Up {
        Y = "y",
        Z = "z",
    }
}

choice! {
    /// Where a layer stands beside its curve, looking from the first point to the last.
    pub enum Sides {
        Both = "both",
        Left = "left",
        Right = "right",
        /// On the curve itself.
        Middle = "middle",
    }
}

parameters! {
    /// A layer of plants or rocks under the user's own rules.
    pub struct Rules as "layer" {
        /// What stands at each place.
        specimen: Specimen = Specimen::Model, ANY;
        /// How many to place; 0 leaves it to the density.
        count: u32 = 0, within(0.0, MOST_IN_LAYER as f64).slider(0.0, 100_000.0);
        /// Plants for each hectare that the rules allow, where the count is 0.
        density: f32 = 10.0, within(0.0, 1e7).slider(0.1, 2000.0).logarithmic().unit("/ha");
        /// The least distance between two, seen from above.
        spacing: f32 = 0.0, within(0.0, 1e5).slider(0.0, 50.0).unit("m");
        /// The steepest ground that they stand on.
        slope: f32 = 35.0, within(0.0, 180.0).slider(0.0, 90.0).unit("°");
        /// The lowest ground that they stand on. They never stand in the sea.
        from: Level = Level::Fraction(0.0), FRACTION;
        /// The highest ground that they stand on.
        to: Level = Level::Fraction(1.0), FRACTION;
        /// Where they may stand, as one of the main terrain's masks.
        mask: MaskRef = None, ANY;
        /// Sets them in rows along a road, an outline or another curve, each turned to follow it, 'spacing' apart.
        along: FeatureRef = None, ANY;
        /// Which sides of that curve have a row.
        sides: Sides = Sides::Both, ANY;
        /// How far each row stands from the curve, or from the edge of a road.
        offset: f32 = 2.0, within(0.0, 1e5).slider(0.0, 30.0).unit("m");
        /// Their height; with variants, that of the tallest.
        size: f32 = 8.0, within(0.001, 1e4).slider(0.1, 60.0).logarithmic().unit("m");
        /// How much their heights and hues differ.
        variety: f32 = 0.4, FRACTION;
        /// Leans them with the ground, as rocks lie.
        aligned: bool = false, ANY;
        /// The axis that points up in the model's file. With 'z', a model that lies on its side stands.
        up: Up = Up::Y, ANY;
        /// Plants each tree of the model's file by itself. Without it, the file is one rigid thing.
        variants: bool = true, ANY;
        /// How places are drawn: at random ('grid' on the map, 'area' on the slopes) or evenly ('poisson', and 'relax' more so).
        method: Sampling = Sampling::Grid, ANY;
        /// Another seed gives other places.
        seed: u32 = 1, SEED;
        /// Version of the placement.
        algorithm: u32 = 2, versions_up_to(2);
    }
}

/// Many copies of one thing, standing on the main terrain or on a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Layer {
    #[serde(rename = "layer")]
    pub rules: Rules,
    /// The model that they stand on; the main terrain if there is none.
    pub on: Option<ObjectId>,
    pub model: Option<ModelFile>,
    /// Baked points in place of the rules: six little-endian floats each, in the own metres of what they stand on.
    pub layout: Option<AssetId>,
    /// Density painted up and down.
    pub strokes: Vec<Arc<Stroke>>,
}
