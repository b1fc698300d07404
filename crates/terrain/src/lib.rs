//! Heightfields, drainage and the CPU twins of the terrain kernels.

mod heightfield;
mod pace;

pub use heightfield::{Grid, Heightfield};
pub use pace::{begin_slice, breathe};
