//! Writes a finished scene for other programs, reads it back and checks it. No GPU, no I/O.
//!
//! [`ExportOptions`] are what the user asks for. An [`ExportPlan`] checks them against their [`Target`], and says what
//! to build. The engine builds that as an [`ExportScene`], which the plan writes as a [`Bundle`] of files.

mod bundle;
mod error;
mod game_engine;
mod gltf_mesh;
mod gltf_scene;
mod grounding;
mod heights;
mod maps;
mod options;
mod plan;
mod plants;
mod scene;
mod shape;
mod target;
mod targets;
mod tin;
mod water;

pub use bundle::{Bundle, Check, Manifest};
pub use error::ExportError;
pub use options::{ExportOptions, MOST_PLANTS, Map};
pub use plan::ExportPlan;
pub use scene::{ExportScene, Footing, MaterialMaps, MeshObject, Plant, PlantBatch, Support};
pub use shape::{EncodedImage, ExportMesh, PbrMaterial};
pub use target::{Sides, Target};
pub use targets::TARGETS;
pub use water::water_objects;
