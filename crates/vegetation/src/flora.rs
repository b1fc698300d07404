//! A table of species that has been checked, and whose models grow when they are first asked for.

use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use crate::error::VegetationError;
use crate::growth::GrowthForm;
use crate::habitat::Habitat;
use crate::individual::{Age, Individual};
use crate::mesh::{Extent, LEVELS, PlantMesh};
use crate::species::{Share, Species};
use crate::species_table::SPECIES;
use crate::tree::form::Tree;
use crate::tree::model::{Assembly, GrownTree, GrownTwig};

/// The levels before this one are most of the work, and a view from afar never grows them.
pub const FIRST_FAR_LEVEL: usize = 2;

/// The species of a world. A plant names its own by an index into [`Flora::species`]. Copies are cheap, and
/// equal only each other.
#[derive(Clone)]
pub struct Flora(Arc<[GrownSpecies]>);

pub struct GrownSpecies {
    pub species: Species,
    /// Each individual is a model. These are their numbers among all the flora's.
    pub models: Range<usize>,
    twig: OnceLock<GrownTwig>,
    /// For each individual, its near levels and its far ones.
    levels: Vec<[OnceLock<Vec<PlantMesh>>; 2]>,
}

impl Flora {
    /// A placed plant has nine bits for its model.
    pub const MOST_MODELS: usize = 512;
    /// The placing kernel counts a species' individuals in four bits.
    pub const MOST_INDIVIDUALS: usize = 15;

    pub fn new(table: &[Species]) -> Result<Self, VegetationError> {
        let count = table.iter().map(|species| species.individuals.len()).sum();
        if count > Self::MOST_MODELS {
            return Err(VegetationError::TooManyModels { count, most: Self::MOST_MODELS });
        }
        let mut grown = Vec::<GrownSpecies>::new();
        for (index, species) in table.iter().enumerate() {
            if table[..index].iter().any(|earlier| earlier.name == species.name) {
                return Err(VegetationError::DuplicateName(species.name));
            }
            let neighbours = table.iter().filter(|other| other.habitat == species.habitat);
            let count = neighbours.filter(|other| matches!(other.share, Share::Rest)).count();
            if count != 1 {
                return Err(VegetationError::NoSingleRest { habitat: species.habitat.name, count });
            }
            let individuals = species.individuals;
            if individuals.first().is_none_or(|first| first.age != Age::Mature)
                || !individuals.is_sorted_by_key(|individual| individual.age as u8)
                || individuals.len() > Self::MOST_INDIVIDUALS
            {
                return Err(VegetationError::BadIndividuals(species.name));
            }
            let first = grown.last().map_or(0, |last| last.models.end);
            grown.push(GrownSpecies {
                species: *species,
                models: first..first + individuals.len(),
                twig: OnceLock::new(),
                levels: individuals.iter().map(|_| Default::default()).collect(),
            });
        }
        Ok(Self(grown.into()))
    }

    /// In the table's order.
    pub fn species(&self) -> &[GrownSpecies] {
        &self.0
    }

    /// Grows these meshes side by side, each given as its species, its individual and its level. Without threads it
    /// leaves them to be grown when they are asked for.
    #[cfg_attr(target_arch = "wasm32", expect(unused_variables))]
    pub fn grow_ahead(&self, meshes: &[[usize; 3]]) {
        #[cfg(not(target_arch = "wasm32"))]
        {
            use rayon::prelude::*;
            meshes.par_iter().for_each(|&[species, individual, level]| {
                self.0[species].mesh(individual, level);
            });
        }
    }

    pub fn model_count(&self) -> usize {
        self.0.last().map_or(0, |last| last.models.end)
    }

    /// Those that any species lives in, in the order in which the table first names them, and then those that
    /// borrow their species.
    pub fn habitats(&self) -> Vec<&'static Habitat> {
        let mut habitats = Vec::new();
        for grown in self.species() {
            if !habitats.contains(&grown.species.habitat) {
                habitats.push(grown.species.habitat);
            }
        }
        let has_lender = |borrower: &&Habitat| habitats.iter().any(|lender| borrower.takes_from(lender));
        let borrowers = Vec::from_iter(Habitat::BORROWERS.into_iter().filter(has_lender));
        [habitats, borrowers].concat()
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
    /// One level of one individual, in units of its height.
    pub fn mesh(&self, individual: usize, level: usize) -> &PlantMesh {
        let is_far = level >= FIRST_FAR_LEVEL;
        let levels = if is_far { FIRST_FAR_LEVEL..LEVELS } else { 0..FIRST_FAR_LEVEL };
        let (own, seed) = self.individual(individual);
        let grow = || self.species.form.grow(own, seed, levels.clone(), |form| self.twig_of(form));
        &self.levels[individual][usize::from(is_far)].get_or_init(grow)[level - levels.start]
    }

    /// What a tree or a bush bears.
    pub fn twig(&self) -> Option<&GrownTwig> {
        self.tree().map(|form| self.twig_of(form))
    }

    /// A tree or a bush with all its twigs.
    pub fn assembly(&self, individual: usize) -> Option<Assembly> {
        let (own, seed) = self.individual(individual);
        self.tree().map(|form| GrownTree::new(form, self.twig_of(form), own, seed).assembly())
    }

    /// About what all the levels of an individual fill.
    pub fn extent(&self, individual: usize) -> Extent {
        let vertices = &self.mesh(individual, FIRST_FAR_LEVEL).vertices;
        vertices.iter().fold(Extent::default(), |extent, vertex| extent.with(vertex.position))
    }

    /// Roughly the base and the radius of an individual's crown, against its height. It needs no mesh.
    pub fn crown(&self, individual: usize) -> [f32; 2] {
        let age = self.individual(individual).0.age;
        match self.species.form {
            GrowthForm::Tree(form) | GrowthForm::Snag(form) => {
                [form.aged(age).crown.base, form.aged(age).crown.radius]
            }
            GrowthForm::Fronds(_) if age == Age::Young => [0.0, 0.7],
            GrowthForm::Fronds(_) => [0.6, 0.25],
            GrowthForm::Stone { .. } => [0.0, 0.8],
            _ => [0.0, self.species.foot],
        }
    }

    /// A trunk stands upright in the ground, where a wide foot must lie along it.
    pub fn has_trunk(&self) -> bool {
        !matches!(self.species.form, GrowthForm::Stone { .. })
    }

    fn individual(&self, index: usize) -> (Individual, u32) {
        let mut own = self.species.individuals[index];
        if let GrowthForm::Snag(_) = self.species.form {
            own.age = Age::Dead;
        }
        (own, self.species.seed.wrapping_add(index as u32))
    }

    fn tree(&self) -> Option<&'static Tree> {
        if let GrowthForm::Tree(form) | GrowthForm::Snag(form) = self.species.form {
            Some(form)
        } else {
            None
        }
    }

    fn twig_of(&self, form: &Tree) -> &GrownTwig {
        self.twig.get_or_init(|| GrownTwig::of(form, self.species.seed))
    }
}
