//! Builds a terrain's land. The terrain crate plans the steps; those that have a kernel run here, on the GPU.

mod builder;
mod generate;
mod kernels;
mod land;
mod modules;
mod resident;
#[cfg(test)]
mod tests;

pub use builder::{LandBuilder, LandError};
pub use burysu_terrain::Quality;
pub use land::{Land, LandRing};
