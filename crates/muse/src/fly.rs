//! The lines that choose a flight, and play it.

use burysu_scene::{Command, Group, ObjectId, ObjectKind, Route, unknown};

use crate::edit::edit;
use crate::error::MuseError;
use crate::landmarks::find_landmark;
use crate::outcome::{Outcome, PlaybackCommand};
use crate::step::UndoStep;
use crate::true_sun::plan_day;
use crate::verbs::usage;
use crate::words::{Word, nothing_in, number};

const FILLERS: [&str; 9] = ["the", "down", "over", "through", "along", "around", "round", "my", "saved"];
const ROUTES: [(&str, Route); 7] = [
    ("scene", Route::Orbit),
    ("mountains", Route::Mountains),
    ("mountain", Route::Mountains),
    ("valley", Route::Valley),
    ("valleys", Route::Valley),
    ("river", Route::River),
    ("cameras", Route::Cameras),
];

pub(crate) async fn fly(step: &mut UndoStep<'_>, verb: &str, words: &[Word]) -> Result<Outcome, MuseError> {
    let words = Vec::from_iter(words.iter().filter(|word| !FILLERS.iter().any(|filler| word.is(filler))));
    let (name, rest) = match words.split_first() {
        Some((Word::Id(_), rest)) if verb == "fly" => (String::new(), rest),
        Some((Word::Bare(name), rest)) => (name.to_lowercase(), rest),
        _ if verb == "orbit" => ("scene".to_owned(), &words[..]),
        _ => return Err(usage(verb)),
    };
    let mut rest = Vec::from_iter(rest.iter().copied().cloned());
    let playback = match name.as_str() {
        "play" => PlaybackCommand::Play,
        "pause" => PlaybackCommand::Pause,
        "stop" => PlaybackCommand::Stop,
        "to" => PlaybackCommand::Seek(share_of_flight(step, &rest.pop().ok_or_else(|| usage("fly"))?)?),
        "day" => {
            plan_day(step)?;
            if !rest.is_empty() {
                edit(step, Group::Flight, &std::mem::take(&mut rest)).await?;
            }
            PlaybackCommand::Start
        }
        _ if let Some(&&Word::Id(curve)) = words.first() => {
            follow(step, curve, &std::mem::take(&mut rest)).await?;
            PlaybackCommand::Start
        }
        _ => {
            let known =
                ROUTES.map(|(word, _)| word).into_iter().chain(["day", "play", "pause", "stop", "to"]);
            let route = ROUTES.iter().find(|(word, _)| *word == name);
            let (_, route) = route.ok_or_else(|| unknown("flight", &name, known))?;
            let route = if verb == "orbit" { Route::Orbit } else { *route };
            step.apply(&[Command::set(Group::Flight, [("route", route.word().into())])])?;
            if !rest.is_empty() {
                edit(step, Group::Flight, &std::mem::take(&mut rest)).await?;
            }
            PlaybackCommand::Start
        }
    };
    nothing_in(&rest)?;
    let flight = *step.document().flight();
    if flight.route == Route::Cameras
        && playback != PlaybackCommand::Stop
        && step.document().waypoints().len() < 2
    {
        return Err(MuseError::TooFewCameras);
    }
    if flight.route == Route::Curve && playback != PlaybackCommand::Stop && flight.along.is_none() {
        return Err(MuseError::NoCurve);
    }
    if flight.route == Route::River && playback != PlaybackCommand::Stop {
        find_landmark(step, &Word::Bare("river".to_owned())).await?;
    }
    step.playback = Some(playback);
    Ok(Outcome::saying(match playback {
        PlaybackCommand::Start if name == "day" => {
            format!("a day: {:.1} hours in {} s", flight.hours, flight.seconds)
        }
        PlaybackCommand::Start | PlaybackCommand::Play => {
            format!("flying: {}, {} s", flight.route.word(), flight.seconds)
        }
        PlaybackCommand::Pause => "flight paused".to_owned(),
        PlaybackCommand::Seek(share) => format!("flight at {:.2} s", share * flight.seconds),
        PlaybackCommand::Stop => "flight stopped".to_owned(),
    }))
}

/// It takes as long as the curve does at a pace that suits it, unless the line says otherwise.
async fn follow(step: &mut UndoStep<'_>, curve: ObjectId, settings: &[Word]) -> Result<(), MuseError> {
    /// In metres a second.
    const ON_ROAD: f32 = 20.0;
    const OVER_RIVER: f32 = 60.0;
    const IN_AIR: f32 = 150.0;
    step.apply(&[Command::set(Group::Flight, [("along", curve.0.into())])])?;
    let path = step.environment.path(step.document(), curve).await?;
    let length: f32 = path.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let pace = match step.document().object(curve)?.kind() {
        ObjectKind::Road => ON_ROAD,
        ObjectKind::River => OVER_RIVER,
        _ => IN_AIR,
    };
    step.apply(&[Command::set(
        Group::Flight,
        [("seconds", (length / pace).round().clamp(5.0, 600.0).into())],
    )])?;
    if !settings.is_empty() {
        edit(step, Group::Flight, settings).await?;
    }
    Ok(())
}

fn share_of_flight(step: &UndoStep<'_>, word: &Word) -> Result<f32, MuseError> {
    let text = word.bare()?;
    let seconds = step.document().flight().seconds;
    let share = match text.strip_suffix(['s', 'S']) {
        Some(time) => number(time).map(|time| time as f32 / seconds),
        None => number(text).map(|share| share as f32),
    };
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| MuseError::OutsideFlight { text: text.to_owned(), seconds })
}
