//! The wild plants and loose rocks: species as data, grown into ordinary meshes. No GPU, no I/O.
//!
//! A species is one entry of [`SPECIES`]. A [`Flora`] checks such a table and grows its meshes, and it is all
//! that the placing kernel, the viewport, the tracer and the exporters know of species.

mod error;
mod flora;
mod growth;
mod habitat;
mod mesh;
mod species;
mod species_table;
#[cfg(test)]
mod tests;
mod warp;

pub use error::VegetationError;
pub use flora::{Flora, GrownSpecies};
pub use growth::{
    Boulder, Bush, BushLevel, Conical, ConicalLevel, GrowthForm, LEVELS, Lobed, LobedLevel, Palm, PalmLevel,
    Tuft, TuftLevel,
};
pub use habitat::Habitat;
pub use mesh::{Extent, Facets, Part, PlantMesh, PlantVertex, SHAPES, shape_of};
pub use species::{Amount, Chance, Colour, RandomStream, Share, Species};
pub use species_table::SPECIES;
pub use warp::Warp;
