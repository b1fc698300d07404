//! The wild plants and loose rocks: species as data, grown into meshes. No GPU, no I/O.
//!
//! A species is one entry of [`SPECIES`]. A [`Flora`] checks such a table and grows its models, and it is all
//! that the placing kernel, the viewport, the tracer and the exporters know of species.

mod blade;
mod cactus;
mod error;
mod flora;
mod forest_floor;
mod frond;
mod grass;
mod growth;
mod habitat;
mod individual;
mod leaf;
mod mesh;
mod random;
mod reed;
mod species;
mod species_table;
mod stone;
mod stone_table;
#[cfg(test)]
mod tests;
mod tree;
mod tube;

pub use error::VegetationError;
pub use flora::{FIRST_FAR_LEVEL, Flora, GrownSpecies};
pub use frond::Fronds;
pub use grass::{Flower, Grass};
pub use growth::GrowthForm;
pub use habitat::{Habitat, Nature, Shadows};
pub use individual::{Age, Individual};
pub use mesh::{CardCorner, Extent, LEVELS, Part, PlantMesh, PlantVertex};
pub use species::{Chance, Colour, Control, Share, Species, Waterside};
pub use species_table::SPECIES;
pub use stone::{Fractured, Patch, Stone, StoneForm, Worn};
pub use tree::form::{Bark, Crown, Leaf, Order, Tree, Trunk, Twig};
pub use tree::model::{Assembly, GrownTwig};
pub use tree::picture::{PICTURE_SIDE, PICTURES, Picture};
pub use tree::skeleton::TwigPlace;
