//! What an export takes from the GPU: the whole terrain's plants, and the plants' models.

use burysu_geometry::{Mesh, Vertex};
use glam::{Vec2, Vec3};

use super::meshes::Models;

/// As in `models.wgsl`.
const BARK: Vec3 = Vec3::new(0.11, 0.085, 0.065);
/// How far a trunk reaches below its origin, in heights of the tree, so that no slope shows daylight under it.
const ROOT: f32 = 0.06;

/// A plant or a rock, as `gather.wgsl` lists it.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct PlantInstance {
    pub anchor: Vec3,
    pub height: f32,
    pub colour: Vec3,
    /// From 0 to 1.
    luck: f32,
    /// An index into [`PlantInstance::SPECIES`].
    pub species: u32,
    spare: u32,
    padding: Vec2,
}

impl PlantInstance {
    pub const SPECIES: [&str; 5] = ["conifer", "broadleaf", "palm", "shrub", "rock"];
    /// How many each species has.
    pub const SHAPES: usize = 3;

    /// The one that the viewport draws.
    pub fn shape(&self) -> usize {
        let luck = (self.luck * 7.0).fract();
        usize::from(luck > 0.5) + usize::from(luck > 0.78)
    }

    /// Its turn about +Y, in radians.
    pub fn yaw(&self) -> f32 {
        (1.0 - self.luck * 2.0) * std::f32::consts::PI
    }
}

/// The trees, the shrubs or the rocks of the whole terrain.
pub struct Growth {
    pub name: &'static str,
    /// No two anchors are nearer than this, seen from above.
    pub spacing: f32,
    /// The share of the places that were looked at, which is under 1 on very wide land.
    pub share: f32,
    /// From north to south.
    pub plants: Vec<PlantInstance>,
}

/// One shape of a species, a unit tall, with its origin on the ground. Level 0 is the finest.
pub fn plant_mesh(species: usize, shape: usize, level: usize, colour: Vec3) -> Mesh {
    let mut mesh = Models::new().mesh(species, shape, level);
    for vertex in &mut mesh.vertices {
        let (openness, is_bark) = ((f32::from(vertex.colour[0]) / 255.0).powi(2), vertex.colour[2] > 0);
        let root = if is_bark && vertex.position.y == 0.0 { ROOT } else { 0.0 };
        let albedo = if is_bark { BARK } else { colour } * openness;
        *vertex = Vertex::new(vertex.position - Vec3::Y * root, vertex.normal, albedo);
    }
    mesh
}
