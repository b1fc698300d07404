//! Stream-power erosion with real flow routing, from a coarse grid to a fine one.
//!
//! A river settles to a slope that falls with the area it drains and rises with the uplift under it (the steady state
//! of the stream power law). So the land need not be simulated through time: given
//! where the water goes, every height follows from the outlets upward. That changes where the water goes, and a few
//! rounds bring the two into agreement.
//!
//! ```text
//! root level, 1/32 of the map a cell, looking 1.6 maps each way      level.rs
//!   route the water -> sum the areas -> rebuild the heights -> limit the slopes -> again
//! halve the cell, shrink the window, bend the valleys, settle again   rivers.rs
//!   ... at 1/128: work out ice, soil and sediment                     valleys.rs
//!   ... until the cell is the wanted one; draw the flow map
//! ```
//!
//! The coarse levels look far beyond the map, so rivers cross its border as they please. Every resolution shares
//! them, and a fine level may stray only a little from its parent, so a draft shows the same valleys as the full land.
//! One wrong bit can send a river down another valley, so all of this runs on the CPU in exactly rounded operations.
//!
//! For the same reason a stroke cannot simply be added to the base: it would move rivers all over the map.
//! `regrow.rs` drains only what was sculpted.

mod level;
mod regrow;
mod rivers;
mod rock;
mod valleys;

pub(crate) use level::ripples;
pub(crate) use regrow::regrow;
pub(crate) use rivers::Rivers;
