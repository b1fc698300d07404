//! The wild plants of a world: what grows where, and ways of reading that back.

pub mod canopy;
pub mod gather;
pub mod list;
pub mod parts;
pub mod scatter;
