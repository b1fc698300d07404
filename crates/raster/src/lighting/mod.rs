//! What the rasteriser adds to the world's light: the shadows of plants and objects, and lamps.

pub mod cascades;
pub mod lights;
pub mod shaders;
