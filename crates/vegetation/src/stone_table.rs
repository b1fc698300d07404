//! The stone of the land as species, which [`SPECIES`](crate::SPECIES) ends with. Their habitats' rules are in the
//! world's `stone_habitats.wgsl`.

use glam::Vec3;

use crate::growth::GrowthForm;
use crate::habitat::Habitat;
use crate::individual::Age::{Mature, Young};
use crate::individual::Individual;
use crate::species::{Chance, Colour, Control, Share, Species};
use crate::stone::kinds;

/// Mature stones are worn, and young ones freshly broken. A rule gives their height in metres.
const WORN: Individual = Individual::new(Mature, 1.0);
const FRESH: Individual = Individual::new(Young, 1.0);

pub(crate) const ROCK: Species = Species {
    name: "rock",
    habitat: &Habitat::ROCKS,
    share: Share::Rest,
    individuals: &[WORN, WORN, WORN, FRESH, FRESH, FRESH],
    // It lies along the slope, and reaches well below its origin.
    foot: 0.25,
    colour: Colour::Painted(Vec3::ONE),
    colour_variation: Vec3::ZERO,
    autumn: None,
    form: GrowthForm::Stone { worn: &kinds::BOULDER, fresh: &kinds::FALLEN_BLOCK },
    seed: 400,
};

pub(crate) const STONES: Species = Species {
    name: "stones",
    habitat: &Habitat::STONES,
    individuals: &[WORN, WORN, FRESH, FRESH, FRESH],
    foot: 0.0,
    form: GrowthForm::Stone { worn: &kinds::PEBBLES, fresh: &kinds::SCREE },
    seed: 410,
    ..ROCK
};

pub(crate) const CRAG: Species = Species {
    name: "crag",
    habitat: &Habitat::CRAGS,
    individuals: &[WORN; 4],
    // Its rule seats it.
    foot: 0.0,
    form: GrowthForm::Stone { worn: &kinds::MASSIVE_CRAG, fresh: &kinds::MASSIVE_CRAG },
    seed: 420,
    ..ROCK
};

pub(crate) const BEDDED_CRAG: Species = Species {
    name: "bedded_crag",
    share: Share::Chance(Chance {
        control: Some(Control {
            word: "strata",
            read: |material| ((material.strata - 0.3) / 0.3).clamp(0.0, 1.0),
            upland: 0.0,
        }),
        ..Chance::of(1.0)
    }),
    form: GrowthForm::Stone { worn: &kinds::BEDDED_CRAG, fresh: &kinds::BEDDED_CRAG },
    seed: 430,
    ..CRAG
};
