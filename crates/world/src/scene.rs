//! Everything that stands on the land, as the renderers take it. Lengths are the scene's own metres.

use burysu_geometry::Model;
use burysu_scene::{Boolean, Finish, Lamp, Material, Season, Water};
use burysu_terrain::Heightfield;
use glam::{Affine3A, Quat, Vec3};

use crate::materials::list::LayerList;
use crate::shared::Shared;
use crate::terrain::Land;

/// The objects, the user's layers and the lamps.
#[derive(Clone, Default, PartialEq)]
pub struct RenderScene {
    pub instances: Vec<MeshInstance>,
    pub batches: Vec<InstanceBatch>,
    pub lamps: Vec<(Vec3, Lamp)>,
    /// Plant density as it was painted, from -1 to 1.
    pub density_mask: Option<Shared<Heightfield>>,
    /// The main terrain's.
    pub material_layers: LayerList,
}

impl RenderScene {
    /// Whether it has nothing to draw or to light with.
    pub fn is_empty(&self) -> bool {
        self.instances.is_empty() && self.batches.is_empty() && self.lamps.is_empty()
    }

    /// Of the objects, and then of the layers.
    pub fn models(&self) -> impl Iterator<Item = &Shared<Model>> {
        let single = self.instances.iter().map(|instance| &instance.model);
        single.chain(self.batches.iter().map(|batch| &batch.model))
    }
}

/// One object.
#[derive(Clone, PartialEq)]
pub struct MeshInstance {
    pub model: Shared<Model>,
    pub world_from_local: Affine3A,
    pub material: ObjectMaterial,
    pub boolean: Boolean,
}

/// What an object is made of.
#[derive(Clone, PartialEq)]
pub enum ObjectMaterial {
    Finish(Finish),
    Pool(Water),
    /// A secondary terrain.
    Land(Shared<Land>, Box<LandMaterial>),
}

/// What a secondary terrain is made of.
#[derive(Clone, PartialEq)]
pub struct LandMaterial {
    pub material: Material,
    /// Of the beds, in degrees.
    pub dip: f32,
    pub layers: LayerList,
    /// The scene's.
    pub season: Season,
}

/// Many copies of one model.
#[derive(Clone, PartialEq)]
pub struct InstanceBatch {
    pub model: Shared<Model>,
    pub placements: Shared<Vec<Placement>>,
    /// Whether they stand on the main terrain, and must follow it where it is drawn coarsely.
    pub is_on_land: bool,
}

/// One copy in a batch.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Placement {
    /// Of the model's origin.
    pub position: Vec3,
    pub scale: f32,
    /// The vector part of a unit quaternion whose scalar is not negative.
    pub turn: Vec3,
    /// From -1 to 1.
    pub hue: f32,
}

impl Placement {
    pub fn rotation(&self) -> Quat {
        Quat::from_vec4(self.turn.extend((1.0 - self.turn.length_squared()).max(0.0).sqrt()))
    }
}
