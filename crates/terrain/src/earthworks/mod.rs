//! Pads and roads, which are cut and filled into the finished land.
//!
//! `orders` is the step. It levels the `pads`, and then lays each `road` in turn, one leg from point to point:
//!
//! 1. `guide` finds what the rest of the way costs from anywhere on a coarse grid, with no thought of bends.
//! 2. `search` follows it with `arcs` that a road can drive, over the ground of its `site`.
//! 3. `line` smooths those, and `profile` gives them heights.
//!
//! On land that is finer than a draft, a road keeps to the `course` that it took on the draft.
//!
//! Each pad and road becomes a `work` in the `network`, which shapes the true ground. `banks` moves the samples.

mod arcs;
mod banks;
mod bridges;
mod built;
mod course;
mod guide;
mod line;
mod network;
mod note;
mod orders;
mod pads;
mod profile;
mod road;
mod routes;
mod search;
mod site;
mod table;
mod work;

pub use bridges::Bridge;
pub use built::{Earthworks, RoadStretch};
pub use note::Note;
pub use orders::Orders;
pub(crate) use routes::Routes;
pub use table::EarthworkTable;
