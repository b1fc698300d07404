//! Plain English: turns a sentence into console lines.
//!
//! ```text
//! "raise the lake by 20 m, and put a glass sphere on the summit"
//!    | tokens     words and numbers with their meanings, from the tables that `vocabulary` reads
//!    | phrases    [raise the lake, by 20 m]   [put a glass sphere | on the summit]
//!    | intents    Adjust water by +20 m       Add sphere, of glass, at summit
//!    v compile    water level=...m            add sphere; finish #3 glass; move #3 to summit
//! ```
//!
//! `qualifiers` reads the words round each phrase's head for `intents`, and `permission` judges whether they allow a
//! change of the user's own land. `settings` and `objects` write the lines for `compile`. The `runner` runs each one
//! at once, because the next may depend on its result, and gathers the `reply`.
//!
//! Before that, `located` takes out the clauses that name a part of the land, and `drawing` writes their lines last.
//!
//! A sentence that gives no order but is a `description` of a place means all that it names. `scenes` builds it on
//! one of the `lands`, `making` draws a subject that the land lacks, and `sights` takes the camera there.
//!
//! The vocabulary is closed and the rules are written by hand, so that it works offline and at once, and gives the same
//! lines everywhere. Where it is unsure it does less, and says so: an unknown word, an unmet number or a phrase that was
//! left out is always reported. Since it ends in ordinary lines, it can do nothing that the console cannot.
//!
//! A language model, asked through `chat`, can stand in for the first three steps, but only by picking `model_actions`
//! from the same vocabulary. A new subject needs only a block in `topics.txt`.

mod chat;
mod compile;
mod description;
mod drawing;
mod intent_kind;
mod intents;
mod lands;
mod located;
mod looking;
mod making;
mod mentions;
mod model_actions;
mod objects;
mod permission;
mod phrases;
mod qualifiers;
mod reply;
mod runner;
mod scenes;
mod settings;
mod sights;
mod subjects;
mod tokens;
mod vocabulary;

use serde_json::Value;

pub use self::chat::{PostError, query_model};
pub(crate) use self::vocabulary::reference;

use self::runner::Runner;
use self::tokens::LONGEST_SENTENCE;
use crate::error::MuseError;
use crate::outcome::Outcome;
use crate::step::UndoStep;

/// The console word for a sentence that only asks to go back or forward in history.
pub(crate) fn history_word(sentence: &str) -> Option<&'static str> {
    let sentence = sentence.to_lowercase();
    let is_padding =
        |word: &&str| ["", "that", "it", "this", "please", "the", "last", "change", "step"].contains(word);
    match Vec::from_iter(
        sentence.split(|letter: char| !letter.is_alphabetic()).filter(|word| !is_padding(word)),
    )[..]
    {
        ["undo" | "revert"] | ["go" | "take" | "put", "back"] => Some("undo"),
        ["redo"] => Some("redo"),
        _ => None,
    }
}

/// Does what a sentence asks, or what a model's `actions` make of it.
pub(crate) async fn run_sentence(
    step: &mut UndoStep<'_>,
    sentence: &str,
    actions: Option<&Value>,
) -> Result<Outcome, MuseError> {
    if sentence.len() > LONGEST_SENTENCE {
        return Err(MuseError::SentenceTooLong { limit: LONGEST_SENTENCE });
    }
    let mut reading = intents::read(sentence, step.document(), !step.editor.selection().is_empty());
    let located = std::mem::take(&mut reading.located);
    let mut described = description::read(sentence, &reading).filter(|_| located.is_empty());
    // A model has no actions for a part of the land, and would change all of it.
    if let Some(actions) = actions.filter(|_| located.is_empty()) {
        let from_model = model_actions::intents(actions).map_err(MuseError::BadModelActions)?;
        match &mut described {
            Some(description) => description.add_model_intents(from_model),
            None => {
                reading =
                    model_actions::reconciled(from_model, reading).map_err(MuseError::BadModelActions)?
            }
        }
    }
    let sky = *step.document().sky();
    let mut runner = Runner::new(step, reading.kept);
    if let Some(mut description) = described {
        (reading.notes, reading.unmet) = (std::mem::take(&mut description.notes), Vec::new());
        scenes::build(&mut runner, description).await?;
    } else {
        let sight = sights::asked_for(&reading.intents).filter(|_| located.is_empty());
        compile::compile(&mut runner, reading.intents).await?;
        if let Some(topic) = sight {
            sights::go_to(&mut runner, topic.subject, "").await?;
        }
    }
    sights::face_new_lights(&mut runner, &sky).await?;
    for each in &located {
        drawing::draw(&mut runner, each).await?;
    }
    for text in &reading.unmet {
        runner.unmet(text, "it belongs to nothing that a sentence can set");
    }
    reading.notes.into_iter().for_each(|note| runner.note(note));
    runner.finish(&reading.unknown)
}
