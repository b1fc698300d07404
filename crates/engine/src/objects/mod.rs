//! The document's objects as geometry: loading them, placing them, and finding them under the pointer.

mod gizmo;
mod layers;
mod model_build;
mod model_job;
mod models;
mod overlay;
mod placing;
mod resource_cache;
mod scene_query;
mod spawn;

pub use gizmo::Handle;
pub(crate) use layers::{HostSurface, PlacedLayer, is_aligned};
use model_build::ModelOptions;
pub use model_job::{ModelBuilder, ModelJob};
pub(crate) use models::{Files, ModelCache};
pub use overlay::Overlay;
pub(crate) use placing::SHORE;
pub(crate) use resource_cache::ResourceCache;
pub(crate) use scene_query::SceneQuery;
