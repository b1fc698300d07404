//! `sky dice`: another hour and other weather, as they come together outdoors.

use burysu_scene::{Command, Group, Parameters, Sky, tidy};

use crate::edit::edit;
use crate::error::MuseError;
use crate::outcome::Outcome;
use crate::random::Random;
use crate::step::UndoStep;
use crate::words::{Word, split};

pub(crate) const DICE_USAGE: &str = "sky dice [SEED]";
pub(crate) const DICE_HELP: &str = "Picks an hour and weather, with the sun beside or ahead of the camera. About half of its skies have few clouds or none. Without a seed, each roll follows from the sky before it.";

/// Its name, its chances in twenty, its preset, and settings that are each picked from a range.
const WEATHERS: [(&str, usize, &str, &str); 10] = [
    ("a clear day", 3, "clear_day", "sun_elevation=14:50 haze=1.5:5 cloud_coverage=0:0 cirrus=0:0.3"),
    ("a few clouds", 2, "clear_day", "sun_elevation=12:40 haze=2:6 cloud_coverage=0.05:0.14 cirrus=0:0.5"),
    ("the golden hour", 3, "golden_hour", "sun_elevation=5:11 haze=3:8 cloud_coverage=0:0.1 cirrus=0.1:0.7"),
    ("dawn", 2, "dawn", "sun_elevation=2:7 mist=0.2:0.45 mist_wisps=0.1:0.5 mackerel=0:0.3"),
    ("a mackerel sky", 1, "clear_day", "sun_elevation=5:25 cloud_coverage=0:0 mackerel=0.4:0.8"),
    ("a veiled sun", 1, "clear_day", "sun_elevation=12:35 haze=5:10 cloud_coverage=0:0.15 veil=0.4:0.8"),
    (
        "fair weather",
        3,
        "clear_day",
        "sun_elevation=15:45 cloud_coverage=0.2:0.45 cloud_scale=1500:3500 cloud_towers=0.05:0.6",
    ),
    ("dusk", 2, "dusk", "sun_elevation=0.5:4 cloud_coverage=0.1:0.35 cirrus=0.2:0.8"),
    ("an overcast day", 2, "overcast", "sun_elevation=20:45 mist_wisps=0:0.5 wetness=0:0.6"),
    ("a storm", 1, "storm", "sun_elevation=8:22 cloud_coverage=0.6:0.9 rain=0.4:0.9"),
];

/// `words` are those after `sky dice`.
pub(crate) async fn roll(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let before = *step.document().sky();
    let seed = match words {
        [] => before.sun_azimuth.to_bits() ^ before.sun_elevation.to_bits().rotate_left(13),
        [Word::Bare(seed)] if let Ok(seed) = seed.parse::<u32>() => seed,
        _ => return Err(MuseError::Usage(DICE_USAGE.to_owned())),
    };
    let mut random = Random(seed.wrapping_mul(0x9e37_79b9));
    let chances = Vec::from_iter(WEATHERS.iter().flat_map(|weather| std::iter::repeat_n(weather, weather.1)));
    let (name, _, preset, ranges) = chances[random.index(chances.len())];
    let turn = random.between(35.0, 115.0).copysign(random.between(-1.0, 1.0));
    let azimuth = (step.document().camera().heading + turn).round().rem_euclid(360.0);
    let mut line = format!("{preset} sun_azimuth={azimuth} air={}", tidy(before.air));
    for (setting, range) in ranges.split(' ').filter_map(|setting| setting.split_once('=')) {
        let ends = Vec::from_iter(range.split(':').filter_map(|end| end.parse().ok()));
        line += &format!(" {setting}={:.2}", random.between(ends[0], ends[1]));
    }
    edit(step, Group::Sky, &split(&line)?).await?;
    if before.air > 0.0 {
        return Ok(Outcome::saying(*name));
    }
    // Without air there is no weather.
    let sky =
        Sky { sun_azimuth: azimuth, sun_elevation: step.document().sky().sun_elevation.max(6.0), ..before };
    let mut values = sky.values();
    values.insert("preset".to_owned(), "custom".into());
    step.apply(&[Command::Set { group: Group::Sky, object: None, values }])?;
    Ok(Outcome::saying("another hour"))
}
