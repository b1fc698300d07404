//! What the ground is made of: soil, plant cover and a cap, laid in that order over rock.

use crate::parameter::{ANY, FRACTION, Parameter, SLOPE, within};
use crate::{Colour, Level};

/// 0 at the waterline and 1 at the summit; the margin lets a window close or stay open.
const ALTITUDE: Parameter = within(-0.5, 1.5).slider(-0.2, 1.2);

choice! {
    /// A climate and a geology.
    pub enum MaterialPreset {
        Verdant = "verdant",
        Desert = "desert",
        Volcanic = "volcanic",
        Arctic = "arctic",
        Alpine = "alpine",
        Tropical = "tropical",
        Lunar = "lunar",
        /// An edited material.
        Custom = "custom",
    }
}

parameters! {
    /// Four layers of ground. Altitudes are metres, or run from 0 at the waterline to 1 at the summit.
    pub struct Material as "material" {
        /// The preset that this material is, until something in it is edited.
        preset: MaterialPreset = MaterialPreset::Verdant, ANY;
        /// Colour of bare rock.
        rock_colour: Colour = Colour(0x77726a), ANY;
        /// Colour of the paler or darker beds in the rock.
        rock_accent: Colour = Colour(0x8f8678), ANY;
        /// How strongly beds stripe the rock.
        strata: f32 = 0.3, FRACTION;
        /// Dark streaks down old cliffs.
        varnish: f32 = 0.3, FRACTION;
        /// Roughness of the ground below the size of a cell.
        grain: f32 = 0.6, FRACTION;
        /// How much of the steep, bare rock breaks out in crags.
        crags: f32 = 0.8, FRACTION;
        /// Colour of soil and scree.
        soil_colour: Colour = Colour(0x7a705e), ANY;
        /// Colour of patches in the soil.
        soil_accent: Colour = Colour(0x6b6450), ANY;
        /// Altitude where soil begins.
        soil_from: Level = Level::Fraction(-0.2), ALTITUDE;
        /// Altitude where soil ends.
        soil_to: Level = Level::Fraction(1.2), ALTITUDE;
        /// Steepest slope that holds soil.
        soil_slope: f32 = 40.0, SLOPE;
        /// Colour of grass and other low plants.
        cover_colour: Colour = Colour(0x55663a), ANY;
        /// Colour of the cover where it is high or dry.
        cover_accent: Colour = Colour(0x777548), ANY;
        /// Altitude where plant cover begins.
        cover_from: Level = Level::Fraction(-0.2), ALTITUDE;
        /// Altitude where plant cover ends.
        cover_to: Level = Level::Fraction(0.9), ALTITUDE;
        /// Steepest slope that holds plant cover.
        cover_slope: f32 = 39.0, SLOPE;
        /// Share of the cover that is woodland or scrub.
        forest: f32 = 0.55, FRACTION;
        /// Share of the trees that are conifers. They keep to the higher ground.
        conifers: f32 = 0.3, FRACTION;
        /// Share of the trees near the shore that are palms.
        palms: f32 = 0.0, FRACTION;
        /// How thickly lone bushes dot open ground.
        scrub: f32 = 0.1, FRACTION;
        /// Colour of the canopy.
        forest_colour: Colour = Colour(0x2f4228), ANY;
        /// Colour of the cap: snow, ash or caprock.
        cap_colour: Colour = Colour(0xe6e8ec), ANY;
        /// Altitude where the cap begins.
        cap_from: Level = Level::Fraction(1.2), ALTITUDE;
        /// Altitude where the cap ends.
        cap_to: Level = Level::Fraction(1.5), ALTITUDE;
        /// Steepest slope that holds the cap.
        cap_slope: f32 = 42.0, SLOPE;
        /// Colour of what water has laid down the gullies.
        sediment_colour: Colour = Colour(0x8d8573), ANY;
        /// Opacity of the sediment.
        sediment: f32 = 0.35, FRACTION;
        /// Colour of beaches and shallows.
        sand_colour: Colour = Colour(0xa39a82), ANY;
        /// How far beaches reach up gentle shores. At 0, a shore is mud and reeds.
        beach: f32 = 0.25, FRACTION;
        /// How much of the river network runs with water.
        streams: f32 = 0.5, FRACTION;
    }
}

impl Material {
    /// The lower and the upper edge of the soil, the cover and the cap.
    pub fn windows(&self) -> [[Level; 2]; 3] {
        [[self.soil_from, self.soil_to], [self.cover_from, self.cover_to], [self.cap_from, self.cap_to]]
    }

    /// Whether its climate has an autumn. Nothing sheds its leaves where palms are the rule.
    pub fn sheds_leaves(&self) -> bool {
        self.palms < 0.5
    }

    pub fn map_levels(self, change: impl Fn(Level) -> Level) -> Self {
        let [[soil_from, soil_to], [cover_from, cover_to], [cap_from, cap_to]] =
            self.windows().map(|window| window.map(&change));
        Self { soil_from, soil_to, cover_from, cover_to, cap_from, cap_to, ..self }
    }
}
