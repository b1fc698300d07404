//! An export in tiles, which is made a few tiles at a time so that its size is bound only by the disk.
//!
//! The engine gathers the whole scene once, on land that fits in memory. Each tile is then an ordinary
//! [`crate::ExportScene`] of its own, which is cut from that (`cut.rs`) and written by its target as any other. One
//! manifest lists them all (`writer.rs`).

mod cut;
pub(crate) mod layout;
pub(crate) mod writer;
