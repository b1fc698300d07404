//! glTF files: the whole scene in one, and single models for the engines.

mod meshes;
pub(crate) mod model;
pub(crate) mod scene;
mod writer;
