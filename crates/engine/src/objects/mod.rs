//! The document's objects as geometry: loading them, placing them, and finding them under the pointer.

mod feature_handles;
mod gizmo;
mod layers;
mod model_build;
mod model_job;
mod models;
mod outlines;
mod overlay;
mod paths;
mod picking;
mod resource_cache;
mod resting;
mod scene_query;
mod spawn;
mod surroundings;

pub use feature_handles::FeatureHandle;
pub(crate) use feature_handles::{drag_feature, locate};
pub use gizmo::Handle;
pub(crate) use gizmo::{drag, nudge};
pub(crate) use layers::{HostSurface, PlacedLayer, SHORE, is_aligned};
pub use model_job::{ModelBuilder, ModelJob};
pub(crate) use models::ModelStore;
pub use outlines::Drawing;
pub use overlay::Overlay;
pub use picking::Probe;
pub(crate) use picking::{pick, probe};
pub(crate) use resource_cache::{ResourceCache, Sources};
pub(crate) use resting::RestingObjects;
pub(crate) use scene_query::SceneQuery;
pub(crate) use spawn::spawn;
