//! A table of species that has been checked and grown.

use std::sync::{Arc, LazyLock};

use burysu_geometry::Mesh;
use glam::Vec3;

use crate::error::VegetationError;
use crate::growth::LEVELS;
use crate::habitat::Habitat;
use crate::mesh::{Part, PlantMesh};
use crate::species::{Share, Species};
use crate::species_table::SPECIES;

/// The species of a world. A plant names its own by an index into [`Flora::species`]. Copies are cheap, and
/// equal only each other.
#[derive(Clone)]
pub struct Flora(Arc<[GrownSpecies]>);

pub struct GrownSpecies {
    pub species: Species,
    /// The finest first.
    pub levels: [PlantMesh; LEVELS],
}

impl Flora {
    /// The tracer keeps a plant's species in a byte, where 0 means that there is no plant.
    pub const MOST_SPECIES: usize = 255;

    pub fn new(table: &[Species]) -> Result<Self, VegetationError> {
        if table.len() > Self::MOST_SPECIES {
            return Err(VegetationError::TooManySpecies { count: table.len(), most: Self::MOST_SPECIES });
        }
        for (index, species) in table.iter().enumerate() {
            if table[..index].iter().any(|earlier| earlier.name == species.name) {
                return Err(VegetationError::DuplicateName(species.name));
            }
            let neighbours = table.iter().filter(|other| other.habitat == species.habitat);
            let count = neighbours.filter(|other| matches!(other.share, Share::Rest)).count();
            if count != 1 {
                return Err(VegetationError::NoSingleRest { habitat: species.habitat.name, count });
            }
        }
        table.iter().map(GrownSpecies::of).collect::<Result<_, _>>().map(Self)
    }

    /// In the table's order.
    pub fn species(&self) -> &[GrownSpecies] {
        &self.0
    }

    /// Those that any species lives in, in the order in which the table first names them.
    pub fn habitats(&self) -> Vec<&'static Habitat> {
        let mut habitats = Vec::new();
        for grown in self.species() {
            if !habitats.contains(&grown.species.habitat) {
                habitats.push(grown.species.habitat);
            }
        }
        habitats
    }
}

impl Default for Flora {
    /// [`SPECIES`], which is grown only once.
    fn default() -> Self {
        static BUILT_IN: LazyLock<Flora> =
            LazyLock::new(|| Flora::new(SPECIES).expect("the built-in species are sound"));
        BUILT_IN.clone()
    }
}

impl PartialEq for Flora {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl GrownSpecies {
    fn of(species: &Species) -> Result<Self, VegetationError> {
        let mut levels = species.form.grow(species.seed);
        if let Some(level) = levels.iter().position(|mesh| mesh.triangles.is_empty()) {
            return Err(VegetationError::EmptyLevel { species: species.name, level });
        }
        levels.iter_mut().for_each(|mesh| mesh.warp(species.warps));
        Ok(Self { species: *species, levels })
    }

    /// A trunk stands upright in the ground, where a wide foot must lie along it.
    pub fn has_trunk(&self) -> bool {
        self.levels[0].has_trunk()
    }

    /// One shape for other programs, with leaves of this albedo and its shade baked in. Its origin is to lie on
    /// the ground.
    pub fn export_mesh(&self, shape: usize, level: usize, colour: Vec3) -> Mesh {
        /// How far a trunk reaches below the origin, so that no slope shows daylight under it.
        const ROOT: f32 = 0.06;
        let own = &self.levels[level];
        let mut mesh = own.to_mesh(shape, |vertex| {
            let albedo = if vertex.part == Part::Bark { self.species.bark } else { colour };
            albedo * vertex.openness.min(1.0)
        });
        for (vertex, own) in mesh.vertices.iter_mut().zip(&own.vertices) {
            if own.part == Part::Bark && vertex.position.y == 0.0 {
                vertex.position.y = -ROOT;
            }
        }
        mesh
    }
}
