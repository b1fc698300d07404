//! The finished land as textures, and the shadows that it casts.

pub(crate) mod albedo;
mod crests;
pub mod map_style;
pub mod shadows;
#[cfg(test)]
mod tests;
pub mod textures;
