//! Draws a [`World`](burysu_world::World) with triangles, fast enough to follow the pointer.
//!
//! [`Renderer`] runs each frame, by one of the two routes in `render_paths.rs`. It draws whatever implements `Drawable`,
//! in `drawable.rs`: plants, objects, the ground, fresh water and the backdrop.

mod backdrop;
mod bins;
mod clouds;
mod drawable;
mod error;
mod fresh_water;
mod ground;
mod lighting;
mod mean;
mod objects;
mod pass;
mod pipelines;
mod plants;
mod render_paths;
mod renderer;
mod variant;

pub use error::RasterError;
pub use pass::Cost;
pub use renderer::Renderer;
