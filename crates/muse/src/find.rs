//! `camera find` and `get views`.

use burysu_scene::{Camera, Command, Group, Parameters, Shot, Subject, unknown};
use serde_json::{Map, json};

use crate::error::MuseError;
use crate::framing::{Finder, recipe};
use crate::outcome::Outcome;
use crate::step::UndoStep;
use crate::words::{Word, literal};

pub(crate) const FIND_USAGE: &str = "camera find [SUBJECT|#ID] [with SUBJECT] [lens=]";
pub(crate) const FIND_HELP: &str = "Composes a shot of a subject or an object from where a photographer could stand, and does so again for each new seed. It chooses the lens, unless one is given.";

const SYNONYMS: [(&str, Subject); 8] = [
    ("summit", Subject::Peak),
    ("mountain", Subject::Peak),
    ("canyon", Subject::Valley),
    ("forest", Subject::Wood),
    ("stream", Subject::River),
    ("falls", Subject::Waterfall),
    ("shore", Subject::Sea),
    ("moon", Subject::Sun),
];

fn subject_named(word: &Word) -> Result<Subject, MuseError> {
    let word = word.bare()?.to_lowercase();
    let spelt = |word: &str| {
        let synonym = SYNONYMS.iter().find(|(name, _)| *name == word).map(|(_, subject)| *subject);
        Subject::from_word(word).or(synonym)
    };
    let subject = spelt(&word).or_else(|| spelt(word.strip_suffix('s')?));
    subject.ok_or_else(|| unknown("subject", &word, Subject::WORDS.to_vec()).into())
}

/// `words` are those after `camera find`.
pub(crate) async fn find(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let mut values = Map::new();
    let mut named = Vec::new();
    for word in words {
        match word {
            Word::Setting(name, text) if name == "lens" => {
                drop(values.insert(name.clone(), literal(text, "mm")))
            }
            _ if word.is("the") || word.is("a") => {}
            _ => named.push(word),
        }
    }
    let (first, with) = match named[..] {
        [ref first @ .., with, other] if with.is("with") => (first, subject_named(other)?),
        ref all => (all, Subject::Any),
    };
    let (subject, object) = match first {
        [] => (Subject::Any, 0),
        [Word::Id(id)] => (Subject::Object, step.document().object(*id)?.id.0),
        [word @ Word::Bare(_)] => (subject_named(word)?, 0),
        _ => return Err(MuseError::Usage(FIND_USAGE.to_owned())),
    };
    let chosen =
        [("subject", json!(subject.word())), ("with", json!(with.word())), ("object", json!(object))];
    values.extend(chosen.map(|(name, value)| (name.to_owned(), value)));
    step.apply(&[Command::Set { group: Group::Camera, object: None, values }])?;

    let document = step.editor.document().clone();
    let camera = Finder::of(step.environment, &document).await?.view(*document.camera()).await?;
    step.apply(&[Command::set_camera(&camera)])?;
    let Camera { x, z, heading, lens, .. } = camera;
    let name = recipe(subject).name;
    Ok(Outcome::saying(format!("{name}, from {x:.0} {z:.0}, facing {heading:.0}° with a {lens:.0} mm lens")))
}

pub(crate) async fn views(step: &UndoStep<'_>) -> Result<Outcome, MuseError> {
    const MOST: usize = 6;
    let document = step.document();
    let is_coast = document.water().is_some_and(|water| water.surf > 0.1);
    // The rarer first, since nearly any land has the last ones.
    let subjects = {
        use Subject::*;
        let waters: &[Subject] = if is_coast { &[SeaCliff, Beach, Island, Sea] } else { &[Lake] };
        [
            &[CloudSea, Dunes],
            waters,
            &[Peak, Waterfall, River, Wood, Ridges, Valley, Meadow, Cliff, Trees, Sky],
        ]
        .concat()
    };
    let finder = Finder::of(step.environment, document).await?;
    let request =
        Camera { shot: Shot::Found, with: Subject::Any, object: 0, keeps_lens: false, ..*document.camera() };
    let (mut lines, mut views) = (Vec::new(), Vec::new());
    let mut cameras: Vec<Camera> = Vec::new();
    for subject in subjects {
        let Some(camera) = finder.good_view(Camera { subject, ..request }).await? else { continue };
        let is_alike = |other: &Camera| {
            other.eye().distance(camera.eye()) < 0.2 * camera.reach
                && other.forward().dot(camera.forward()) > 0.9
        };
        if cameras.iter().any(is_alike) {
            continue;
        }
        let word = subject.word();
        let title = word[..1].to_uppercase() + &word[1..].replace('_', " ");
        lines.push(format!("{title}: camera find {word}"));
        views.push(json!({ "title": title, "camera": camera.values() }));
        cameras.push(camera);
        if cameras.len() == MOST {
            break;
        }
    }
    let message = if lines.is_empty() { "there are none".to_owned() } else { lines.join("\n") };
    Ok(Outcome { value: Some(views.into()), ..Outcome::saying(message) })
}
