//! The finished land as textures, and the shadows that it casts.

pub(crate) mod albedo;
pub mod shadows;
pub mod textures;
