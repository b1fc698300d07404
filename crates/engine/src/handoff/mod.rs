//! Files in and out.

mod export;
mod import;
mod open;

pub use export::{HeightmapFile, HeightmapFormat};
pub use import::InputKind;
