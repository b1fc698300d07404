//! The land as solids for a 3D printer, in millimetres, with +X east, +Y north and +Z up from the bed.
//!
//! `layout` sizes the print and its tiles. `surface` is its top, with the water and the tracks, `land` closes that
//! into a solid for each tile, and `objects` adds a shell for each object. `write` hands them to a file format, and
//! `checks` looks at what is read back.

mod cap;
pub(crate) mod checks;
mod land;
pub(crate) mod layout;
pub(crate) mod mesh;
mod objects;
pub(crate) mod options;
mod surface;
#[cfg(test)]
mod tests;
pub(crate) mod write;
