//! The GPU side of burysu: terrain kernels, sky and viewport.

#[macro_use]
#[allow(unused_macros, reason = "used once the kernels are in")]
mod wgsl;

mod batch;
mod device;
#[allow(dead_code, reason = "textures are used once the renderer is in")]
mod memory;
mod readback;
mod terrain;

pub use batch::{Batch, Binding, Kernel};
pub use device::{AdapterReport, Gpu, GpuError};
pub use memory::{Buffer, Texture};
pub use terrain::{Land, LandBuilder, Layer, Quality};
pub use wgsl::Wgsl;
