//! Heightfields, drainage and the CPU twins of the terrain kernels.

#[macro_use]
mod twin;

mod base;
mod drainage;
mod fit;
mod flow;
mod heightfield;
mod hit;
mod imprint;
mod marks;
mod math;
mod noise;
mod pace;
mod resample;
mod routing;
mod rows;
mod sculpt;
mod stack;
mod surround;
mod tending;
mod weather;

pub use base::{Base, DIAMOND_SIDE, Recipe, Survey, diamond_amplitudes, grid_of};
pub use drainage::Rivers;
pub use fit::Fit;
pub use heightfield::{Grid, Heightfield};
pub use marks::Marks;
pub use pace::{Work, announce, begin_slice, breathe, take_announcement};
pub use sculpt::Sculpted;
pub use stack::{DRAFT_RESOLUTION, Ground, finished, sketch};
pub use tending::tending;
pub use weather::{Blur, Simulation, Weathering};
