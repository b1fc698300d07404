//! The level of the sea, as a step is told it.

use burysu_scene::{Level, Terrain};
use serde::{Deserialize, Serialize};

use crate::{Fit, Ground, Origin};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Sea {
    None,
    Y(f32),
    OfDatum(f32),
}

impl Sea {
    pub fn of(terrain: &Terrain) -> Self {
        match terrain.sea {
            None => Self::None,
            Some(Level::Metres(altitude)) => Self::Y(terrain.exaggeration().y(altitude)),
            Some(Level::Fraction(fraction)) => Self::OfDatum(fraction),
        }
    }

    pub fn reads_datum(self) -> bool {
        matches!(self, Self::OfDatum(_))
    }

    pub fn y(self, datum: Option<&Ground>, origin: &Origin) -> Option<f32> {
        match self {
            Self::None => None,
            Self::Y(y) => Some(y),
            Self::OfDatum(fraction) => {
                let range = datum.expect("the plan gives it the datum").land.range();
                Some(Level::Fraction(fraction).y(Fit::datum(origin, range)))
            }
        }
    }
}
