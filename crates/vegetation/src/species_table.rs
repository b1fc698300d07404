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

/// These grow only where the user names them.
const PLANTED_TREE: Species = Species { share: Share::Chance(Chance::of(0.0)), ..BEECH };
const PLANTED_FLOWER: Species =
    Species { share: PLANTED_TREE.share, individuals: &[one(Mature, 0.42), one(Young, 0.3)], ..GRASS };

const fn flowering(flower: Flower) -> GrowthForm {
    GrowthForm::Grass(Grass { flower: Some(flower) })
}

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
                nod: 0.0,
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
                nod: 0.0,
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
                nod: 0.0,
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
    Species {
        name: "maple",
        individuals: &[one(Mature, 17.0), one(Mature, 14.0), one(OpenGrown, 12.0), one(Young, 5.0)],
        colour: Colour::Painted(vec3(3.3, 2.7, 1.3)),
        autumn: Some([vec3(0.42, 0.035, 0.02), vec3(0.48, 0.14, 0.02)]),
        seed: 500,
        ..PLANTED_TREE
    },
    Species {
        name: "cherry",
        individuals: &[one(Mature, 9.0), one(OpenGrown, 8.0), one(OpenGrown, 7.0)],
        colour: Colour::Own(vec3(0.62, 0.4, 0.47)),
        colour_variation: vec3(0.1, 0.25, 0.2),
        autumn: None,
        form: GrowthForm::Tree(&kinds::WILLOW),
        seed: 510,
        ..PLANTED_TREE
    },
    Species {
        name: "acacia",
        individuals: &[one(Mature, 10.0), one(Mature, 8.0), one(Mature, 6.5)],
        autumn: None,
        form: GrowthForm::Tree(&kinds::ACACIA),
        seed: 520,
        ..PLANTED_TREE
    },
    Species {
        name: "redwood",
        individuals: &[one(Mature, 26.0), one(Mature, 23.0), one(Mature, 20.0)],
        foot: 0.04,
        colour: Colour::Painted(vec3(2.7, 2.3, 1.4)),
        autumn: None,
        form: GrowthForm::Tree(&kinds::REDWOOD),
        seed: 530,
        ..PLANTED_TREE
    },
    Species {
        name: "bamboo",
        individuals: &[one(Mature, 13.0), one(Mature, 11.0), one(Mature, 9.0)],
        foot: 0.15,
        colour: Colour::Painted(vec3(4.2, 3.4, 1.5)),
        autumn: None,
        form: GrowthForm::Tree(&kinds::BAMBOO),
        seed: 540,
        ..PLANTED_TREE
    },
    Species {
        name: "snag",
        individuals: &[one(Mature, 9.0), one(Mature, 7.0), one(Mature, 5.5)],
        colour: Colour::Own(vec3(0.2, 0.16, 0.1)),
        autumn: None,
        form: GrowthForm::Snag(&kinds::SNAG),
        seed: 550,
        ..PLANTED_TREE
    },
    Species {
        name: "poppy",
        form: flowering(Flower {
            count: 14,
            height: 1.35,
            petals: vec3(0.6, 0.025, 0.012),
            centre: vec3(0.02, 0.015, 0.015),
            radius: 0.038,
            spike: 0.0,
            nod: 0.5,
        }),
        seed: 560,
        ..PLANTED_FLOWER
    },
    Species {
        name: "sunflower",
        individuals: &[one(Mature, 0.5), one(Mature, 0.44)],
        form: flowering(Flower {
            count: 2,
            height: 2.3,
            petals: vec3(0.65, 0.42, 0.01),
            centre: vec3(0.05, 0.022, 0.008),
            radius: 0.15,
            spike: 0.0,
            nod: 2.5,
        }),
        seed: 570,
        ..PLANTED_FLOWER
    },
    Species {
        name: "lavender",
        form: flowering(Flower {
            count: 44,
            height: 1.3,
            petals: vec3(0.2, 0.11, 0.46),
            centre: vec3(0.3, 0.2, 0.52),
            radius: 0.016,
            spike: 0.13,
            nod: 0.0,
        }),
        seed: 580,
        ..PLANTED_FLOWER
    },
    Species {
        name: "heather",
        individuals: &[one(Mature, 0.26), one(Young, 0.2)],
        form: flowering(Flower {
            count: 48,
            height: 1.2,
            petals: vec3(0.26, 0.08, 0.22),
            centre: vec3(0.38, 0.17, 0.34),
            radius: 0.02,
            spike: 0.14,
            nod: 0.0,
        }),
        seed: 590,
        ..PLANTED_FLOWER
    },
    Species {
        name: "bluebell",
        individuals: &[one(Mature, 0.24), one(Young, 0.2)],
        form: flowering(Flower {
            count: 36,
            height: 1.4,
            petals: vec3(0.14, 0.14, 0.55),
            centre: vec3(0.22, 0.2, 0.6),
            radius: 0.024,
            spike: 0.1,
            nod: 0.0,
        }),
        seed: 600,
        ..PLANTED_FLOWER
    },
    ROCK,
    STONES,
    CRAG,
    BEDDED_CRAG,
];
