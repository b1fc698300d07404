//! The lines that turn the camera, and those that keep views and skies in the memory dots.

use burysu_scene::{Camera, Command, EYE_HEIGHT, MEMORY_SLOTS, Remembered, Shot, bearing_of, unknown};
use glam::{Vec3, Vec3Swizzles};

use crate::error::MuseError;
use crate::outcome::Outcome;
use crate::select::{listed, only_objects};
use crate::step::UndoStep;
use crate::verbs::usage;
use crate::words::{Word, measure};

pub(crate) async fn frame_objects(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let objects = only_objects(step, words)?;
    let camera = step.environment.framed(step.document(), &objects).await?;
    take_view(step, &camera)?;
    Ok(Outcome::saying(format!("{} framed", listed(&objects))))
}

/// `look through #ID`, or `look [from X Y Z] [at X Y Z]`.
pub(crate) async fn look(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let mut camera = *step.document().camera();
    let mut rest = words;
    if let [through, words @ ..] = words
        && through.is("through")
    {
        let object = step.document().object(only_objects(step, words)?[0])?;
        let id = object.id;
        let view = step.document().view_through(object).ok_or_else(|| usage("look"))?;
        return take_view(step, &view).map(|()| Outcome::saying(format!("looking through {id}")));
    }
    let exaggeration = step.document().exaggeration();
    let mut point_after = |keyword: &str| match rest {
        [word, Word::Bare(x), Word::Bare(y), Word::Bare(z), after @ ..] if word.is(keyword) => {
            rest = after;
            Ok::<_, MuseError>(Some(Vec3::new(measure(x)?, exaggeration.y(measure(y)?), measure(z)?)))
        }
        _ => Ok(None),
    };
    let eye = point_after("from")?;
    let target = point_after("at")?;
    if !rest.is_empty() || words.is_empty() {
        return Err(usage("look"));
    }
    if let Some(eye) = eye {
        let plants = step.environment.plant_cover(step.document()).await?;
        let woods = plants.map_or(0.0, |plants| plants.woods.height(eye.xz()) * plants.tree_height);
        let ground = step.environment.finished(step.document()).await?.height(eye.xz());
        let is_standing = (eye.y - ground).abs() < EYE_HEIGHT;
        camera = camera.at(if is_standing { eye.with_y(ground + EYE_HEIGHT + woods * 1.5) } else { eye });
    }
    if let Some(away) = target.map(|target| target - camera.eye()).filter(|away| away.length() > 0.1) {
        camera.heading = bearing_of(away.xz());
        camera.pitch = libm::atan2f(away.y, away.xz().length()).to_degrees().clamp(-90.0, 90.0);
        camera.reach = away.length();
    }
    take_view(step, &camera).map(|()| Outcome::saying("camera moved"))
}

fn take_view(step: &mut UndoStep<'_>, camera: &Camera) -> Result<(), MuseError> {
    step.apply(&[Command::set_camera(&Camera { shot: Shot::Free, ..*camera })])
}

pub(crate) fn memory(step: &mut UndoStep<'_>, verb: &str, words: &[Word]) -> Result<Outcome, MuseError> {
    let [Word::Bare(what), Word::Bare(slot)] = words else { return Err(usage(verb)) };
    let what =
        Remembered::from_word(what).ok_or_else(|| unknown("memory", what, Remembered::WORDS.to_vec()))?;
    let slot =
        slot.parse().ok().filter(|slot| (1..=MEMORY_SLOTS).contains(slot)).ok_or_else(|| usage(verb))?;
    let (command, done) = match verb {
        "remember" => (Command::Remember { what, slot }, "remembered"),
        "recall" => (Command::Recall { what, slot }, "recalled"),
        _ => (Command::Forget { what, slot }, "forgotten"),
    };
    step.apply(&[command])?;
    Ok(Outcome::saying(format!("{} {slot} {done}", what.word())))
}
