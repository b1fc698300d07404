//! The ways in which a species can grow.

use crate::cactus::grow_cactus;
use crate::forest_floor::{grow_litter, grow_log, grow_moss, grow_stump};
use crate::frond::Fronds;
use crate::grass::Grass;
use crate::individual::{Age, Individual};
use crate::mesh::{LEVELS, PlantMesh};
use crate::reed::grow_reeds;
use crate::stone::Stone;
use crate::tree::form::Tree;
use crate::tree::model::{GrownTree, GrownTwig};

#[derive(Clone, Copy, Debug)]
pub enum GrowthForm {
    /// Or a bush.
    Tree(&'static Tree),
    /// A tree that is dead at any age.
    Snag(&'static Tree),
    Fronds(Fronds),
    Cactus,
    Grass(Grass),
    Reeds,
    Moss,
    Log,
    Stump,
    /// With so many fallen leaves in a patch.
    Litter(u32),
    /// A young individual is freshly broken.
    Stone {
        worn: &'static Stone,
        fresh: &'static Stone,
    },
}

impl GrowthForm {
    /// These levels of one individual, in units of its height. `twig` gives what a tree bears.
    pub(crate) fn grow<'a>(
        &self,
        individual: Individual,
        seed: u32,
        levels: std::ops::Range<usize>,
        twig: impl FnOnce(&Tree) -> &'a GrownTwig,
    ) -> Vec<PlantMesh> {
        debug_assert!(levels.end <= LEVELS);
        let height = individual.height;
        let each = |grow: &dyn Fn(usize) -> PlantMesh| {
            levels.clone().map(|level| grow(level).in_units_of(height)).collect()
        };
        match self {
            Self::Tree(form) | Self::Snag(form) => {
                let tree = GrownTree::new(form, twig(form), individual, seed);
                each(&|level| tree.level(level))
            }
            Self::Fronds(fronds) => each(&|level| fronds.grow(individual, seed, level)),
            Self::Cactus => each(&|level| grow_cactus(individual, seed, level)),
            Self::Grass(grass) => each(&|level| grass.grow(individual, seed, level)),
            Self::Reeds => each(&|level| grow_reeds(height, seed, level)),
            Self::Moss => each(&|level| grow_moss(height, seed, level)),
            Self::Log => each(&|level| grow_log(height, seed, level)),
            Self::Stump => each(&|level| grow_stump(height, seed, level)),
            Self::Litter(leaves) => each(&|level| grow_litter(*leaves, seed, level)),
            Self::Stone { worn, fresh } => {
                let stone = if individual.age == Age::Young { fresh } else { worn };
                levels.map(|level| PlantMesh::of_stone(stone.grow(seed, level))).collect()
            }
        }
    }
}
