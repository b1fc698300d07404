//! Reads a run of places on the map: `along 0 -1500 200 300`, `from shore to summit` or `along #4 #7`.

use burysu_scene::{ControlPoint, Document, ObjectKind, tidy};
use glam::{Vec2, Vec3Swizzles};

use crate::error::MuseError;
use crate::landmarks::find_landmark;
use crate::step::UndoStep;
use crate::words::{Word, measure};

/// They may stand between places, and say nothing.
const LINKS: [&str; 10] = ["at", "along", "from", "to", "through", "via", "round", "around", "the", "and"];

pub(crate) async fn places(step: &UndoStep<'_>, words: &[Word]) -> Result<Vec<Vec2>, MuseError> {
    let mut places = Vec::new();
    let mut numbers = Vec::new();
    let reach = half_extent(step.document());
    for word in words.iter().filter(|word| !LINKS.iter().any(|link| word.is(link))) {
        match find_landmark(step, word).await? {
            Some(point) => {
                places.extend(pairs(&std::mem::take(&mut numbers), reach)?);
                places.push(point.xz());
            }
            None => numbers.push(word.bare()?),
        }
    }
    places.extend(pairs(&numbers, reach)?);
    Ok(places)
}

/// A comma may part X from Z, or thousands, as in `200,300`. The reading that gives places near the land is meant.
fn pairs(words: &[&str], reach: Vec2) -> Result<Vec<Vec2>, MuseError> {
    let is_mark = |letter: char| "()[];".contains(letter);
    let words = words.iter().flat_map(|word| word.split(is_mark)).map(|word| word.trim_matches(','));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let read = |texts: Vec<&str>| {
        let numbers = texts.into_iter().map(measure).collect::<Result<Vec<_>, _>>()?;
        match numbers.as_chunks() {
            (pairs, []) => Ok(Vec::from_iter(pairs.iter().copied().map(Vec2::from))),
            _ => Err(MuseError::HalfAPlace(numbers.len())),
        }
    };
    let is_near = |places: &[Vec2]| places.iter().all(|place| place.abs().cmple(reach * 3.0).all());
    let has_one_comma = |word: &&str| word.matches(',').count() == 1;
    let parted = read(words.iter().flat_map(|word| word.split(',')).collect());
    match (read(words.clone()), parted) {
        // Only a comma in every word can part each X from its Z.
        (whole, _) if !words.iter().all(has_one_comma) && whole.is_ok() => whole,
        (Ok(whole), Ok(parted)) if whole != parted && is_near(&whole) && is_near(&parted) => {
            Err(MuseError::AmbiguousCommas(words.join(" ")))
        }
        (Ok(whole), _) if is_near(&whole) => Ok(whole),
        (whole, parted) => parted.or(whole),
    }
}

pub(crate) fn half_extent(document: &Document) -> Vec2 {
    let terrain = document.terrain();
    burysu_terrain::grid_of(terrain, terrain.basis.resolution).extent() * 0.5
}

/// A ridge, a valley or an area may run off the land, as long as some of it is on it.
pub(crate) fn check_on_land(
    document: &Document,
    kind: ObjectKind,
    points: &[ControlPoint],
) -> Result<(), MuseError> {
    let reach = half_extent(document);
    let places = || points.iter().map(ControlPoint::position);
    let [least, most] = [places().fold(Vec2::MAX, Vec2::min), places().fold(Vec2::MIN, Vec2::max)];
    let overlaps = least.cmple(reach).all() && most.cmpge(-reach).all();
    let may_leave = matches!(kind, ObjectKind::Ridge | ObjectKind::Valley | ObjectKind::Area) && overlaps;
    match places().find(|place| !may_leave && !place.abs().cmple(reach).all()) {
        Some(Vec2 { x, y: z }) => {
            Err(MuseError::OffTheLand { x, z, east: tidy(reach.x), south: tidy(reach.y) })
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::pairs;

    #[test]
    fn places_are_read_as_they_are_typed_or_not_at_all() {
        let read = |text: &str| pairs(&Vec::from_iter(text.split(' ')), Vec2::splat(6000.0));
        for text in [
            "200 300 1400 -500",
            "200,300 1400,-500",
            "200, 300, 1,400, −500",
            "(200, 300) (1.4km, -500m)",
            "200 300; 1,400m -0.5km",
            "200,300,1400,-500",
        ] {
            assert_eq!(read(text).unwrap(), [Vec2::new(200.0, 300.0), Vec2::new(1400.0, -500.0)], "{text}");
        }
        assert_eq!(read("200,300 400,500").unwrap(), [Vec2::new(200.0, 300.0), Vec2::new(400.0, 500.0)]);
        for (text, cause) in [("1 2 3", "3 numbers"), ("1,400 2,500", "commas"), ("0 north", "'north'")] {
            assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
