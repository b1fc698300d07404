//! Rivers and lakes, which are found on the finished land and cut into it.
//!
//! `runoff` is the step:
//!
//! 1. `catchments` routes water over a coarse copy of the land.
//! 2. `lakes` picks the lakes. `basins` floods hollows to their spill points, `dug_lake` makes new ones, and
//!    `level_water` finds a survey's.
//! 3. `rivers` takes each river in turn, the longest first. `course` bends its line, `laying` ends it in the first
//!    water that it meets, `profile` gives it a surface that never rises, and `carve` moves the samples out of its way.
//!
//! The result is `waters`. Its `channels` shape the true ground, and `table` and `mesh` hand it to shaders and exports.

mod basins;
mod carve;
mod catchments;
mod channels;
mod copy;
mod course;
mod dug_lake;
mod lakes;
mod laying;
mod level_water;
mod mesh;
mod parts;
mod profile;
mod rivers;
mod runoff;
mod table;
mod waters;

pub(crate) use copy::with_water_of;
pub use mesh::{WaterVertex, ribbon_edges};
pub use parts::{LakeBasin, Mouth, RiverCourse, RiverPoint, Waterfall};
pub use runoff::Runoff;
pub use table::WaterTable;
pub use waters::Waters;
