//! What a terrain starts from, and what lies round it: its size, its noise or survey, its landform and its surround.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::parameter::{ANY, BEARING, FRACTION, SEED, versions_up_to, within};
use crate::{AssetId, Exaggeration, Stroke};

/// The fewest and the most samples along a terrain's longer side.
pub const RESOLUTIONS: [u32; 2] = [129, 4097];

choice! {
    /// The noise that generated land starts from.
    pub enum Generator {
        Ridged = "ridged",
        Fbm = "fbm",
        Billow = "billow",
        DiamondSquare = "diamond_square",
    }
}

parameters! {
    /// The land's size and the noise or survey that it starts from.
    pub struct Basis as "terrain" {
        /// The noise that generated land starts from.
        generator: Generator = Generator::Ridged, ANY;
        /// Another seed gives another place of the same kind.
        seed: u32 = 1, SEED;
        /// Samples along the longer side.
        resolution: u32 = 1025, within(RESOLUTIONS[0] as f64, RESOLUTIONS[1] as f64);
        /// Length of the longer side.
        size: f32 = 12_000.0, within(1.0, 50_000_000.0).slider(1000.0, 60_000.0).logarithmic().unit("m");
        /// The relief that the land starts with. Later stages change it a little, and a seabed lies below it.
        /// On a survey it sets the exaggeration.
        height: f32 = 1800.0, within(0.0, 40_000.0).slider(0.0, 4000.0).unit("m");
        /// Where that relief begins: the shore of an island or a coast, and otherwise the lowest ground.
        base: f32 = 0.0, within(-20_000.0, 20_000.0).slider(-1000.0, 3000.0).unit("m");
        /// Stretches the finished land, seabed included, to run exactly from the base over the height.
        /// 'terrain low= high=' sets all three.
        exact: bool = false, ANY;
        /// Width of the largest forms, as a share of the side.
        scale: f32 = 0.5, within(0.02, 4.0).slider(0.1, 1.5).logarithmic()
            .named(&[("small", 0.25), ("medium", 0.5), ("large", 0.9)]);
        /// Layers of ever finer noise.
        octaves: u32 = 5, within(1.0, 12.0);
        /// How much of its height each finer layer keeps.
        roughness: f32 = 0.45, within(0.1, 0.8);
        /// How many of the oldest strokes are part of the land that levels are measured on.
        datum_strokes: u32 = 0, within(0.0, Stroke::MOST as f64).hidden();
        /// Version of the generators.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

impl Basis {
    /// A survey keeps its true altitudes, however its base and height are set.
    pub fn exaggeration(&self, source: Option<&Source>) -> Exaggeration {
        match source.and_then(|source| source.altitudes) {
            Some(altitudes) => Exaggeration::between(altitudes, self.base, self.height),
            None => Exaggeration::NONE,
        }
    }
}

choice! {
    /// A form that spans the whole map.
    pub enum LandformShape {
        None = "none",
        Island = "island",
        Coast = "coast",
        Rift = "rift",
        Dome = "dome",
        Crater = "crater",
        Volcano = "volcano",
        Mesas = "mesas",
    }
}

parameters! {
    /// A large form laid over the noise, and a warp that bends both.
    pub struct Landform as "landform" {
        /// The form that spans the map.
        shape: LandformShape = LandformShape::None, ANY;
        /// How far the form rules over the noise.
        amount: f32 = 1.0, FRACTION;
        /// Width of the form, as a share of the side.
        width: f32 = 0.8, within(0.05, 2.0).slider(0.1, 1.2);
        /// How much of the noise shows on the form; low values leave plateaus and plains.
        noise: f32 = 0.7, FRACTION;
        /// Which way a coast faces or a rift runs, clockwise from north.
        direction: f32 = 0.0, BEARING;
        /// How far the land is bent sideways.
        warp: f32 = 0.0, FRACTION;
        /// How thickly impact craters of all sizes lie.
        craters: f32 = 0.0, FRACTION;
        /// Version of the landforms. The first lets a low island's seabed fall to any depth.
        algorithm: u32 = 2, versions_up_to(2);
    }
}

/// How far a block reaches below its lowest ground, as a share of its longer side.
pub const BLOCK_THICKNESS: f32 = 0.035;

choice! {
    /// What lies beyond a terrain's edge.
    pub enum Edge {
        /// Coarser land or seabed, out to the horizon.
        Horizon = "horizon",
        /// Nothing: the terrain stands as a block with clean sides.
        Block = "block",
    }
}

parameters! {
    /// What lies beyond the terrain's edge.
    pub struct Surround as "surround" {
        /// Carry the land on to the horizon, or cut it out as a block.
        edge: Edge = Edge::Horizon, ANY;
        /// Version of the surround.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

/// Imported land. Its stored values run from `low` to `high`, and are mapped onto
/// `terrain.base` to `terrain.base + terrain.height`; its longer side measures `terrain.size`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// The packed grid, voids filled.
    pub grid: AssetId,
    /// The file that it came from.
    pub name: String,
    pub columns: u32,
    pub rows: u32,
    /// Ground metres between samples along x and z, as read or assumed at import.
    pub cell: [f32; 2],
    pub low: f32,
    pub high: f32,
    /// The highest level that the file could store, if it held picture levels instead of lengths.
    pub full_scale: Option<u32>,
    /// The true altitudes of `low` and `high` where they are known, however the land is stretched.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub altitudes: Option<[f32; 2]>,
    /// Where on Earth the file said that it lies.
    pub georeference: Option<serde_json::Value>,
    /// Whom to credit for the heights. Exports carry it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<String>,
    /// The part of the file that it is: the first column and row, and how many of each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crop: Option<[u32; 4]>,
    /// Version of the resampling: 1 may overshoot the samples, and 2 stays between them.
    #[serde(default = "Source::first_algorithm", skip_serializing_if = "Source::is_first_algorithm")]
    pub algorithm: u32,
}

impl Source {
    /// The `algorithm` of a new import.
    pub const ALGORITHM: u32 = 2;

    fn first_algorithm() -> u32 {
        1
    }

    fn is_first_algorithm(algorithm: &u32) -> bool {
        *algorithm == 1
    }

    /// In metres along x and z, before `terrain.size` scales it.
    pub fn extent(&self) -> Vec2 {
        Vec2::from(self.cell) * (Vec2::new(self.columns as f32, self.rows as f32) - 1.0)
    }

    /// The `terrain.resolution` at which the samples are used as they are; any other resamples them.
    pub fn own_resolution(&self) -> u32 {
        self.columns.max(self.rows).clamp(RESOLUTIONS[0], RESOLUTIONS[1])
    }

    /// `[scale, offset]` such that a stored value `v` is `v * scale + offset` metres.
    pub fn metres_from_stored(&self, basis: &Basis) -> [f64; 2] {
        let relief = self.high - self.low;
        // An exact 1 lets samples that are already in metres through bit for bit.
        let is_unscaled = basis.height == relief || relief == 0.0;
        let scale = if is_unscaled { 1.0 } else { f64::from(basis.height) / f64::from(relief) };
        [scale, f64::from(basis.base) - f64::from(self.low) * scale]
    }
}
