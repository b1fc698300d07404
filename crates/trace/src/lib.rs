//! The path tracer. It reads a [`World`](burysu_world::World), and needs no ray-tracing hardware.

mod buffers;
mod develop;
mod groves;
mod hierarchies;
mod kernels;
mod pyramid;
mod scene;
mod scenery;
mod settings;
#[cfg(test)]
mod tests;
mod tracer;

pub use develop::{Aov, Developed};
pub use kernels::KernelCache;
pub use scene::TraceScene;
pub use settings::{Clay, RenderSettings};
pub use tracer::Tracer;
