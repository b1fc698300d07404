//! The burysu document, its parameters, commands and history. No GPU, no I/O.

#[macro_use]
mod declare;

mod altitude;
mod asset;
mod camera;
mod command;
mod document;
mod editor;
mod error;
mod file;
mod finish;
mod flight;
mod group;
mod land;
mod layer;
mod material;
mod material_presets;
mod memory;
mod migrate;
mod object;
mod parameter;
mod place;
mod plants;
mod quantity;
mod roster;
mod sky;
mod stroke;
mod value;
mod water;

pub use altitude::{Datum, Exaggeration, Level};
pub use asset::{Asset, AssetId};
pub use camera::{Camera, Shot, Viewpoint, direction};
pub use command::Command;
pub use document::{Document, MOST_OBJECTS};
pub use editor::{Editor, Gesture, UNDO_DEPTH};
pub use error::{SceneError, quoted, unknown};
pub use file::FORMAT_VERSION;
pub use finish::{Boolean, Finish, Lamp, Role, Stuff};
pub use flight::{Flight, Route};
pub use group::Group;
pub use land::*;
pub use layer::{Layer, MOST_IN_LAYER, Rules, Sampling, Specimen};
pub use material::{Material, MaterialPreset};
pub use memory::{MEMORY_SLOTS, Memory, Remembered};
pub use object::{Body, ModelFile, Object, ObjectId, ObjectKind, Solid};
pub use parameter::{Kind, Parameter};
pub use place::Place;
pub use plants::Plants;
pub use quantity::Quantity;
pub use sky::{Sky, SkyPreset, Time};
pub use value::{Colour, tidy};
pub use water::Water;
