//! The document's objects as geometry: loading them, placing them, and finding them under the pointer.

mod gizmo;
mod layers;
mod model_build;
mod model_job;
mod models;
mod overlay;
mod placing;
mod reach;
mod wardrobe;
mod welcome;

pub use gizmo::Handle;
pub(crate) use layers::{Host, Planting, is_aligned};
use model_build::Arrangement;
pub use model_job::{ModelBuilder, ModelJob};
pub(crate) use models::{Files, ModelCache};
pub use overlay::Overlay;
pub(crate) use placing::SHORE;
pub(crate) use reach::Sight;
pub(crate) use wardrobe::Wardrobe;
