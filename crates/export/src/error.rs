//! Why an export cannot be made. A failed check is not an error, but a finding in the manifest.

use burysu_formats::FormatError;
use burysu_scene::{RESOLUTIONS, SceneError};

use crate::options::{LEAST_ERROR, LONGEST_SIDE, LONGEST_TILED_SIDE, MOST_PLANTS, MOST_TILES, TEXTURE_SIZES};
use crate::print::options::PrintError;

/// `targets` is a list in words, such as "gltf, three and stl targets".
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    UnknownTarget(SceneError),
    #[error("this target cannot be written as {given}; end its name in .{}", known.join(", ."))]
    Extension { given: String, known: &'static [&'static str] },
    #[error("the size cannot be {size}; it takes 2 to {LONGEST_SIDE}, or to {LONGEST_TILED_SIDE} in tiles, or 2 to {} for the {targets}", RESOLUTIONS[1])]
    Size { size: u32, targets: String },
    #[error("the texture size cannot be {0}; it takes {least} to {most}", least = TEXTURE_SIZES[0], most = TEXTURE_SIZES[1])]
    TextureSize(u32),
    #[error("a texture size is for a heightmap's maps, and none was asked for")]
    TextureSizeWithoutMaps,
    #[error(
        "maps of {0} pixels cannot be cut where the tiles are; leave the texture size out{advice}",
        advice = .1.map(|size| format!(", or make it {size}")).unwrap_or_default()
    )]
    UnevenTextureTiles(u32, Option<u32>),
    /// The target has no use for an option that was given.
    #[error("{option} only with the {targets}")]
    OptionNotTaken { option: &'static str, targets: String },
    #[error("there can be 1 to {MOST_TILES} tiles each way")]
    TileCount,
    #[error("{}x{} samples are too few for {}x{} tiles", samples[0], samples[1], tiles[0], tiles[1])]
    TooFewSamples { samples: [u32; 2], tiles: [u32; 2] },
    #[error("at this size a tile has up to {} samples a side; ask for {}x{} tiles or more", RESOLUTIONS[1], .0[0], .0[1])]
    TooFewTiles([u32; 2]),
    #[error("a backdrop goes only round land that is in one piece, and not with tiles")]
    BackdropWithTiles,
    #[error("a shard is a share of the tiles, so it needs tiles")]
    ShardWithoutTiles,
    #[error("there is no shard {own} of {all}; they are counted from 1")]
    NoSuchShard { own: u32, all: u32 },
    #[error("the greatest error cannot be {0}; it takes {LEAST_ERROR} m or more")]
    MaxError(f32),
    #[error("an export holds up to {MOST_PLANTS} plants, not {0}")]
    TooManyPlants(u32),
    #[error(
        "without instancing a glTF holds up to {most} plants, not {count}; ask for fewer, or allow instancing"
    )]
    TooManyNodes { count: u32, most: u32 },
    #[error(
        "this target is made from the main terrain, and the scene shows none. The {targets} write what it does \
         show; 'show #1' brings back a terrain that you hid"
    )]
    NoTerrain { targets: String },
    #[error("everything in the scene is hidden, so there is nothing to write")]
    NothingShown,
    #[error(
        "an error of {max_error} m takes {triangles} triangles, and the limit is {limit}; allow more error, or choose a \
         size of {} or less",
        (limit / 2).isqrt() + 1
    )]
    TooManyTriangles { max_error: f64, triangles: usize, limit: usize },
    #[error(
        "the file would be over {} MiB; a size of 1025 with a texture size of 2048 and 200000 plants would do, \
         unless the objects alone are too large",
        limit >> 20
    )]
    TooLarge { limit: usize },
    #[error("it is not the manifest of an export: {0}")]
    NotAManifest(String),
    #[error("{name} cannot be read: {cause}")]
    Unreadable { name: String, cause: String },
    #[error(transparent)]
    Print(#[from] PrintError),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error("the plants cannot be seated: {0}")]
    Seating(#[from] burysu_scatter::Error),
}
