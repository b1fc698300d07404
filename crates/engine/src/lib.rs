//! The burysu engine: requests in, events and frames out.

mod api;
mod audit;
mod engine;
mod flight;
mod framebuffer;
mod history;
mod io;
mod lands;
mod navigate;
mod objects;
mod plants;
mod render;
mod state;
mod viewport;

pub use api::{Event, Probe, Reply, Request, Stats, schema};
pub use audit::AuditReport;
pub use burysu_gpu::{
    AdapterReport, Clay, Developed, Gpu, GpuError, Guide, PlantLayer, PlantRecord, Shoot, Tier,
};
pub use burysu_muse::PostError;
pub use burysu_scene::{Command, Document, Revision, quoted, tidy};
pub use burysu_terrain::Heightfield;
pub use engine::{Engine, EngineError};
pub use flight::FlightPath;
pub use framebuffer::Framebuffer;
pub use io::*;
pub use objects::{Handle, ModelBuilder, ModelJob, Overlay};
pub use render::Render;
pub use state::{ObjectEntry, State};
pub use viewport::{Picture, Viewport};
