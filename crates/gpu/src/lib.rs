//! The GPU side of burysu: terrain kernels, sky and viewport.

#[macro_use]
mod wgsl;
#[macro_use]
mod uniform;

mod batch;
mod cast;
mod device;
mod harvest;
mod joints;
mod memory;
mod raster;
mod readback;
mod shading;
mod sky;
mod terrain;
mod trace;

use batch::{Batch, Binding, Kernel};
pub use cast::{Cast, Crowd, Look, Member, Prop, Shared};
pub use device::{AdapterReport, Gpu, GpuError};
pub use harvest::{Chart, Growth, Sprout, plant_mesh};
pub use joints::{Face, Joints};
pub use memory::{Buffer, Texture};
pub use raster::{Cost, PlantLayer, PlantRecord, Renderer, Tier, View, standing_camera};
pub use terrain::{Land, LandBuilder, Layer, Quality};
pub use trace::{Clay, Developed, Guide, Shoot, Studio, Tracer};
use wgsl::Wgsl;
