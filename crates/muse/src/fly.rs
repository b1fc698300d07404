//! The lines that choose a flight, and play it.

use burysu_scene::{Command, Group, Route, SceneError, unknown};

use crate::Environment;
use crate::console::{Outcome, Step, nothing_in};
use crate::help::usage;
use crate::words::{Word, number};

/// What a line asks of the flight's player, which is no part of the document.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaybackCommand {
    Start,
    Play,
    Pause,
    /// To a share of the way, from 0 to 1.
    Seek(f32),
    Stop,
}

const FILLERS: [&str; 8] = ["the", "over", "through", "along", "around", "round", "my", "saved"];
const ROUTES: [(&str, Route); 6] = [
    ("scene", Route::Orbit),
    ("mountains", Route::Mountains),
    ("mountain", Route::Mountains),
    ("valley", Route::Valley),
    ("valleys", Route::Valley),
    ("cameras", Route::Cameras),
];

impl<G: Environment> Step<'_, G> {
    pub async fn fly(&mut self, verb: &str, words: &[Word]) -> Result<Outcome, SceneError> {
        let words = Vec::from_iter(words.iter().filter(|word| !FILLERS.iter().any(|filler| word.is(filler))));
        let (name, rest) = match words.split_first() {
            Some((Word::Bare(name), rest)) => (name.to_lowercase(), rest),
            _ if verb == "orbit" => ("scene".to_owned(), &words[..]),
            _ => return Err(usage(verb)),
        };
        let mut rest = Vec::from_iter(rest.iter().copied().cloned());
        let playback = match name.as_str() {
            "play" => PlaybackCommand::Play,
            "pause" => PlaybackCommand::Pause,
            "stop" => PlaybackCommand::Stop,
            "to" => PlaybackCommand::Seek(self.share_of_flight(&rest.pop().ok_or_else(|| usage("fly"))?)?),
            _ => {
                let known = ROUTES.map(|(word, _)| word).into_iter().chain(["play", "pause", "stop", "to"]);
                let route = ROUTES.iter().find(|(word, _)| *word == name);
                let (_, route) = route.ok_or_else(|| unknown("flight", &name, known))?;
                let route = if verb == "orbit" { Route::Orbit } else { *route };
                self.apply(&[Command::set(Group::Flight, [("route", route.word().into())])])?;
                if !rest.is_empty() {
                    self.edit(Group::Flight, &std::mem::take(&mut rest)).await?;
                }
                PlaybackCommand::Start
            }
        };
        nothing_in(&rest)?;
        let flight = *self.document().flight();
        if flight.route == Route::Cameras
            && playback != PlaybackCommand::Stop
            && self.document().waypoints().len() < 2
        {
            let advice = "a flight through cameras takes two or more; 'remember camera 1' keeps a view";
            return Err(SceneError(advice.to_owned()));
        }
        self.playback = Some(playback);
        Ok(Outcome::saying(match playback {
            PlaybackCommand::Start | PlaybackCommand::Play => {
                format!("flying: {}, {} s", flight.route.word(), flight.seconds)
            }
            PlaybackCommand::Pause => "flight paused".to_owned(),
            PlaybackCommand::Seek(share) => format!("flight at {:.2} s", share * flight.seconds),
            PlaybackCommand::Stop => "flight stopped".to_owned(),
        }))
    }

    fn share_of_flight(&self, word: &Word) -> Result<f32, SceneError> {
        let (text, seconds) = (word.bare()?, self.document().flight().seconds);
        let share = match text.strip_suffix(['s', 'S']) {
            Some(time) => number(time).map(|time| time as f32 / seconds),
            None => number(text).map(|share| share as f32),
        };
        share.filter(|share| (0.0..=1.0).contains(share)).ok_or_else(|| {
            SceneError(format!(
                "a flight has no place {}; it takes 0 to 1, or 0s to {seconds}s",
                burysu_scene::quoted(text)
            ))
        })
    }
}
