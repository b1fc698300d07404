//! The species. To add one, add an entry, and run this crate's tests with `BLESS=1` to list it in the manual.

use glam::{Vec3, vec3};

use crate::frond::Fronds;
use crate::grass::{Flower, Grass};
use crate::growth::GrowthForm;
use crate::habitat::Habitat;
use crate::individual::Age::{Dead, Mature, OpenGrown, Stunted, Young};
use crate::individual::{Age, Individual};
use crate::species::{Chance, Colour, Control, Share, Species, Waterside};
use crate::stone_table::{BEDDED_CRAG, CRAG, ROCK, STONES};
use crate::tree::kinds;

const fn one(age: Age, height: f32) -> Individual {
    Individual::new(age, height)
}

/// The individuals of a tree that grows this tall.
const fn trees(height: f32) -> [Individual; 8] {
    [
        one(Mature, height),
        one(Mature, height * 0.88),
        one(Mature, height * 1.06),
        one(OpenGrown, height * 0.72),
        one(Young, height * 0.42),
        one(Young, height * 0.16),
        one(Stunted, height * 0.22),
        one(Dead, height * 0.85),
    ]
}

const CONIFERS: Control = Control { word: "conifers", read: |material| material.conifers, upland: 2.5 };
const PALMS: Control = Control { word: "palms", read: |material| material.palms, upland: 0.0 };
/// Much scrub means dry country.
const ARID: Control =
    Control { word: "scrub", read: |material| ((material.scrub - 0.2) / 0.15).clamp(0.0, 1.0), upland: 0.0 };
const TEMPERATE: Control =
    Control { word: "palms", read: |material| 1.0 - (material.palms * 2.0).min(1.0), upland: 0.0 };

/// Leaves are brighter than the painted canopy, which has the shade between the crowns in it.
const BEECH: Species = Species {
    name: "beech",
    habitat: &Habitat::WOODLAND,
    share: Share::Rest,
    individuals: &trees(22.0),
    foot: 0.022,
    colour: Colour::Painted(vec3(3.1, 2.55, 1.45)),
    // Leaves differ most in red, between a bluish and a yellowish green.
    colour_variation: vec3(0.5, 0.3, 0.2),
    autumn: Some([vec3(0.26, 0.115, 0.032), vec3(0.32, 0.215, 0.04)]),
    form: GrowthForm::Tree(&kinds::BEECH),
    seed: 100,
};

const GRASS: Species = Species {
    name: "grass",
    habitat: &Habitat::GROUND_COVER,
    share: Share::Rest,
    individuals: &[
        one(Mature, 0.5),
        one(Mature, 0.4),
        one(OpenGrown, 0.58),
        one(OpenGrown, 0.46),
        one(Young, 0.24),
        one(Young, 0.17),
        one(Dead, 0.45),
    ],
    foot: 0.0,
    colour: Colour::Painted(vec3(0.95, 1.05, 0.85)),
    colour_variation: vec3(0.35, 0.2, 0.2),
    autumn: None,
    form: GrowthForm::Grass(Grass { flower: None }),
    seed: 200,
};

const FLOWERS: Chance = Chance {
    shade: [0.0, 0.3],
    stand: 5.0,
    seasons: [1.2, 1.0, 0.1, 0.0],
    control: Some(TEMPERATE),
    ..Chance::of(0.05)
};
const ON_THE_FLOOR: Chance = Chance { shade: [0.5, 1.0], ..Chance::of(0.9) };

pub const SPECIES: &[Species] = &[
    BEECH,
    Species {
        name: "oak",
        share: Share::Chance(Chance {
            upland: -2.5,
            damp: -1.0,
            sunny: 2.0,
            stand: 70.0,
            ..Chance::of(0.35)
        }),
        individuals: &trees(19.0),
        foot: 0.03,
        colour: Colour::Painted(vec3(2.7, 2.1, 1.4)),
        autumn: Some([vec3(0.18, 0.1, 0.04), vec3(0.21, 0.165, 0.045)]),
        form: GrowthForm::Tree(&kinds::OAK),
        seed: 110,
        ..BEECH
    },
    Species {
        name: "birch",
        share: Share::Chance(Chance {
            upland: 2.0,
            damp: 1.5,
            stand: 50.0,
            control: Some(TEMPERATE),
            ..Chance::of(0.22)
        }),
        individuals: &trees(19.0),
        foot: 0.016,
        colour: Colour::Painted(vec3(3.8, 2.9, 1.8)),
        autumn: Some([vec3(0.48, 0.33, 0.03), vec3(0.4, 0.34, 0.05)]),
        form: GrowthForm::Tree(&kinds::BIRCH),
        seed: 120,
        ..BEECH
    },
    Species {
        name: "spruce",
        share: Share::Chance(Chance { control: Some(CONIFERS), ..Chance::of(1.0) }),
        individuals: &trees(25.0),
        foot: 0.02,
        colour: Colour::Painted(vec3(2.55, 2.15, 1.45)),
        colour_variation: vec3(0.45, 0.3, 0.25),
        autumn: None,
        form: GrowthForm::Tree(&kinds::SPRUCE),
        seed: 130,
        ..BEECH
    },
    Species {
        name: "pine",
        share: Share::Chance(Chance {
            damp: -2.0,
            sunny: 2.5,
            stand: 90.0,
            control: Some(CONIFERS),
            ..Chance::of(0.27)
        }),
        individuals: &trees(22.0),
        foot: 0.02,
        colour: Colour::Painted(vec3(3.0, 2.4, 2.1)),
        autumn: None,
        form: GrowthForm::Tree(&kinds::PINE),
        seed: 140,
        ..BEECH
    },
    Species {
        name: "willow",
        share: Share::Chance(Chance {
            upland: -3.0,
            stand: 30.0,
            control: Some(TEMPERATE),
            waterside: Some(Waterside::Banks),
            ..Chance::of(0.6)
        }),
        individuals: &[one(Mature, 13.0), one(Mature, 10.5), one(Young, 4.5), one(Dead, 8.0)],
        foot: 0.035,
        colour: Colour::Painted(vec3(4.0, 3.2, 3.0)),
        autumn: Some([vec3(0.36, 0.32, 0.07), vec3(0.27, 0.29, 0.08)]),
        form: GrowthForm::Tree(&kinds::WILLOW),
        seed: 145,
        ..BEECH
    },
    Species {
        name: "palm",
        share: Share::Chance(Chance { ceiling: Some([45.0, 75.0]), control: Some(PALMS), ..Chance::of(1.0) }),
        individuals: &[
            one(Mature, 18.0),
            one(Mature, 15.0),
            one(Mature, 20.0),
            one(OpenGrown, 13.0),
            one(Young, 7.0),
            one(Young, 3.2),
            one(Stunted, 5.0),
        ],
        foot: 0.022,
        colour: Colour::Painted(vec3(2.6, 2.1, 1.2)),
        autumn: None,
        form: GrowthForm::Fronds(Fronds {
            count: 32,
            length: 1.2,
            rise: [80.0, -30.0],
            leaflets: [46, 26, 7, 0, 0],
            leaflet_length: 0.19,
            fill: 0.85,
            hang: 0.75,
            lobes: 0,
            trunk: Some([0.17, 4.6]),
        }),
        seed: 150,
        ..BEECH
    },
    Species {
        name: "shrub",
        habitat: &Habitat::SCRUB,
        individuals: &[one(Mature, 2.4), one(Mature, 1.9), one(Mature, 1.5)],
        foot: 0.1,
        colour: Colour::Painted(vec3(2.5, 2.1, 1.3)),
        autumn: Some([vec3(0.3, 0.07, 0.025), vec3(0.36, 0.25, 0.04)]),
        form: GrowthForm::Tree(&kinds::SHRUB),
        seed: 160,
        ..BEECH
    },
    Species {
        name: "sagebrush",
        habitat: &Habitat::SCRUB,
        share: Share::Chance(Chance { control: Some(ARID), ..Chance::of(1.0) }),
        individuals: &[one(Mature, 1.15), one(Mature, 0.9), one(Mature, 0.7), one(Dead, 0.9)],
        foot: 0.1,
        colour: Colour::Painted(vec3(3.4, 3.0, 3.9)),
        autumn: None,
        form: GrowthForm::Tree(&kinds::SAGEBRUSH),
        seed: 170,
        ..BEECH
    },
    Species {
        name: "cactus",
        habitat: &Habitat::SCRUB,
        share: Share::Chance(Chance { sunny: 3.0, stand: 150.0, control: Some(ARID), ..Chance::of(0.012) }),
        individuals: &[one(Mature, 7.5), one(Mature, 6.0), one(Mature, 5.0), one(Young, 2.2)],
        foot: 0.05,
        colour: Colour::Own(vec3(0.12, 0.16, 0.075)),
        colour_variation: Vec3::splat(0.25),
        autumn: None,
        form: GrowthForm::Cactus,
        seed: 180,
    },
    Species {
        name: "log",
        habitat: &Habitat::DEAD_WOOD,
        individuals: &[one(Mature, 0.45), one(Mature, 0.32), one(Mature, 0.2)],
        form: GrowthForm::Log,
        seed: 300,
        ..GRASS
    },
    Species {
        name: "stump",
        habitat: &Habitat::DEAD_WOOD,
        share: Share::Chance(Chance::of(0.3)),
        individuals: &[one(Mature, 0.55), one(Mature, 1.3)],
        foot: 0.35,
        form: GrowthForm::Stump,
        seed: 310,
        ..GRASS
    },
    Species {
        name: "fern",
        habitat: &Habitat::HERBS,
        individuals: &[one(Mature, 0.75), one(Mature, 0.62), one(Mature, 0.85), one(Young, 0.4)],
        foot: 0.0,
        colour: Colour::Painted(vec3(3.3, 2.8, 1.4)),
        autumn: Some([vec3(0.26, 0.11, 0.03), vec3(0.32, 0.24, 0.05)]),
        form: GrowthForm::Fronds(Fronds {
            count: 11,
            length: 1.55,
            rise: [80.0, 42.0],
            leaflets: [24, 20, 8, 0, 0],
            leaflet_length: 0.13,
            fill: 0.72,
            hang: 0.2,
            lobes: 7,
            trunk: None,
        }),
        seed: 320,
        ..BEECH
    },
    Species {
        name: "bilberry",
        habitat: &Habitat::HERBS,
        share: Share::Chance(Chance {
            upland: 2.0,
            damp: -2.5,
            stand: 22.0,
            control: Some(CONIFERS),
            ..Chance::of(0.7)
        }),
        individuals: &[one(Mature, 0.36), one(Mature, 0.3)],
        foot: 0.0,
        colour: Colour::Painted(vec3(3.3, 2.8, 1.4)),
        autumn: Some([vec3(0.3, 0.04, 0.025), vec3(0.3, 0.13, 0.03)]),
        form: GrowthForm::Tree(&kinds::BILBERRY),
        seed: 330,
        ..BEECH
    },
    Species {
        name: "reed",
        habitat: &Habitat::HERBS,
        share: Share::Chance(Chance { waterside: Some(Waterside::Shallows), ..Chance::of(1.0) }),
        individuals: &[one(Mature, 1.5), one(Mature, 1.25), one(Young, 0.9)],
        foot: 0.0,
        colour: Colour::Painted(vec3(3.9, 3.1, 1.9)),
        autumn: Some([vec3(0.34, 0.26, 0.11), vec3(0.3, 0.26, 0.09)]),
        form: GrowthForm::Reeds,
        seed: 340,
        ..BEECH
    },
    GRASS,
    Species {
        name: "daisy",
        share: Share::Chance(Chance { sunny: 2.0, damp: -1.0, ..FLOWERS }),
        individuals: &[one(Mature, 0.36), one(Young, 0.22)],
        form: GrowthForm::Grass(Grass {
            flower: Some(Flower {
                count: 9,
                height: 1.25,
                petals: vec3(0.6, 0.6, 0.57),
                centre: vec3(0.55, 0.36, 0.02),
                radius: 0.02,
                spike: 0.0,
            }),
        }),
        seed: 210,
        ..GRASS
    },
    Species {
        name: "buttercup",
        share: Share::Chance(Chance { damp: 3.0, stand: 8.0, ..FLOWERS }),
        individuals: &[one(Mature, 0.4), one(Young, 0.22)],
        form: GrowthForm::Grass(Grass {
            flower: Some(Flower {
                count: 16,
                height: 1.2,
                petals: vec3(0.6, 0.45, 0.015),
                centre: vec3(0.45, 0.36, 0.02),
                radius: 0.012,
                spike: 0.0,
            }),
        }),
        seed: 220,
        ..GRASS
    },
    Species {
        name: "lupin",
        share: Share::Chance(Chance { amount: 0.015, upland: 3.0, stand: 3.0, ..FLOWERS }),
        individuals: &[one(Mature, 0.48), one(Young, 0.3)],
        form: GrowthForm::Grass(Grass {
            flower: Some(Flower {
                count: 4,
                height: 1.5,
                petals: vec3(0.15, 0.1, 0.42),
                centre: vec3(0.36, 0.34, 0.46),
                radius: 0.026,
                spike: 0.22,
            }),
        }),
        seed: 230,
        ..GRASS
    },
    Species {
        name: "leaves",
        share: Share::Chance(ON_THE_FLOOR),
        individuals: &[one(Mature, 0.1); 3],
        form: GrowthForm::Litter(150),
        seed: 240,
        ..GRASS
    },
    Species {
        name: "sticks",
        share: Share::Chance(Chance { control: Some(CONIFERS), ..ON_THE_FLOOR }),
        individuals: &[one(Mature, 0.1); 3],
        form: GrowthForm::Litter(0),
        seed: 250,
        ..GRASS
    },
    Species {
        name: "moss",
        share: Share::Chance(Chance {
            amount: 0.42,
            upland: 1.5,
            damp: 2.5,
            sunny: -2.0,
            stand: 3.0,
            ..ON_THE_FLOOR
        }),
        individuals: &[one(Mature, 0.1); 3],
        colour: Colour::Painted(vec3(0.72, 0.85, 0.5)),
        form: GrowthForm::Moss,
        seed: 260,
        ..GRASS
    },
    ROCK,
    STONES,
    CRAG,
    BEDDED_CRAG,
];
