//! Wild plants: where they grow, and their models. Kernels place them, so only these files read them back.

pub mod gather;
pub mod instances;
pub mod meshes;
pub mod placing;
pub mod readback;
pub mod scatter;
mod species;
