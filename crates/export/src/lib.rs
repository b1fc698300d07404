//! Writes a finished scene for other programs, reads it back and checks it. No GPU, no I/O.
//!
//! [`ExportOptions`] are what the user asks for. An [`ExportPlan`] checks them against their [`Target`], and says what
//! to build. The engine builds that as an [`ExportScene`], which the plan writes as a [`Bundle`] of files.
//! A [`TileWriter`] does the same a few tiles at a time. [`audit_export`] checks such files again, without the scene.

mod audit;
mod bundle;
mod error;
mod game_engine;
mod gltf;
mod greedy_insertion;
mod grounding;
mod heights;
mod look;
mod maps;
mod mesh_scene;
mod options;
mod picture;
mod plan;
mod plants;
mod print;
mod saved;
mod scene;
mod scenery;
mod shape;
mod target;
mod targets;
mod tiles;
mod tin;

pub use audit::{Audit, audit_export};
pub use bundle::{Bundle, Check, Manifest};
pub use error::ExportError;
pub use look::{
    CloseUp, GroundCover, GroundTile, Lighting, Look, PointLight, Road, SurfacePictures, SurroundRing,
};
pub use options::{ExportOptions, Map, PlantDetail};
pub use picture::Picture;
pub use plan::ExportPlan;
pub use plants::batch::{Footing, Plant, PlantBatch, PlantModel};
pub use plants::wild::{SpeciesLook, bark_of};
pub use print::layout::PrintSize;
pub use print::options::{PrintError, PrintOptions};
pub use scene::{ExportScene, MaterialMaps, Subdivided, Track};
pub use shape::{ExportMesh, MeshObject, PartPictures, PbrMaterial, Purpose, Support};
pub use target::{Prints, Sides, Target};
pub use targets::TARGETS;
pub use tiles::layout::Tile;
pub use tiles::writer::TileWriter;
