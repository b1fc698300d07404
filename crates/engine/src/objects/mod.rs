//! The document's objects as geometry: loading them, placing them, and finding them under the pointer.

mod gizmo;
mod layers;
mod model_build;
mod model_job;
mod models;
mod overlay;
mod paths;
mod picking;
mod resource_cache;
mod resting;
mod scene_query;
mod spawn;
mod surroundings;

pub use gizmo::Handle;
pub(crate) use gizmo::{drag, nudge};
pub(crate) use layers::{HostSurface, PlacedLayer, SHORE, is_aligned};
pub use model_job::{ModelBuilder, ModelJob};
pub(crate) use models::ModelStore;
pub use overlay::Overlay;
pub use picking::Probe;
pub(crate) use picking::{pick, probe};
pub(crate) use resource_cache::{ResourceCache, Sources};
pub(crate) use resting::RestingObjects;
pub(crate) use scene_query::SceneQuery;
pub(crate) use spawn::spawn;
