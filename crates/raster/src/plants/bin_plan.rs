//! Which meshes a tier draws for each model, and how many of each it keeps room for.

use burysu_gpu::{Tier, constants};
use burysu_vegetation::{Age, GrownSpecies, Habitat, LEVELS, Nature, Shadows};
use burysu_world::Budget;

constants! {
    pub in BIN_USES {
        /// After its levels, a model has a bin that casts into the far shadow map for the nearer of them, and
        /// one that casts into the near square.
        CASTER = 5,
        NEAR_CASTER = 6,
        NO_BIN = 0xffff,
    }
}
const _: () = assert!(CASTER as usize == LEVELS);

pub const USES: usize = LEVELS + 2;
/// A plant keeps its levels at most this many times as far as one of the usual size. `DRAWN_MODEL` has the same.
pub const LARGEST_SIZE: f32 = 1.3;

/// One use of one model. Models whose plans are alike, but for the capacity, share a bin.
#[derive(Clone, Copy, PartialEq)]
pub struct BinPlan {
    pub individual: usize,
    pub level: usize,
    /// [`CASTER`] or [`NEAR_CASTER`], unless it is seen.
    pub caster: Option<u32>,
    pub capacity: u32,
}

/// Plants at so many levels cast their far shadows with the next level's mesh, and the rest with their own.
pub fn casting_levels(tier: Tier) -> usize {
    if tier == Tier::Low { 4 } else { 3 }
}

/// `finest` is the first level that the camera has come near enough to need.
pub fn plan_bin(
    grown: &GrownSpecies,
    individual: usize,
    usage: u32,
    finest: usize,
    tier: Tier,
    budget: &Budget,
) -> Option<BinPlan> {
    let habitat = grown.species.habitat;
    let individuals = grown.species.individuals;
    let age = individuals[individual].age;
    let is_low = tier == Tier::Low;
    // A coarser crag would jut through the drawn one, and blotch it with shade.
    let finer = usize::from(habitat.nature == Nature::Bedrock && !is_low);
    let (level, last_served) = match usage {
        CASTER if habitat.shadows == Shadows::Everywhere => {
            (casting_levels(tier) - finer, casting_levels(tier) - 1)
        }
        NEAR_CASTER if habitat.shadows >= Shadows::Near && !is_low && finest == 0 => (1 - finer, 2),
        CASTER | NEAR_CASTER => return None,
        level if is_low => (habitat.low_tier_levels[level as usize].max(finest), level as usize),
        level => ((level as usize).max(finest), level as usize),
    };
    let first_of_age = individuals.iter().position(|other| other.age == age).unwrap_or(individual);
    let alike = individuals.iter().filter(|other| other.age == age).count() as f32;
    // The low tier has few draws to spend, and from afar individuals of one age look alike.
    let (individual, share) = match level {
        _ if is_low => (0, 1.0),
        _ if level == LEVELS - 1 => (first_of_age, most_of(age)),
        _ => (individual, (1.6 / alike).min(1.0) * if level > 2 { most_of(age) } else { 1.0 }),
    };
    let capacity = (cells_within(habitat, last_served, budget) * share) as u32;
    Some(BinPlan { individual, level, caster: (usage >= CASTER).then_some(usage), capacity })
}

/// The largest share of a wide view that is of one age.
fn most_of(age: Age) -> f32 {
    match age {
        Age::Mature => 1.0,
        Age::Dead => 0.3,
        _ => 0.6,
    }
}

/// At most so many of a habitat's cells are drawn at this level or a finer one.
fn cells_within(habitat: &Habitat, level: usize, budget: &Budget) -> f32 {
    /// Near by, plants stand all round the frame, and saplings share the trees' bins.
    const CROWDING: f32 = 5.0;
    const LEAST: f32 = 300.0;
    let all = budget.most_plants as f32 * (habitat.range * Habitat::WOODLAND.cell / habitat.cell).powi(2);
    let reach = habitat.level_starts.get(level).map_or(1.0, |start| start * LARGEST_SIZE);
    all * (reach * reach * CROWDING).min(1.0) + LEAST
}
