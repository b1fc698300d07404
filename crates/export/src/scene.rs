//! A finished scene, in its own metres.

use std::sync::Arc;

use burysu_formats::Georeference;
use burysu_scene::Camera;
use burysu_terrain::{Earthworks, FineGround, Heightfield, Roughness, Waters};
use glam::{Vec2, Vec3};

use crate::look::Look;
use crate::plants::batch::PlantBatch;
use crate::shape::MeshObject;
use crate::tiles::layout::TilePlacement;

/// It holds only what its [`crate::ExportPlan`] needs.
pub struct ExportScene {
    /// On the plan's grid.
    pub field: Arc<Heightfield>,
    /// The land at its own resolution, with its cuts and roughness: the ground on which the user put the objects.
    pub original: Arc<Heightfield>,
    pub cuts: (Arc<Earthworks>, Arc<Waters>),
    pub roughness: Roughness,
    /// The altitudes of 16-bit levels 0 and 65535 in a heightmap.
    pub level_range: [f64; 2],
    pub georeference: Option<Georeference>,
    /// Whom to credit for the land.
    pub credit: Option<String>,
    /// Packed [`burysu_terrain::TerrainMaps`] for each sample.
    pub terrain_maps: Vec<u32>,
    /// At the size of the textures.
    pub material: Arc<MaterialMaps>,
    /// With a pixel for each sample of `field`, for an engine that needs that. It may be the same.
    pub sampled_material: Arc<MaterialMaps>,
    pub look: Look,
    /// A glTF leaves out a terrain that is hidden, and the other targets refuse it.
    pub shows_land: bool,
    /// The rivers and lakes of `field`.
    pub waters: Arc<Waters>,
    /// The altitude of the sea.
    pub sea: Option<f32>,
    /// Those of one layer follow each other.
    pub batches: Vec<PlantBatch>,
    /// The sea and the objects.
    pub objects: Vec<MeshObject>,
    pub tracks: Vec<Track>,
    /// Words for what the scene shows and a solid for a printer was not given, such as "the wild plants".
    pub left_out: Vec<String>,
    /// How much Y a true metre of altitude takes.
    pub exaggeration: f64,
    pub camera: Camera,
    pub warnings: Vec<String>,
    /// If its tiles have more samples than `field`, whose rivers are then not cut into it.
    pub subdivided: Option<Subdivided>,
    /// If it is one tile of an export.
    pub placement: Option<TilePlacement>,
}

/// What subdividing needs besides the land.
pub struct Subdivided {
    /// The pads and roads of the scene's `field`.
    pub earthworks: Arc<Earthworks>,
    /// For the detail that is added. Without one the land is only made smooth.
    pub seed: Option<u32>,
}

impl ExportScene {
    /// Where one of its places lies in the whole scene, by which `original`, `cuts` and `waters` go.
    pub(crate) fn in_whole(&self, place: Vec2) -> Vec2 {
        self.placement.as_ref().map_or(place, |placement| (place.as_dvec2() + placement.centre()).as_vec2())
    }

    /// The same for a sample of `field`, to the bit in every tile that has it.
    pub(crate) fn sample_in_whole(&self, column: u32, row: u32) -> Vec2 {
        let Some(TilePlacement { tile, whole, .. }) = &self.placement else {
            return self.field.grid.position(column, row);
        };
        whole.position(tile.window().first.x + column, tile.window().first.y + row)
    }

    /// The ground on which the user put the objects.
    pub(crate) fn seen_ground(&self) -> FineGround<'_> {
        FineGround::new(&self.original, self.roughness).with(&self.cuts.0, &self.cuts.1)
    }
}

/// A line that is laid on the land.
pub struct Track {
    /// The user's.
    pub name: String,
    /// The scene's X and Z.
    pub points: Vec<Vec2>,
    /// sRGB.
    pub colour: [u8; 3],
}

/// The terrain's material from corner to corner, row by row from the north.
#[derive(Default)]
pub struct MaterialMaps {
    pub sides: [u32; 2],
    /// sRGB, and 255.
    pub colours: Vec<[u8; 4]>,
    /// The layers' shares, four to a map, which sum to 255 over all the maps. The first has the four named layers.
    pub weights: Vec<Vec<[u8; 4]>>,
    /// The shares that forest floor, sand, snow and gravel take from the layers. Empty if nothing needs them.
    pub details: Vec<[u8; 4]>,
    /// The true ground's normal east and north, the share of the sky that it sees, and how far it is clear of roads
    /// and water: 128 at their edge, and 16 more for each metre. Likewise.
    pub relief: Vec<[u8; 4]>,
    /// What the user calls the layers that follow the named ones.
    pub custom_layers: Vec<String>,
}

impl MaterialMaps {
    const NAMED_LAYERS: [&str; 4] = ["rock", "soil", "cover", "cap"];

    /// Each layer's name in files, which holds nothing that the user typed, and its title.
    pub fn layers(&self) -> impl Iterator<Item = (String, &str)> {
        let named = Self::NAMED_LAYERS.into_iter().map(|name| (name.to_owned(), name));
        let custom = (1..).zip(&self.custom_layers);
        named.chain(custom.map(|(number, title)| (format!("custom{number}"), title.as_str())))
    }

    /// Of one of the pixels of `relief`.
    pub(crate) fn normal(&self, pixel: usize) -> Vec3 {
        let [east, north] = [0, 1].map(|axis| f32::from(self.relief[pixel][axis]) / 127.5 - 1.0);
        Vec3::new(east, (1.0 - east * east - north * north).max(0.0).sqrt(), -north).normalize()
    }

    pub(crate) fn samples(&self) -> usize {
        self.weights.first().map_or(0, Vec::len)
    }

    /// Every layer's share of one sample.
    pub(crate) fn shares(&self, sample: usize) -> impl Iterator<Item = u8> {
        self.weights.iter().flat_map(move |map| map[sample])
    }
}
