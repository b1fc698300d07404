//! The burysu document, its parameters, commands and history. No GPU, no I/O.

#[macro_use]
mod declare;

mod asset;
mod camera;
mod command;
mod document;
mod editor;
mod error;
mod file;
mod group;
mod land;
mod material;
mod material_presets;
mod parameter;
mod plants;
mod sky;
mod stroke;
mod value;
mod water;

pub use asset::{Asset, AssetId};
pub use camera::{Camera, Shot, direction};
pub use command::Command;
pub use document::{Body, Document, Object, ObjectId, ObjectKind};
pub use editor::{Editor, Gesture, UNDO_DEPTH};
pub use error::{SceneError, quoted, unknown};
pub use file::FORMAT_VERSION;
pub use group::Group;
pub use land::*;
pub use material::{Material, MaterialPreset};
pub use parameter::{Kind, Parameter};
pub use plants::Plants;
pub use sky::{Sky, SkyPreset, Time};
pub use value::{Colour, Level, tidy};
pub use water::Water;
