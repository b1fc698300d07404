//! Words for places, which are found on the land as it really is.

use burysu_scene::{ControlPoint, ObjectKind, direction, tidy};
use burysu_terrain::Heightfield;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::error::MuseError;
use crate::lat_lon;
use crate::select::only_objects;
use crate::spots::SpotSearch;
use crate::step::UndoStep;
use crate::waterside::{WaterView, ashore, beach, water_view};
use crate::words::Word;

pub(crate) const LANDMARKS: [&str; 13] = [
    "summit",
    "shore",
    "beach",
    "valley_floor",
    "wood",
    "meadow",
    "cliff",
    "river",
    "stream",
    "lake",
    "waterfall",
    "centre",
    "selection",
];
const SYNONYMS: [(&str, &str); 6] = [
    ("center", "centre"),
    ("valley", "valley_floor"),
    ("woods", "wood"),
    ("forest", "wood"),
    ("sea", "shore"),
    ("falls", "waterfall"),
];

/// The landmark that a word means, as [`LANDMARKS`] spells it.
pub(crate) fn landmark_name(word: &Word) -> Option<&'static str> {
    let mut spellings = LANDMARKS.map(|name| (name, name)).into_iter().chain(SYNONYMS);
    spellings.find(|(spelling, _)| word.is(spelling)).map(|(_, name)| name)
}

/// The point that a word names, if it is a landmark, a latitude and longitude, or something drawn on the land.
pub(crate) async fn find_landmark(step: &UndoStep<'_>, word: &Word) -> Result<Option<Vec3>, MuseError> {
    let document = step.document();
    if let Word::Id(id) = word
        && let Some(points) = document.object(*id)?.body.points()
    {
        // A road or a river begins where it is met, and anything else is met in its middle.
        let is_line =
            matches!(document.object(*id)?.kind(), ObjectKind::Road | ObjectKind::River | ObjectKind::Track);
        let counted = &points[..if is_line { points.len().min(1) } else { points.len() }];
        let place = counted.iter().map(ControlPoint::position).sum::<Vec2>() / counted.len().max(1) as f32;
        let y = step.environment.height_at(document, place).await?.unwrap_or_default();
        return Ok(Some(Vec3::new(place.x, y, place.y)));
    }
    if let Some(at) = word.bare().ok().and_then(lat_lon::with_letters) {
        let place = lat_lon::place_of(document, at)?;
        let y = step.environment.height_at(document, place).await?.unwrap_or_default();
        return Ok(Some(Vec3::new(place.x, y, place.y)));
    }
    let Some(name) = landmark_name(word) else { return Ok(None) };
    if name == "selection" {
        let objects = only_objects(step, &[])?;
        let places = objects.iter().filter_map(|&id| Some(document.object(id).ok()?.place.position()));
        return Ok(Some(places.sum::<Vec3>() / objects.len() as f32));
    }
    let field = step.environment.finished(document).await?;
    let datum = step.environment.datum(document).await?;
    let waters = step.environment.waters(document).await?;
    let level = document.water().map(|water| water.level.y(datum));
    let focus = (document.camera().eye() + document.camera().forward() * document.camera().reach).xz();
    let points = (0..field.grid.rows)
        .flat_map(|row| (0..field.grid.columns).map(move |column| (column, row)))
        .map(|(column, row)| {
            let position = field.grid.position(column, row);
            Vec3::new(position.x, field.at(column, row), position.y)
        });
    let (found, cause) = match name {
        "summit" => (points.max_by(|one, other| one.y.total_cmp(&other.y)), "there is no land"),
        // Where a scene has just one of them, the sea and the lake stand in for each other.
        "shore" | "lake" => {
            let lake = water_view("lake", &waters, &field);
            let coast = level.and_then(|level| shore(&field, points, level, focus));
            let found = match name {
                "lake" => lake.map(|lake| lake.point).or(coast),
                _ => coast.or(lake.map(|lake| field.point(lake.station))),
            };
            (found, "no water meets the land")
        }
        "beach" => (beach_of(step, &field).await?.map(|beach| beach.point), "no sea meets the land"),
        "river" | "stream" => (
            water_view(name, &waters, &field).map(|WaterView { point, .. }| point),
            "no river runs; try 'rivers amount=0.5'",
        ),
        "waterfall" => {
            (water_view(name, &waters, &field).map(|WaterView { point, .. }| point), "no river falls steeply")
        }
        "valley_floor" => {
            // The very lowest ground is where the rivers leave the map.
            let inner = field.grid.extent() * 0.35;
            let dry = points.filter(|point| point.xz().abs().cmple(inner).all() && Some(point.y) > level);
            let lowest = dry.min_by(|one, other| one.y.total_cmp(&other.y));
            (lowest.map(|point| field.point(ashore(&waters, &field, point.xz()))), "it is all under water")
        }
        "wood" | "meadow" | "cliff" => {
            let plants = step.environment.plant_cover(document).await?;
            let search =
                SpotSearch { field: &field, waterline: level, waters: &waters, plants: plants.as_ref() };
            let (place, cause) = match name {
                "wood" => (search.wood(), "no trees stand close together on ground that one can walk"),
                "meadow" => (search.meadow(), "no open grass grows on ground that one can walk"),
                _ => (search.cliff_foot(), "no face steeper than 48° stands over ground that one can walk"),
            };
            (place.map(|place| field.point(place)), cause)
        }
        _ => (Some(field.point(Vec2::ZERO)), ""),
    };
    found.map(Some).ok_or(MuseError::NoLandmark { name, cause })
}

pub(crate) async fn beach_of(
    step: &UndoStep<'_>,
    field: &Heightfield,
) -> Result<Option<WaterView>, MuseError> {
    let document = step.document();
    let Some(sea) = document.water() else { return Ok(None) };
    let level = sea.level.y(step.environment.datum(document).await?);
    Ok(beach(field, level, direction(document.sky().wind_direction, 0.0).xz()))
}

/// The line with each landmark after `at`, `to` or `from` spelt as numbers, and whether one lay on the ground.
pub(crate) async fn spell_landmarks(
    step: &UndoStep<'_>,
    words: &[Word],
    has_height: bool,
) -> Result<(Vec<Word>, bool), MuseError> {
    let mut spelt = Vec::new();
    let mut takes_places = false;
    let mut is_grounded = false;
    for word in words {
        match if takes_places { find_landmark(step, word).await? } else { None } {
            Some(point) => {
                let altitude = step.document().exaggeration().altitude(point.y);
                let numbers = [Some(point.x), has_height.then_some(altitude), Some(point.z)];
                spelt
                    .extend(numbers.into_iter().flatten().map(|metres| Word::Bare(tidy(metres).to_string())));
                is_grounded |= !word.is("selection");
            }
            None if takes_places && word.is("the") => {}
            None => spelt.push(word.clone()),
        }
        takes_places |= ["at", "to", "from"].iter().any(|keyword| word.is(keyword));
    }
    Ok((spelt, is_grounded))
}

/// Where the ground crosses the water's level, nearest to `focus`.
fn shore(field: &Heightfield, points: impl Iterator<Item = Vec3>, level: f32, focus: Vec2) -> Option<Vec3> {
    let crossings = points.flat_map(|point| {
        [Vec2::X, Vec2::Y].into_iter().filter_map(move |axis| {
            let position = point.xz() + axis * field.grid.cell;
            let next = field.point(position);
            let crosses = (point.y < level) != (next.y < level) && field.grid.contains(position);
            crosses.then(|| point.lerp(next, (level - point.y) / (next.y - point.y)))
        })
    });
    crossings
        .min_by(|one, other| one.xz().distance_squared(focus).total_cmp(&other.xz().distance_squared(focus)))
}
