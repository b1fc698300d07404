//! A thin layer over wgpu. It knows nothing of landscapes.
//!
//! A [`Gpu`] makes [`Buffer`]s and [`Texture`]s, and reads them back. Shaders are [`Wgsl`] modules, which name the
//! modules that they need. What Rust and WGSL share is declared once, with [`uniform!`], [`constants!`] and
//! [`bind_group!`]. Work is recorded into a [`Batch`], as dispatches of a [`Kernel`] or as a [`RenderPass`].

mod adapter;
mod batch;
mod bind_group;
mod device;
mod error;
mod kernel_cache;
mod key;
mod layout;
mod memory;
mod minified;
mod reachable;
mod shader;
mod tier;
mod uniform;
mod wgsl;

pub use adapter::AdapterReport;
pub use batch::{Batch, Depth, RenderPass};
pub use bind_group::{BindGroup, Binding, Uniform};
pub use device::Gpu;
pub use error::GpuError;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use inventory;
pub use kernel_cache::KernelCache;
pub use key::Key;
pub use layout::{GroupLayout, Slot, Visibility};
pub use memory::{Buffer, Extent, Texture};
pub use minified::Minified;
pub use shader::{Kernel, RenderPipeline, Shader};
pub use tier::Tier;
pub use uniform::{padded, vec2f, vec2i, vec2u, vec3f, vec4f};
pub use wgsl::{Wgsl, switches};
