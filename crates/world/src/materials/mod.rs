//! A terrain's list of material layers on the GPU.
//!
//! ```text
//! LayerList  -- paint.rs -->  MaterialTextures  -->  list.wgsl   which layer shows where
//! (list.rs)                   (textures.rs)          tiling.wgsl its pictures
//!                                                    overlay.wgsl the surface that they make
//! ```
//!
//! A terrain whose four named layers are untouched has no list here, and the shaders that paint it are compiled without
//! the walk. The table also holds the named species, since their masks are among the same weight maps.

pub mod list;
mod paint;
pub(crate) mod textures;
