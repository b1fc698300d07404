//! `camera stand at`, which puts the eye where a person's would be.

use burysu_scene::{Camera, Command, EYE_HEIGHT, Group, Shot, bearing_of, tidy, unknown};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::Map;

use crate::environment::trees_round;
use crate::error::MuseError;
use crate::framing::{Facing, STANDING_REACH, view_from};
use crate::landmarks::{LANDMARKS, beach_of, find_landmark, landmark_name};
use crate::outcome::Outcome;
use crate::spots::SpotSearch;
use crate::step::UndoStep;
use crate::waterside::{drawn_lake_view, water_view};
use crate::words::{Word, literal, measures};

pub(crate) const STAND_USAGE: &str = "camera stand at X Z|LANDMARK [heading=] [pitch=] [lens=]";
pub(crate) const STAND_HELP: &str = "Puts the eye 1.7 m above the ground or the water, or on the bank of a river, a stream, a lake or a waterfall. Without a heading it faces the best view, and without a pitch it follows the ground ahead.";

const WATERS: [&str; 4] = ["river", "stream", "lake", "waterfall"];
/// Water shallower than this many metres is the shore.
const PADDLING_DEPTH: f32 = 0.5;

/// `words` are those after `camera stand`.
pub(crate) async fn stand(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let usage = || MuseError::Usage(STAND_USAGE.to_owned());
    let mut values = Map::new();
    let mut place_words = Vec::new();
    for word in words {
        match word {
            Word::Setting(name, _) if ["x", "y", "z", "shot"].contains(&name.as_str()) => return Err(usage()),
            Word::Setting(name, text) => {
                values.insert(name.clone(), literal(text, Group::Camera.parameter(name)?.unit));
            }
            _ if word.is("the") => {}
            _ => place_words.push(word.clone()),
        }
    }
    let (has_heading, has_pitch) = (values.contains_key("heading"), values.contains_key("pitch"));
    // A found shot's lens was chosen for a subject that is now left behind.
    if step.document().camera().shot == Shot::Found {
        values.entry("lens").or_insert(Camera::default().lens.into());
    }
    step.apply(&[Command::Set { group: Group::Camera, object: None, values }])?;

    let (_, place_words) = place_words.split_first().filter(|(at, _)| at.is("at")).ok_or_else(usage)?;
    let (waters, field) =
        (step.environment.waters(step.document()).await?, step.environment.finished(step.document()).await?);
    let water = match place_words {
        [word] if word.is("beach") => beach_of(step, &field).await?,
        [Word::Id(id)] => drawn_lake_view(*id, &waters, &field),
        [word] => landmark_name(word)
            .filter(|name| WATERS.contains(name))
            .and_then(|name| water_view(name, &waters, &field)),
        _ => None,
    };
    let (place, landmark) = match place_words {
        _ if let Some(water) = water => (water.station, None),
        [word] if let Some(point) = find_landmark(step, word).await? => (point.xz(), landmark_name(word)),
        [Word::Bare(word)] if word.starts_with(char::is_alphabetic) => {
            return Err(unknown("landmark", word, LANDMARKS).into());
        }
        _ => (Vec2::from(<[f32; 2]>::try_from(measures(place_words, &[2])?).map_err(|_| usage())?), None),
    };
    let (feet, depth) = footing(step, place).await?;

    let document = step.document();
    let eye = Vec3::new(place.x, feet + EYE_HEIGHT, place.y);
    let mut camera = Camera { shot: Shot::Free, reach: STANDING_REACH, ..document.camera().at(eye) };
    if let Some(ahead) = water.filter(|_| !has_heading).map(|water| water.aim - eye) {
        camera.heading = bearing_of(ahead.xz());
        let pitch = ahead.y.atan2(ahead.xz().length()).to_degrees().round();
        camera.pitch = if has_pitch { camera.pitch } else { pitch };
    } else if !(has_heading && has_pitch) {
        let heading = has_heading.then_some(camera.heading);
        let (heading, pitch) = best_view(step, place, heading, landmark == Some("cliff")).await?;
        camera.heading = heading;
        camera.pitch = if has_pitch { camera.pitch } else { (pitch * 100.0).round() / 100.0 };
    }
    let mut message = format!("standing at {:.1} {:.1}, facing {:.0}°", place.x, place.y, camera.heading);
    if depth > PADDLING_DEPTH {
        let depth = document.exaggeration().altitude(feet) - document.exaggeration().altitude(feet - depth);
        let wet = if waters.lake_near(place).is_some() || waters.river_near(place).is_some() {
            "in fresh water"
        } else {
            "at sea"
        };
        message += &format!("; that is {wet}, so the eye is above the water, which is {depth:.1} m deep");
    }
    step.apply(&[Command::set_camera(&camera)])?;
    Ok(Outcome::saying(message))
}

/// The Y that one stands at, and the depth of any water under that.
async fn footing(step: &UndoStep<'_>, place: Vec2) -> Result<(f32, f32), MuseError> {
    let document = step.document();
    let Vec2 { x, y: z } = place;
    if document.has_one_ground() {
        let grid = step.environment.finished(document).await?.grid;
        if !grid.contains(place) {
            let [east, south] = (grid.extent() * 0.5).to_array().map(tidy);
            return Err(MuseError::OffTheLand { x, z, east, south });
        }
    }
    let ground = step.environment.height_at(document, place).await?.ok_or(MuseError::NoGround { x, z })?;
    let feet = step.environment.water_at(document, place).await?.map_or(ground, |level| level.max(ground));
    Ok((feet, feet - ground))
}

/// A heading, unless one is given, and a pitch. Only the main terrain is judged; elsewhere the camera looks level.
async fn best_view(
    step: &UndoStep<'_>,
    place: Vec2,
    heading: Option<f32>,
    is_under_cliff: bool,
) -> Result<(f32, f32), MuseError> {
    let (document, environment) = (step.document(), step.environment);
    let field = environment.finished(document).await?;
    if !document.shows_terrain() || !field.grid.contains(place) {
        return Ok((heading.unwrap_or(document.camera().heading), 0.0));
    }
    let plants = if heading.is_some() { None } else { environment.plant_cover(document).await? };
    let trees = trees_round(environment, document, plants.as_ref(), place).await?;
    let waters = environment.waters(document).await?;
    let cliff =
        SpotSearch { field: &field, waterline: None, waters: &waters, plants: None }.cliff_above(place);
    let facing = match (heading, cliff) {
        (Some(heading), _) => Facing::Heading(heading),
        (None, Some((way, _))) if is_under_cliff => Facing::UpAt(bearing_of(way)),
        _ => Facing::Anywhere,
    };
    let datum = environment.datum(document).await?;
    let earthworks = environment.earthworks(document).await?;
    Ok(view_from(document, (&field, &earthworks, &waters, datum), plants.as_ref(), &trees, place, facing))
}
