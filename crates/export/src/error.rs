//! Why an export cannot be made. A failed check is not an error, but a finding in the manifest.

use burysu_formats::FormatError;
use burysu_scene::{RESOLUTIONS, SceneError};

use crate::options::{LEAST_ERROR, LONGEST_SIDE, MOST_PLANTS, MOST_TILES};

/// `targets` is a list in words, such as "gltf, three and stl targets".
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    UnknownTarget(SceneError),
    #[error("this target cannot be written as {given}; end its name in .{}", known.join(", ."))]
    Extension { given: String, known: &'static [&'static str] },
    #[error("the size cannot be {size}; it takes 2 to {LONGEST_SIDE}, or 2 to {} for the {targets}", RESOLUTIONS[1])]
    Size { size: u32, targets: String },
    /// The target has no use for an option that was given.
    #[error("{option} only with the {targets}")]
    OptionNotTaken { option: &'static str, targets: String },
    #[error("there can be 1 to {MOST_TILES} tiles each way")]
    TileCount,
    #[error("{}x{} samples are too few for {}x{} tiles", samples[0], samples[1], tiles[0], tiles[1])]
    TooFewSamples { samples: [u32; 2], tiles: [u32; 2] },
    #[error("a shard is a share of the tiles, so it needs tiles")]
    ShardWithoutTiles,
    #[error("there is no shard {own} of {all}; they are counted from 1")]
    NoSuchShard { own: u32, all: u32 },
    #[error("the greatest error cannot be {0}; it takes {LEAST_ERROR} m or more")]
    MaxError(f32),
    #[error("an export holds up to {MOST_PLANTS} plants, not {0}")]
    TooManyPlants(u32),
    #[error(
        "this target is made from the main terrain, and the scene shows none. The {targets} write what it does \
         show; 'show #1' brings back a terrain that you hid"
    )]
    NoTerrain { targets: String },
    #[error("everything in the scene is hidden, so there is nothing to write")]
    NothingShown,
    #[error(
        "an error of {max_error} m takes {triangles} triangles, and the limit is {limit}; allow more, or choose a \
         smaller size"
    )]
    TooManyTriangles { max_error: f64, triangles: usize, limit: usize },
    #[error("the glTF would be over {} MiB; allow more error or fewer plants", limit >> 20)]
    TooLarge { limit: usize },
    #[error("the terrain cannot be simplified: {0}")]
    Simplification(String),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error("the plants cannot be seated: {0}")]
    Seating(#[from] burysu_scatter::Error),
}
