//! The materials that come with the program. Colours are albedos, which look duller than the lit ground.

use crate::{Colour, Level, Material, MaterialPreset};

/// What a material becomes under a preset. `custom` keeps its values.
pub(crate) fn adopted(present: Material, preset: MaterialPreset) -> Material {
    let material = match preset {
        MaterialPreset::Verdant => Material::default(),
        MaterialPreset::Desert => desert(),
        MaterialPreset::Volcanic => volcanic(),
        MaterialPreset::Arctic => arctic(),
        MaterialPreset::Alpine => alpine(),
        MaterialPreset::Tropical => tropical(),
        MaterialPreset::Lunar => lunar(),
        MaterialPreset::Custom => present,
    };
    Material { preset, ..material }
}

fn alpine() -> Material {
    Material {
        rock_colour: Colour(0x5f5d5b),
        rock_accent: Colour(0x837d74),
        strata: 0.25,
        grain: 0.8,
        soil_colour: Colour(0x7d7971),
        soil_accent: Colour(0x6f685b),
        soil_slope: 35.0,
        cover_to: Level::Fraction(0.5),
        cover_slope: 47.0,
        forest: 0.68,
        conifers: 0.93,
        scrub: 0.03,
        forest_colour: Colour(0x283a28),
        cap_from: Level::Fraction(0.52),
        cap_slope: 48.0,
        sediment_colour: Colour(0x8a867d),
        ..Material::default()
    }
}

fn arctic() -> Material {
    Material {
        rock_colour: Colour(0x4a4a4d),
        rock_accent: Colour(0x66625e),
        soil_colour: Colour(0x5f5b55),
        soil_accent: Colour(0x575243),
        cover_colour: Colour(0x5c5b45),
        cover_accent: Colour(0x6e6450),
        cover_to: Level::Fraction(0.15),
        forest: 0.0,
        scrub: 0.0,
        cap_from: Level::Fraction(0.1),
        sand_colour: Colour(0x66635f),
        streams: 0.3,
        ..alpine()
    }
}

fn desert() -> Material {
    Material {
        rock_colour: Colour(0x8a563c),
        rock_accent: Colour(0xa67a56),
        strata: 0.8,
        varnish: 0.5,
        grain: 0.7,
        soil_colour: Colour(0x976a4c),
        soil_accent: Colour(0x977050),
        soil_slope: 37.0,
        cover_colour: Colour(0x8b7654),
        cover_accent: Colour(0xa2734e),
        cover_to: Level::Fraction(1.3),
        cover_slope: 9.0,
        forest: 0.0,
        scrub: 0.4,
        forest_colour: Colour(0x44492f),
        cap_colour: Colour(0xb8a486),
        cap_from: Level::Fraction(1.4),
        sediment_colour: Colour(0xa88868),
        sediment: 0.45,
        sand_colour: Colour(0xad9574),
        streams: 0.15,
        ..Material::default()
    }
}

fn volcanic() -> Material {
    Material {
        rock_colour: Colour(0x383433),
        rock_accent: Colour(0x52423c),
        strata: 0.2,
        grain: 0.9,
        crags: 0.15,
        soil_colour: Colour(0x363738),
        soil_accent: Colour(0x4e4b4a),
        soil_slope: 35.0,
        cover_colour: Colour(0x555a39),
        cover_accent: Colour(0x443f38),
        cover_to: Level::Fraction(-0.03),
        cover_slope: 22.0,
        forest: 0.0,
        scrub: 0.0,
        cap_colour: Colour(0x858381),
        cap_from: Level::Fraction(0.66),
        cap_slope: 42.0,
        sediment_colour: Colour(0x79746e),
        sediment: 0.6,
        sand_colour: Colour(0x3b3a3a),
        streams: 0.0,
        ..Material::default()
    }
}

fn tropical() -> Material {
    Material {
        rock_colour: Colour(0x4f4942),
        rock_accent: Colour(0x6c5f50),
        soil_colour: Colour(0x6e5640),
        soil_accent: Colour(0x5a5538),
        soil_slope: 52.0,
        cover_colour: Colour(0x4e5f33),
        cover_accent: Colour(0x687340),
        cover_to: Level::Fraction(1.3),
        cover_slope: 53.0,
        forest: 0.66,
        conifers: 0.0,
        palms: 0.8,
        forest_colour: Colour(0x324628),
        sediment: 0.1,
        sand_colour: Colour(0xc4b99c),
        beach: 0.5,
        streams: 0.3,
        ..Material::default()
    }
}

fn lunar() -> Material {
    Material {
        rock_colour: Colour(0x6c6a67),
        rock_accent: Colour(0x86837f),
        strata: 0.0,
        varnish: 0.0,
        grain: 0.45,
        crags: 0.1,
        soil_colour: Colour(0x6d6b68),
        soil_accent: Colour(0x595857),
        soil_slope: 30.0,
        cover_to: Level::Fraction(-0.5),
        forest: 0.0,
        scrub: 0.0,
        sediment: 0.0,
        sand_colour: Colour(0x6d6b68),
        streams: 0.0,
        ..Material::default()
    }
}
