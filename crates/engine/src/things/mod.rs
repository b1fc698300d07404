//! The document's objects as geometry: loading them, placing them, and finding them under the pointer.

mod gizmo;
mod layers;
mod models;
mod overlay;
mod reach;
mod wardrobe;
mod welcome;

pub use gizmo::Handle;
pub(crate) use layers::{Host, Planting};
pub(crate) use models::{Files, load_model};
pub use overlay::Overlay;
pub(crate) use reach::Sight;
pub(crate) use wardrobe::Wardrobe;
