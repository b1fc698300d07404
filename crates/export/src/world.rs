//! A finished scene, in its own metres.

use std::sync::Arc;

use burysu_formats::Georeference;
use burysu_scene::{Camera, Place};
use burysu_terrain::Heightfield;
use glam::{Quat, Vec3};

use crate::Shape;

/// It holds only what its [`crate::Order`] needs.
pub struct World {
    /// On the order's grid.
    pub field: Arc<Heightfield>,
    /// The altitudes of 16-bit levels 0 and 65535 in a heightmap.
    pub level_range: [f64; 2],
    pub georeference: Option<Georeference>,
    /// Packed [`burysu_terrain::Marks`] for each sample.
    pub marks: Vec<u32>,
    pub paint: Paint,
    /// A glTF leaves out a terrain that is hidden.
    pub shows_land: bool,
    /// The altitude of the sea.
    pub sea: Option<f32>,
    /// Those of one layer follow each other.
    pub stands: Vec<Stand>,
    /// The water and the objects.
    pub things: Vec<Thing>,
    pub camera: Camera,
    /// Towards the sun.
    pub sun: Vec3,
    pub warnings: Vec<String>,
}

/// The terrain's material from corner to corner, row by row from the north.
#[derive(Default)]
pub struct Paint {
    pub sides: [u32; 2],
    /// sRGB, and 255.
    pub colours: Vec<[u8; 4]>,
    /// The shares of [`Paint::LAYERS`], which sum to 255.
    pub weights: Vec<[u8; 4]>,
}

impl Paint {
    pub(crate) const LAYERS: [&str; 4] = ["rock", "soil", "cover", "cap"];
}

/// Many copies of one model, whose origin is where it meets the ground.
pub struct Stand {
    /// It names files, so it is ours and holds nothing that the user typed.
    pub name: String,
    /// The layer that it belongs to, as the user knows it.
    pub layer: String,
    /// Which of the world's layers that is.
    pub layer_number: usize,
    /// No two plants of the layer are nearer than this, seen from above.
    pub spacing: f32,
    pub footing: Footing,
    pub shape: Shape,
    pub plants: Vec<Plant>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    /// On the terrain, turned as it is.
    Ground,
    /// On the terrain, and then tilted to its slope.
    Slope,
    /// On an object, which is written as it is.
    Object,
}

#[derive(Clone, Copy, Debug)]
pub struct Plant {
    pub position: Vec3,
    pub turn: Quat,
    pub scale: f32,
}

pub struct Thing {
    pub name: String,
    pub place: Place,
    pub shape: Shape,
}
