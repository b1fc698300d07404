//! The document made solid on the GPU.
//!
//! A [`World`] holds the land's textures, the sky's tables and the objects. The rasteriser, the tracer and the
//! exporter all read one, through the bind group in [`frame`] and the WGSL of [`shading`] and [`lighting`], which
//! is why they agree on the ground, its colours and what grows on it.

pub mod bake;
mod budget;
pub mod csg;
mod error;
pub mod frame;
mod gpu_scene;
pub mod land;
pub mod lighting;
mod materials;
mod obstacles;
mod picture_stack;
pub mod plants;
mod scene;
pub mod shading;
mod shared;
pub mod sky;
pub mod surfaces;
mod swatches;
mod terrain;
pub mod view;
mod view_meter;
pub mod water;
mod world;

pub use budget::Budget;
pub use csg::{CsgFace, CsgGroups};
pub use error::WorldError;
pub use gpu_scene::GpuScene;
pub use materials::list::{LayerList, MaskWeights};
pub use obstacles::Obstacles;
pub use picture_stack::{PictureStack, Slot};
pub use scene::{InstanceBatch, LandMaterial, MeshInstance, ObjectMaterial, Placement, RenderScene};
pub use shared::Shared;
pub use terrain::{Land, LandBuilder, LandError, LandRing, Quality};
pub use view::{View, standing_camera};
pub use world::{UpdateOptions, World};
