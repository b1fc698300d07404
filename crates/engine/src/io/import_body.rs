//! How land starts out on a body other than the Earth.

use burysu_formats::{Elevation, Georeference, Sea};
use burysu_scene::{Command, Group, MaterialPreset};

/// From the polar radius to a little over the equatorial one, in metres.
const MARS: std::ops::Range<f64> = 3_370_000.0..3_400_000.0;

#[derive(Clone, Copy)]
pub(super) enum OtherBody {
    Mars,
    /// The Moon, and any other.
    Airless,
}

impl OtherBody {
    pub fn of(elevation: &Elevation) -> Option<Self> {
        let radius = || Georeference::from_json(elevation.georeference.as_ref()?)?.radius_m();
        let is_mars = || radius().is_some_and(|radius| MARS.contains(&radius));
        (elevation.sea == Sea::OffEarth).then(|| if is_mars() { Self::Mars } else { Self::Airless })
    }

    pub fn material(self) -> MaterialPreset {
        match self {
            Self::Mars => MaterialPreset::Desert,
            Self::Airless => MaterialPreset::Lunar,
        }
    }

    /// What takes the life and the water out of its material.
    pub fn barren(self) -> Option<Command> {
        let values =
            [("scrub", 0.0), ("cover_to", -0.5), ("streams", 0.0), ("varnish", 0.2), ("strata", 0.4)];
        matches!(self, Self::Mars)
            .then(|| Command::set(Group::Material, values.map(|(name, value)| (name, value.into()))))
    }

    pub fn sky(self) -> Command {
        let clear = ["cloud_coverage", "cirrus", "mist"].map(|name| (name, 0.into()));
        let air = match self {
            Self::Mars => vec![
                ("haze", 35.into()),
                ("horizon_tint", "#ffb880".into()),
                ("zenith_tint", "#ffb070".into()),
            ],
            Self::Airless => vec![("air", 0.into()), ("sun_elevation", 26.into()), ("exposure", 0.3.into())],
        };
        Command::set(Group::Sky, clear.into_iter().chain(air))
    }
}
