//! A terrain's list of material layers on the GPU.
//!
//! ```text
//! LayerList  -- paint.rs -->  MaterialTextures  -->  list.wgsl   which layer shows where
//! (list.rs)                   (textures.rs)          tiling.wgsl its pictures
//!                                                    overlay.wgsl the surface that they make
//! ```
//!
//! A terrain whose four named layers are untouched has no list here. It takes no memory, and its shaders are compiled
//! without any of this.

pub mod list;
mod paint;
pub(crate) mod textures;
