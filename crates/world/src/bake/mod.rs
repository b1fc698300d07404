//! Bakes the look of a world into pictures, for exports. Every kernel here calls the shading that the renderers do.

mod sky;
mod splat;
mod strips;
mod tiles;

pub use sky::{Daylight, daylight};
pub use splat::{SplatMap, splat_map};
pub use tiles::{Detail, SurfacePicture, TileSubject, close_up, tile};
