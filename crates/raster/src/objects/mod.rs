//! Objects and the user's layers.

mod batches;
mod instances;
mod meshes;
pub mod renderer;
mod shaders;
