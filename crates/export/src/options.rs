//! What the user asks for.

use std::borrow::Cow;

use serde::Deserialize;

use crate::print::options::PrintOptions;

pub(crate) const LONGEST_SIDE: u32 = 8193;
/// Of all the tiles together.
pub(crate) const LONGEST_TILED_SIDE: u32 = 32_769;
pub(crate) const MOST_TILES: u32 = 64;
pub(crate) const MOST_PLANTS: u32 = 5_000_000;
/// The least and the most pixels along a texture. Every engine and browser takes the second.
pub(crate) const TEXTURE_SIZES: [u32; 2] = [16, 8192];
/// In metres. Float32 holds no finer heights on a mountain.
pub(crate) const LEAST_ERROR: f32 = 0.001;

/// A picture that can go with a heightmap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Map {
    Normal,
    Layers,
    Flow,
    Sediment,
    Occlusion,
    Colour,
    /// The flow map of rivers and lakes.
    Current,
}

impl Map {
    pub const ALL: [Self; 7] = [
        Self::Normal,
        Self::Layers,
        Self::Flow,
        Self::Sediment,
        Self::Occlusion,
        Self::Colour,
        Self::Current,
    ];

    pub fn word(self) -> &'static str {
        ["normal", "layers", "flow", "sediment", "occlusion", "colour", "current"][self as usize]
    }
}

/// How fine the wild plants' models are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlantDetail {
    Low,
    #[default]
    Medium,
    High,
}

impl PlantDetail {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub fn word(self) -> &'static str {
        ["low", "medium", "high"][self as usize]
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ExportOptions {
    /// The name of one of [`crate::TARGETS`].
    pub target: String,
    /// Of the main file, whose extension picks the format, or of the folder. It has no path.
    pub name: String,
    /// Samples along the longer side.
    pub size: Option<u32>,
    /// Pixels along the longer side of the maps.
    pub texture_size: Option<u32>,
    pub maps: Vec<Map>,
    /// How many across and down.
    pub tiles: Option<[u32; 2]>,
    /// Which share of the tiles to write, counted from 1, and of how many.
    pub shard: Option<[u32; 2]>,
    /// How many metres a simplified terrain may stray from the samples.
    pub max_error: Option<f32>,
    /// The most wild plants and rocks.
    pub plants: Option<u32>,
    pub plant_detail: Option<PlantDetail>,
    /// The land round the terrain too, as a coarse mesh.
    pub backdrop: bool,
    /// A glTF node for each plant, in place of `EXT_mesh_gpu_instancing`.
    pub no_instancing: bool,
    pub print: PrintOptions,
    /// The library for the `three` target's page. Without it, the page loads that from the web.
    #[serde(skip)]
    pub three_js: Option<Cow<'static, [u8]>>,
}

impl ExportOptions {
    /// Of `name`, in lower case.
    pub(crate) fn extension(&self) -> String {
        self.name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
    }

    /// How the names begin of the files that go beside a single one.
    pub(crate) fn prefix(&self) -> String {
        format!("{}_", self.name.rsplit_once('.').unwrap_or_default().0)
    }

    pub(crate) fn has_any(&self, maps: &[Map]) -> bool {
        maps.iter().any(|map| self.maps.contains(map))
    }
}
