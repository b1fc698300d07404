//! A finished scene, in its own metres.

use std::rc::Rc;
use std::sync::Arc;

use burysu_formats::Georeference;
use burysu_scatter::Contract;
use burysu_scene::{Camera, ObjectId, Place};
use burysu_terrain::{Earthworks, Heightfield, Roughness, Waters};
use glam::{Quat, Vec3};

use crate::shape::ExportMesh;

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
    /// Packed [`burysu_terrain::TerrainMaps`] for each sample.
    pub terrain_maps: Vec<u32>,
    pub material: MaterialMaps,
    /// A glTF leaves out a terrain that is hidden, and the other targets refuse it.
    pub shows_land: bool,
    /// The rivers and lakes of `field`.
    pub waters: Arc<Waters>,
    /// The altitude of the sea.
    pub sea: Option<f32>,
    /// Those of one layer follow each other.
    pub batches: Vec<PlantBatch>,
    /// The water and the objects.
    pub objects: Vec<MeshObject>,
    pub camera: Camera,
    /// Towards the sun.
    pub sun: Vec3,
    pub warnings: Vec<String>,
}

/// The terrain's material from corner to corner, row by row from the north.
#[derive(Default)]
pub struct MaterialMaps {
    pub sides: [u32; 2],
    /// sRGB, and 255.
    pub colours: Vec<[u8; 4]>,
    /// The layers' shares, four to a map, which sum to 255 over all the maps. The first has the four named layers.
    pub weights: Vec<Vec<[u8; 4]>>,
    /// What the user calls the layers that follow those.
    pub custom_layers: Vec<String>,
}

impl MaterialMaps {
    const NAMED_LAYERS: [&str; 4] = ["rock", "soil", "cover", "cap"];

    /// Each layer's name in files, which holds nothing that the user typed, and its title.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (String, &str)> {
        let named = Self::NAMED_LAYERS.into_iter().map(|name| (name.to_owned(), name));
        let custom = (1..).zip(&self.custom_layers);
        named.chain(custom.map(|(number, title)| (format!("custom{number}"), title.as_str())))
    }

    pub(crate) fn samples(&self) -> usize {
        self.weights.first().map_or(0, Vec::len)
    }

    /// Every layer's share of one sample.
    pub(crate) fn shares(&self, sample: usize) -> impl Iterator<Item = u8> {
        self.weights.iter().flat_map(move |map| map[sample])
    }
}

/// Many copies of one model, whose origin is where it meets the ground.
pub struct PlantBatch {
    /// It names files, so it is ours and holds nothing that the user typed.
    pub name: String,
    /// The layer that it belongs to, as the user knows it.
    pub layer: String,
    /// Which of the scene's layers that is.
    pub layer_number: usize,
    /// The layer's spacing, slope limit, altitudes and cleared ground.
    pub rules: Rc<Contract>,
    pub footing: Footing,
    pub shape: ExportMesh,
    pub plants: Vec<Plant>,
}

impl PlantBatch {
    pub(crate) fn is_on_land(&self) -> bool {
        !matches!(self.footing, Footing::Object(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    /// On the terrain, turned as it is.
    Upright,
    /// On the terrain, and then tilted to its slope across as many metres as the plant's scale.
    Slope,
    /// On the terrain, and then tilted to the triangle under it.
    Normal,
    /// On an object, which it follows up or down.
    Object(Support),
}

#[derive(Clone, Copy, Debug)]
pub struct Plant {
    pub position: Vec3,
    pub turn: Quat,
    pub scale: f32,
}

pub struct MeshObject {
    pub name: String,
    pub place: Place,
    pub shape: ExportMesh,
    pub support: Support,
}

/// What an object rests on the ground as. Those with the same support move together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// It keeps its altitude, as water does.
    None,
    Object(ObjectId),
    /// A further terrain, whose rim is at its own height of 0.
    Terrain(ObjectId),
    /// A boolean group, by its number.
    Group(u32),
}
