//! Heightfields, drainage and the CPU twins of the terrain kernels.

#[macro_use]
mod twin;

mod base;
mod drainage;
mod fit;
mod flow;
mod heightfield;
mod hit;
mod maps;
mod math;
mod noise;
mod painted_density;
mod resample;
mod routing;
mod rows;
mod sculpt;
mod stack;
mod stroke_mask;
mod surround;
mod weather;

pub use base::{Base, BaseParams, DIAMOND_SIDE, Dem, diamond_amplitudes, grid_of};
pub use drainage::Rivers;
pub use fit::Fit;
pub use heightfield::{Grid, Heightfield};
pub use maps::TerrainMaps;
pub use painted_density::painted_density;
pub use sculpt::Sculpted;
pub use stack::{DRAFT_RESOLUTION, Ground, finished, sketch};
pub use weather::{Blur, Simulation, Weathering};
