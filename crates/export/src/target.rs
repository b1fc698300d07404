//! All that the rest of burysu knows of a target. The command line, the page's dialog, the checks on options and the
//! manual's table all follow from it.

use burysu_scene::RESOLUTIONS;
use burysu_terrain::Grid;
use serde::Serialize;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::options::{ExportOptions, LONGEST_SIDE};
use crate::saved::SavedExport;
use crate::scene::ExportScene;
use crate::tiles::layout::Tile;

/// A program or a format to export to.
#[derive(Serialize)]
pub struct Target {
    /// Its word on the command line and in the manifest.
    pub name: &'static str,
    /// Its label in the page.
    pub title: &'static str,
    /// The name of a Lucide icon.
    pub icon: &'static str,
    /// What it writes, in a sentence or two.
    pub about: &'static str,
    /// What the user does with the files, in a few sentences.
    pub next: &'static str,
    /// Those that its file may have, the usual one first. Empty if it fills a folder.
    pub extensions: &'static [&'static str],
    /// What the page puts between the scene's name and the extension.
    pub suffix: &'static str,
    #[serde(skip)]
    pub sides: Sides,
    /// How many wild plants it holds unless the user says. `None` if it holds only the terrain.
    pub plants: Option<u32>,
    /// Whether it refuses a scene whose main terrain is hidden.
    pub needs_terrain: bool,
    pub takes_maps: bool,
    /// `None` unless it can be written in tiles.
    #[serde(skip)]
    pub(crate) tiling: Option<Tiling>,
    pub takes_no_instancing: bool,
    pub prints: Prints,
    /// The least and the most metres between samples that its engine's terrain takes.
    pub spacing: Option<[f32; 2]>,
    #[serde(skip)]
    pub(crate) ground: GroundDetail,
    /// Whether it needs the material at each sample, whatever the size of the textures.
    #[serde(skip)]
    pub(crate) needs_sampled_material: bool,
    /// The usual columns and rows of the material maps that it needs with a grid of heights, if it needs any.
    #[serde(skip)]
    pub(crate) material_sides: fn(Grid, &ExportOptions) -> Option<[u32; 2]>,
    /// Adds its files to the bundle, reads them back, and adds the checks.
    #[serde(skip)]
    pub(crate) write: fn(ExportScene, &ExportOptions, &mut Bundle) -> Result<(), ExportError>,
    /// Reads an earlier export's files, and adds what checks they allow.
    #[serde(skip)]
    pub(crate) audit: fn(&SavedExport, &mut Bundle) -> Result<(), ExportError>,
}

/// What a target needs for tiles, besides writing each as it would any scene.
pub(crate) struct Tiling {
    /// What the manifest of the whole lists for a tile.
    pub files: fn(&ExportScene, &ExportOptions, &Tile) -> Vec<String>,
    /// Adds what belongs to no one tile, given the whole scene.
    pub write_whole: fn(ExportScene, &ExportOptions, &[Tile], &mut Bundle) -> Result<(), ExportError>,
}

/// When a target writes a print, in millimetres.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Prints {
    Never,
    /// If any of a print's options is given. Otherwise it writes the bare land, in metres.
    OnRequest,
    Always,
}

/// How a target shows the ground from near by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GroundDetail {
    Bare,
    /// Its material mixes the tiles.
    Tiled,
    /// Likewise, and it grows grass.
    Grassy,
    /// Its materials cannot mix pictures, so the ground in front of the camera gets one of its own.
    Baked,
}

/// The grids of heights that a target takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Sides {
    Any,
    /// Any that the terrain itself may have. It is then simplified to a mesh, so `max_error` applies.
    Mesh,
    /// A square with one of these sides, whose cells stretch to fit the land.
    Square(&'static [u32]),
    /// Square cells, with one of these numbers of samples along the longer side.
    Longer(&'static [u32]),
}

impl Target {
    /// Whether it writes a folder, and not a file with others beside it.
    pub fn is_folder(&self) -> bool {
        self.extensions.is_empty()
    }

    pub fn is_mesh(&self) -> bool {
        self.sides == Sides::Mesh
    }

    /// Whether it holds plants and objects.
    pub fn is_scene(&self) -> bool {
        self.plants.is_some()
    }

    pub fn takes_tiles(&self) -> bool {
        self.tiling.is_some()
    }

    pub fn takes_print_options(&self) -> bool {
        self.prints != Prints::Never
    }

    /// Whether it has any maps.
    pub fn takes_texture_size(&self) -> bool {
        self.is_scene() || self.takes_maps
    }

    /// The largest size that may be asked for in one piece. A target with listed sides takes the nearest of them.
    pub fn largest_size(&self) -> u32 {
        if self.is_mesh() { RESOLUTIONS[1] } else { LONGEST_SIDE }
    }

    /// Empty if it takes any.
    pub fn listed_sides(&self) -> &'static [u32] {
        match self.sides {
            Sides::Square(sides) | Sides::Longer(sides) => sides,
            Sides::Any | Sides::Mesh => &[],
        }
    }
}
