//! The burysu engine: requests in, events and frames out.
//!
//! [`Engine`] holds the editor, and runs each request on a copy of it. Whatever is slow to make from a document comes
//! from the `SceneLoader`: heights from `Terrains`, models from the `ModelStore`, and placed layers in a
//! `ResourceCache`. A [`Viewport`] draws from the same loader, and the console asks it through `ConsoleEnvironment`.

mod annotations;
mod api;
mod audit;
mod device;
mod engine;
mod environment;
mod error;
mod file_reader;
mod file_worker;
mod flight;
mod framebuffer;
mod history;
mod io;
mod loader;
mod masks;
mod navigate;
mod objects;
mod pictures;
mod plant_audit;
mod plants;
mod render;
mod state;
mod terrains;
mod viewport;
mod viewport_link;
mod walk;

pub use annotations::{Annotations, Mark, Painter};
pub use api::{Event, Reply, Request, Stats, schema};
pub use audit::AuditReport;
pub use burysu_gpu::{AdapterReport, Gpu, GpuError, Tier};
pub use burysu_muse::{MuseError, PostError};
pub use burysu_scene::{Command, Document, Revision, quoted, tidy};
pub use burysu_terrain::Heightfield;
pub use burysu_trace::{Aov, Clay, RenderSettings, ResolvedTile};
pub use burysu_world::plants::list::{PlantList, PlantRecord};
pub use engine::Engine;
pub use error::EngineError;
pub use file_worker::{FileJobRunner, run_file_job};
pub use flight::FlightPath;
pub use framebuffer::{Framebuffer, Picture};
pub use io::*;
pub use objects::{Drawing, FeatureHandle, Handle, ModelBuilder, ModelJob, Overlay, Probe};
pub use render::Render;
pub use state::{ObjectEntry, State};
pub use terrains::LandStore;
pub use viewport::Viewport;
