//! Latitude and longitude, wherever a line takes a place.
//!
//! They are first made into one word, such as `44.27N,71.3W`, which then serves as a landmark does.

use burysu_formats::{LatLon, Locator};
use burysu_scene::Document;
use glam::Vec2;
use serde_json::json;

use crate::error::MuseError;
use crate::outcome::Outcome;
use crate::words::{Word, measure};

/// The words after which places follow.
const OPENERS: [&str; 6] = ["at", "along", "from", "to", "through", "via"];
/// The most words that one place is typed in: `44° 16′ 14″ N, 71° 18′ 12″ W`.
const MOST_WORDS: usize = 9;

/// Degrees, perhaps with minutes and seconds.
fn angle(text: &str) -> Option<f64> {
    let mut parts =
        text.split(|letter: char| " ,°º:'′’\"″”".contains(letter)).filter(|part| !part.is_empty());
    let is_plain = |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let mut degrees: f64 = parts.next().filter(is_plain)?.parse().ok()?;
    for (place, part) in (1..).zip(parts) {
        let sixtieths =
            Some(part).filter(is_plain)?.parse().ok().filter(|&number: &f64| number < 60.0 && place < 3)?;
        degrees += sixtieths / 60f64.powi(place);
    }
    Some(degrees)
}

/// From `44.27N 71.3W` or `44°16'14"N, 71°18'12"W`. The numbers may be too large for a globe.
pub(crate) fn with_letters(text: &str) -> Option<LatLon> {
    let text = text.trim_matches(|letter| "()[];, ".contains(letter)).to_ascii_uppercase();
    let (north, rest) = text.split_at(text.find(['N', 'S'])?);
    let east = rest[1..].strip_suffix(['E', 'W'])?;
    let sign = |is_negative| if is_negative { -1.0 } else { 1.0 };
    Some(LatLon {
        latitude: angle(north)? * sign(rest.starts_with('S')),
        longitude: angle(east)? * sign(rest.ends_with('W')),
    })
}

/// From `44.2706, -71.3033`, as maps copy it. It might be metres, so it must have decimals and lie on the land.
fn with_signs(text: &str, document: &Document) -> Option<LatLon> {
    let text = text.replace('−', "-");
    let parts =
        Vec::from_iter(text.split(|letter| "()[];, ".contains(letter)).filter(|part| !part.is_empty()));
    let degrees = |text: &str| {
        text.parse().ok().filter(|_| text.split_once('.').is_some_and(|(_, rest)| rest.len() >= 2))
    };
    let [latitude, longitude] = parts[..] else { return None };
    let at = LatLon { latitude: degrees(latitude)?, longitude: degrees(longitude)? };
    (at.latitude.abs() <= 90.0 && at.longitude.abs() <= 180.0 && place_of(document, at).is_ok()).then_some(at)
}

/// The line with each such place as one word. A transcript's numbers are always metres.
pub(crate) fn joined(document: &Document, words: &[Word], is_transcript: bool) -> Vec<Word> {
    let start =
        words.iter().position(|word| OPENERS.iter().any(|opener| word.is(opener))).unwrap_or(words.len());
    let (mut spelt, mut rest) = (words[..start].to_vec(), &words[start..]);
    let may_be_signed = !is_transcript && document.terrain().source.is_some();
    let has_letters =
        rest.iter().any(|word| word.bare().is_ok_and(|text| text.contains(['N', 'S', 'n', 's'])));
    let mut is_paired = true;
    while let Some(first) = rest.first() {
        let read = |count: usize| {
            let text =
                rest.get(..count)?.iter().map(|word| word.bare().ok()).collect::<Option<Vec<_>>>()?.join(" ");
            let signed =
                || (may_be_signed && is_paired && count <= 2).then(|| with_signs(&text, document)).flatten();
            Some((with_letters(&text).or_else(signed)?, count))
        };
        let most = if has_letters { MOST_WORDS } else { 2 * usize::from(may_be_signed) };
        let found = (1..=most).find_map(read);
        spelt.push(found.map_or(first.clone(), |(LatLon { latitude, longitude }, _)| {
            let [north, east] =
                [if latitude < 0.0 { 'S' } else { 'N' }, if longitude < 0.0 { 'W' } else { 'E' }];
            Word::Bare(format!("{}{north},{}{east}", latitude.abs(), longitude.abs()))
        }));
        // The Z of one place and the X of the next are no pair.
        let is_number = found.is_none() && first.bare().is_ok_and(|text| measure(text).is_ok());
        is_paired = !(is_number && is_paired);
        rest = &rest[found.map_or(1, |(_, count)| count)..];
    }
    spelt
}

pub(crate) fn locator(document: &Document) -> Result<Locator, MuseError> {
    Locator::of(document.terrain()).ok_or(MuseError::NotOnGlobe)
}

/// It must lie on the land.
pub(crate) fn place_of(document: &Document, at: LatLon) -> Result<Vec2, MuseError> {
    let locator = locator(document)?;
    let reach = locator.reach() * 1.001;
    let place = locator.place(at).filter(|place| place.abs().cmple(reach).all());
    place.map(|place| place.clamp(-locator.reach(), locator.reach()).as_vec2()).ok_or_else(|| {
        let [north_west, south_east] =
            [-reach, reach].map(|corner| locator.lat_lon(corner).map(|at| at.to_string()));
        MuseError::BeyondTheLand {
            place: at.to_string(),
            from: north_west.unwrap_or_default(),
            to: south_east.unwrap_or_default(),
        }
    })
}

/// The answer to `get lat_lon at PLACE`.
pub(crate) fn of_place(document: &Document, place: Vec2) -> Result<Outcome, MuseError> {
    let at = locator(document)?.lat_lon(place.as_dvec2());
    let at = at.ok_or(MuseError::NoGround { x: place.x, z: place.y })?;
    Ok(Outcome { value: Some(json!([at.latitude, at.longitude])), ..Outcome::saying(at.to_string()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn degrees_are_read_as_they_are_typed_and_metres_are_left_alone() {
        let spelt = |line: &str| {
            let words = joined(&Document::default(), &crate::words::split(line).unwrap(), false);
            Vec::from_iter(words.iter().map(|word| word.bare().unwrap().to_owned())).join(" ")
        };
        for place in [
            "44.25N 71.5W",
            "44.25°n,71.5°w",
            "44.25 N, 71.5 W",
            "44°15'N 71°30'00\"W",
            "(44° 15′ 0″ N 71° 30′ W)",
        ] {
            assert_eq!(spelt(&format!("road along {place} to summit")), "road along 44.25N,71.5W to summit");
        }
        for line in ["peak at 44.25 -71.5", "road along 10 20 shore", "fly to 8s"] {
            assert_eq!(spelt(line), line);
        }
    }
}
