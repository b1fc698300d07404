//! The finished land as textures, and the shadows that it casts.

pub mod shadows;
pub mod textures;
