//! The shapes and models of objects, in their own metres, and where rays meet them. No GPU, no I/O.

mod bvh;
mod form;
mod hill;
mod lathe;
mod mesh;
mod model;
mod rtin;
mod specimens;
mod trim;

pub use bvh::{Bvh, Node};
pub use form::Form;
pub use hill::hill_height;
pub use mesh::{Mesh, Vertex};
pub use model::{LEVELS, Model, PICTURE_SIDE};
