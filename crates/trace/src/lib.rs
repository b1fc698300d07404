//! The path tracer. It reads a world's land, sky and materials, and needs no ray-tracing hardware.
//!
//! ```text
//! World -> TraceScene -> buffers: heightfield, plants, objects   built once for a picture
//!                     -> Tracer::step     paths.wgsl adds samples to a tile's sums
//!                     -> Tracer::resolve  denoises the sums, and reads them back
//! ```
//!
//! Each kind of geometry has the structure that suits it: the land a maximum mipmap (`heightfield.wgsl`), wild
//! plants a quadtree over their cells (`plants.rs`), and objects and layers a two-level BVH (`objects.rs`).
//! `scene.wgsl` asks each in turn, `interaction.wgsl` turns the hit into a surface, and `bsdf.wgsl` scatters from it.

mod buffers;
mod bvh;
mod error;
mod film;
mod forest;
mod heightfield;
mod objects;
mod plant_models;
mod plants;
mod resolve;
mod scene;
mod settings;
#[cfg(test)]
mod tests;
mod tile;
mod tracer;

pub use error::TraceError;
pub use forest::TreeInstances;
pub use plant_models::PlantModelCache;
pub use resolve::{Aov, ResolvedTile};
pub use scene::TraceScene;
pub use settings::{Clay, RenderSettings, SettingsError};
pub use tracer::Tracer;
