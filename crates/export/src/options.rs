//! What the user asks for, and the sizes that follow from it.

use burysu_scene::{RESOLUTIONS, quoted};
use burysu_terrain::Grid;
use serde::{Deserialize, Serialize};

use crate::ExportError;

const LONGEST_SIDE: u32 = 8193;
const MOST_TILES: u32 = 64;
const MOST_PLANTS: u32 = 5_000_000;
/// Of the picture that a glTF's terrain wears.
const TEXTURE_SIDE: u32 = 2048;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    #[default]
    Heightmap,
    Gltf,
    Three,
    Unreal,
    Unity,
    Godot,
    Stl,
}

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
}

impl Map {
    pub const ALL: [Self; 6] =
        [Self::Normal, Self::Layers, Self::Flow, Self::Sediment, Self::Occlusion, Self::Colour];

    pub fn word(self) -> &'static str {
        ["normal", "layers", "flow", "sediment", "occlusion", "colour"][self as usize]
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ExportOptions {
    pub target: Target,
    /// Of the main file, without a folder. Its extension picks the format. Targets that fill a folder ignore it.
    pub name: String,
    /// Samples along the longer side.
    pub size: Option<u32>,
    pub maps: Vec<Map>,
    /// How many across and down.
    pub tiles: Option<[u32; 2]>,
    /// Which share of the tiles to write, counted from 1, and of how many.
    pub shard: Option<[u32; 2]>,
    /// How many metres a simplified terrain may stray from the samples.
    pub max_error: Option<f32>,
    /// The most wild plants and rocks.
    pub plants: Option<u32>,
    /// A glTF node for each plant, in place of `EXT_mesh_gpu_instancing`.
    pub no_instancing: bool,
}

impl Target {
    /// Whether it writes a folder, and not a file with others beside it.
    pub fn is_folder(self) -> bool {
        self.extensions().is_empty()
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Heightmap => &["png", "r16", "r32", "exr", "tif", "tiff"],
            Self::Gltf => &["glb", "gltf"],
            Self::Stl => &["stl"],
            Self::Three | Self::Unreal | Self::Unity | Self::Godot => &[],
        }
    }

    /// The only sides that an engine takes.
    fn legal_sides(self) -> &'static [u32] {
        match self {
            Self::Unreal => &[127, 253, 505, 1009, 2017, 4033, 8129],
            Self::Unity => &[33, 65, 129, 257, 513, 1025, 2049, 4097],
            Self::Godot => &[128, 256, 512, 1024, 2048, 4096, 8192],
            _ => &[],
        }
    }

    fn is_mesh(self) -> bool {
        matches!(self, Self::Gltf | Self::Three | Self::Stl)
    }

    /// Whether it holds plants and objects.
    pub fn is_scene(self) -> bool {
        !matches!(self, Self::Heightmap | Self::Stl)
    }
}

impl ExportOptions {
    /// Finds whatever is wrong before any slow work begins.
    pub fn check(&self) -> Result<(), ExportError> {
        let (target, is_heightmap) = (self.target, self.target == Target::Heightmap);
        let longest = if target.is_mesh() { RESOLUTIONS[1] } else { LONGEST_SIDE };
        let fault = match self {
            _ if !target.is_folder() && !target.extensions().contains(&self.extension().as_str()) => format!(
                "this target cannot be written as {}; end its name in .{}",
                quoted(&self.extension()),
                target.extensions().join(", .")
            ),
            Self { size: Some(size), .. } if !(2..=longest).contains(size) => format!(
                "the size cannot be {size}; it takes 2 to {LONGEST_SIDE}, or 2 to {} for gltf, three and stl",
                RESOLUTIONS[1]
            ),
            _ if !is_heightmap && (self.tiles.is_some() || !self.maps.is_empty()) => {
                "tiles and maps go only with the heightmap target".to_owned()
            }
            Self { tiles: Some(tiles), .. }
                if tiles.iter().any(|count| !(1..=MOST_TILES).contains(count)) =>
            {
                format!("there can be 1 to {MOST_TILES} tiles each way")
            }
            Self { shard: Some(_), tiles: None, .. } => {
                "a shard is a share of the tiles, so it needs tiles".to_owned()
            }
            Self { shard: Some([own, all]), .. } if !(1..=*all).contains(own) => {
                format!("there is no shard {own} of {all}; they are counted from 1")
            }
            Self { max_error: Some(_), .. } if !target.is_mesh() => {
                "the greatest error goes only with the gltf, three and stl targets".to_owned()
            }
            Self { max_error: Some(metres), .. } if !(0.001..=1e6).contains(metres) => {
                format!("the greatest error cannot be {metres}; it takes 0.001 m or more")
            }
            Self { plants: Some(_), .. } if !target.is_scene() => "this target holds no plants".to_owned(),
            Self { plants: Some(count), .. } if *count > MOST_PLANTS => {
                format!("an export holds up to {MOST_PLANTS} plants, not {count}")
            }
            Self { no_instancing: true, .. } if target != Target::Gltf => {
                "instancing can be turned off only for the gltf target".to_owned()
            }
            _ => return Ok(()),
        };
        Err(ExportError::Order(fault))
    }

    /// Only a glTF can do without the main terrain.
    pub fn check_land(&self, is_shown: bool) -> Result<(), ExportError> {
        if is_shown || matches!(self.target, Target::Gltf | Target::Three) {
            return Ok(());
        }
        let fault = "this target is made from the main terrain, and the scene shows none. The gltf and three \
            targets write what it does show; 'show #1' brings back a terrain that you hid";
        Err(ExportError::Order(fault.to_owned()))
    }

    /// The samples at the size that was asked for. Every engine starts from these, and so gets the same land.
    pub fn asked_grid(&self, own: Grid) -> Grid {
        let longer = own.columns.max(own.rows);
        match self.size.filter(|&size| size != longer) {
            Some(size) => own.with_resolution(if self.target == Target::Unity {
                size.min(RESOLUTIONS[1])
            } else {
                size
            }),
            None => own,
        }
    }

    /// The samples to write, over the same ground as the terrain's `own`.
    pub fn grid(&self, own: Grid) -> Grid {
        let longer = own.columns.max(own.rows);
        let wanted = self.size.unwrap_or(longer);
        match self.target.legal_sides().iter().min_by_key(|side| (side.abs_diff(wanted), u32::MAX - **side)) {
            // Terrain3D has one spacing for both axes.
            Some(&side) if self.target == Target::Godot => {
                let cells =
                    (own.extent() / own.extent().max_element() * (side - 1) as f32).round().as_uvec2();
                own.with_samples(cells.x.max(1) + 1, cells.y.max(1) + 1)
            }
            Some(&side) => own.with_samples(side, side),
            None if wanted == longer => own,
            None => own.with_resolution(wanted),
        }
    }

    /// The columns and rows of [`crate::MaterialMaps`] that go with that grid, if any is needed.
    pub fn material_sides(&self, grid: Grid) -> Option<[u32; 2]> {
        match self.target {
            Target::Heightmap => self.has_any(&[Map::Layers, Map::Colour]).then(|| grid.sides()),
            Target::Gltf | Target::Three => {
                Some(grid.with_resolution((grid.columns.max(grid.rows) * 2).clamp(256, TEXTURE_SIDE)).sides())
            }
            Target::Unity => Some(grid.sides().map(|side| side - 1)),
            Target::Unreal | Target::Godot => Some(grid.sides()),
            Target::Stl => None,
        }
    }

    pub fn is_geotiff(&self) -> bool {
        self.target == Target::Heightmap && self.extension().starts_with("tif")
    }

    pub fn needs_terrain_maps(&self) -> bool {
        self.has_any(&[Map::Flow, Map::Sediment, Map::Occlusion])
    }

    pub fn most_plants(&self) -> usize {
        let usual = match self.target {
            _ if self.no_instancing => 20_000,
            Target::Gltf | Target::Three => 200_000,
            _ => 1_000_000,
        };
        self.plants.unwrap_or(usual) as usize
    }

    /// The plants' level of detail, where 0 is the finest. An engine makes coarser ones itself; a viewer does not.
    pub fn plant_level(&self) -> usize {
        self.target.is_mesh().into()
    }

    pub(crate) fn size_warning(&self, grid: Grid) -> Option<String> {
        let side = grid.columns.max(grid.rows);
        let asked = self.size.filter(|&asked| asked != side)?;
        Some(format!("the engine takes no side of {asked}, so the nearest that it takes, {side}, was used"))
    }

    pub(crate) fn extension(&self) -> String {
        self.name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
    }

    fn has_any(&self, maps: &[Map]) -> bool {
        maps.iter().any(|map| self.maps.contains(map))
    }
}
