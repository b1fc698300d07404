//! The species. To add one, add an entry, and run this crate's tests with `BLESS=1` to list it in the manual.

use glam::{Vec3, vec3};

use crate::growth::{
    Boulder, Bush, BushLevel, Conical, ConicalLevel, GrowthForm, Lobed, LobedLevel, Palm, PalmLevel, Tuft,
    TuftLevel,
};
use crate::habitat::Habitat;
use crate::mesh::Facets;
use crate::species::{Amount, Chance, Colour, RandomStream, Share, Species};
use crate::warp::Warp;

/// Leaves differ most in red, between a bluish and a yellowish green.
const LEAF_VARIATION: Vec3 = vec3(0.55, 0.35, 0.2);
const BROWN_BARK: Vec3 = vec3(0.11, 0.085, 0.065);

/// Leaves are brighter than the painted canopy, which has the shade between the crowns in it.
pub const SPECIES: &[Species] = &[
    Species {
        name: "conifer",
        habitat: &Habitat::WOODLAND,
        share: Share::Chance(Chance {
            amount: Amount::Control("conifers", |material| material.conifers),
            upland_bias: 2.5,
            ceiling: None,
            stream: Some(RandomStream { salt: 40, lane: 2 }),
        }),
        height: 23.0,
        foot: 0.035,
        colour: Colour::Painted(vec3(1.8, 1.5, 1.5)),
        colour_variation: LEAF_VARIATION,
        bark: BROWN_BARK,
        form: GrowthForm::Conical(Conical {
            trunk: &[(Vec3::ZERO, 0.016), (vec3(0.0, 0.5, 0.0), 0.008)],
            radius: 0.2,
            taper: 0.85,
            levels: [
                ConicalLevel { whorls: 7, points: 8, trunk_sides: 5, boughs: 150 },
                ConicalLevel { whorls: 4, points: 8, trunk_sides: 3, boughs: 0 },
                ConicalLevel { whorls: 1, points: 5, trunk_sides: 0, boughs: 0 },
            ],
        }),
        seed: 0,
        // A slim fir, and a pine with its crown held high.
        warps: [
            Warp::Scale { girth: 0.72, flare: 0.0, height: 1.08 },
            Warp::LiftCrown { girth: 0.8, flare: 1.1, lift: 0.38, height: 0.9 },
        ],
        capacity: 1.0,
    },
    Species {
        name: "broadleaf",
        habitat: &Habitat::WOODLAND,
        share: Share::Rest,
        height: 16.0,
        foot: 0.035,
        colour: Colour::Painted(vec3(2.6, 2.1, 1.7)),
        colour_variation: LEAF_VARIATION,
        bark: BROWN_BARK,
        form: GrowthForm::Lobed(Lobed {
            trunk: &[(Vec3::ZERO, 0.028), (vec3(0.0, 0.35, 0.0), 0.018)],
            spread: 0.27,
            crown_base: 0.42,
            crown_rise: 0.38,
            levels: [
                LobedLevel {
                    trunk_sides: 5,
                    lobes: 9,
                    lobe_radius: 0.18,
                    core: 0.8,
                    sprays: 120,
                    spray_size: 0.036,
                },
                LobedLevel {
                    trunk_sides: 3,
                    lobes: 5,
                    lobe_radius: 0.25,
                    core: 1.0,
                    sprays: 4,
                    spray_size: 0.09,
                },
            ],
            far_centre: 0.4,
            far_radii: vec3(0.45, 0.58, 0.45),
        }),
        seed: 0xe77f_617a,
        // A poplar, and a spreading oak.
        warps: [
            Warp::StretchCrown { girth: 0.78, flare: -0.4, stretch: 1.35, drop: 0.15 },
            Warp::LiftCrown { girth: 0.9, flare: 0.5, lift: 0.15, height: 0.85 },
        ],
        capacity: 1.0,
    },
    Species {
        name: "palm",
        habitat: &Habitat::WOODLAND,
        share: Share::Chance(Chance {
            amount: Amount::Control("palms", |material| material.palms),
            upland_bias: 0.0,
            ceiling: Some([45.0, 75.0]),
            stream: Some(RandomStream { salt: 40, lane: 1 }),
        }),
        height: 16.0,
        foot: 0.035,
        colour: Colour::Painted(vec3(2.6, 2.1, 1.7)),
        colour_variation: LEAF_VARIATION,
        bark: BROWN_BARK,
        form: GrowthForm::Palm(Palm {
            trunk: [(Vec3::ZERO, 0.02), (vec3(0.06, 0.4, 0.0), 0.013), (vec3(0.09, 0.82, 0.0), 0.011)],
            frond_length: 0.3,
            leaflet_length: 0.045,
            levels: [
                PalmLevel { trunk_sides: 5, fronds: 18, segments: 5 },
                PalmLevel { trunk_sides: 4, fronds: 10, segments: 2 },
                PalmLevel { trunk_sides: 3, fronds: 6, segments: 1 },
            ],
        }),
        seed: 0,
        // A leaning coconut palm, and a stout date palm.
        warps: [Warp::Lean { by: 0.3, up_to: 0.82 }, Warp::Shorten { by: 0.45, up_to: 0.6 }],
        capacity: 0.25,
    },
    Species {
        name: "shrub",
        habitat: &Habitat::SCRUB,
        share: Share::Rest,
        height: 2.0,
        foot: 0.7,
        colour: Colour::Painted(Vec3::splat(1.9)),
        colour_variation: LEAF_VARIATION,
        bark: BROWN_BARK,
        form: GrowthForm::Bush(Bush {
            centre: 0.3,
            radii: vec3(0.75, 0.65, 0.75),
            levels: [
                BushLevel {
                    core: 0.7,
                    facets: Facets { sides: 6, rings: 2 },
                    openness: 0.5,
                    sprays: 420,
                    spray_size: 0.1,
                },
                BushLevel {
                    core: 0.85,
                    facets: Facets { sides: 5, rings: 2 },
                    openness: 0.75,
                    sprays: 26,
                    spray_size: 0.3,
                },
                BushLevel {
                    core: 1.0,
                    facets: Facets { sides: 5, rings: 1 },
                    openness: 0.9,
                    sprays: 0,
                    spray_size: 0.0,
                },
            ],
        }),
        seed: 0xb359_9f23,
        // A low mat, and a vase.
        warps: [
            Warp::Scale { girth: 1.0, flare: 0.0, height: 0.6 },
            Warp::Scale { girth: 0.5, flare: 0.7, height: 1.3 },
        ],
        capacity: 0.5,
    },
    Species {
        name: "rock",
        habitat: &Habitat::SCREE,
        share: Share::Rest,
        height: 1.0,
        foot: 1.05,
        colour: Colour::Painted(Vec3::ONE),
        colour_variation: Vec3::ZERO,
        bark: BROWN_BARK,
        form: GrowthForm::Boulder(Boulder {
            centre: 0.3,
            radii: vec3(0.8, 0.68, 0.65),
            levels: [
                Facets { sides: 7, rings: 4 },
                Facets { sides: 5, rings: 2 },
                Facets { sides: 5, rings: 1 },
            ],
        }),
        seed: 0xcdf6_94f5,
        // A slab, and a tor.
        warps: [
            Warp::Scale { girth: 1.0, flare: 0.0, height: 0.5 },
            Warp::Scale { girth: 0.9, flare: -0.3, height: 1.4 },
        ],
        capacity: 0.5,
    },
    Species {
        name: "grass",
        habitat: &Habitat::MEADOW,
        share: Share::Rest,
        height: 0.5,
        foot: 0.7,
        colour: Colour::Painted(Vec3::ONE),
        colour_variation: LEAF_VARIATION,
        bark: BROWN_BARK,
        form: GrowthForm::Tuft(Tuft {
            radius: 0.55,
            splay: 0.35,
            levels: [
                TuftLevel { blades: 14, half_width: 0.022 },
                TuftLevel { blades: 6, half_width: 0.05 },
                TuftLevel { blades: 3, half_width: 0.11 },
            ],
        }),
        seed: 0x106f_99af,
        // Tall and close, and short and spreading.
        warps: [
            Warp::Scale { girth: 0.8, flare: 0.0, height: 1.25 },
            Warp::Scale { girth: 1.0, flare: 0.3, height: 0.65 },
        ],
        capacity: 0.5,
    },
];
