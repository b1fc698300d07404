//! Heightfields, drainage and the CPU twins of the terrain kernels.

mod base;
mod drainage;
mod heightfield;
mod hit;
mod math;
mod noise;
mod pace;
mod resample;
mod routing;
mod rows;
mod stack;

pub use base::{Base, DIAMOND_SIDE, DIAMOND_SPAN, Recipe, Survey, diamond_amplitudes, grid_of};
pub use drainage::{Drained, drain};
pub use heightfield::{Grid, Heightfield};
pub use pace::{begin_slice, breathe};
pub use stack::{DRAFT_RESOLUTION, shaped, sketch};
