//! The shapes and models of objects, in their own metres, and where rays meet them. No GPU, no I/O.

mod bounds;
mod bridge;
mod bvh;
mod columns;
mod form;
mod lod;
mod mesh;
mod model;
mod pieces;
mod rtin;
mod secondary_terrain;
mod specimens;
mod texture;
mod trim;
mod variants;

pub use bounds::{Bounds, enclosing};
pub use bridge::bridge_model;
pub use bvh::{Bvh, Node};
pub use columns::column_boxes;
pub use form::Form;
pub use lod::simplified_model;
pub use mesh::{Mesh, Vertex};
pub use model::{LEVELS, Model};
pub use secondary_terrain::{secondary_terrain_height, secondary_terrain_model};
pub use specimens::{flower_model, rock_model};
pub use texture::{AlphaMode, Image, PICTURE_SIDE, PictureMaps, Texturing, Wrap, bleed, halved};
pub use trim::trimmed;
pub use variants::split_variants;
