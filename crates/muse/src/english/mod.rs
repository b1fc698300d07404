//! Plain English. A sentence passes through these in turn:
//!
//! | Module | Makes |
//! |---|---|
//! | `tokens` | Words and numbers with their meanings, from the tables that `vocabulary` reads |
//! | `phrases` | Clauses, each a main phrase and the phrases that say where or when |
//! | `intents`, with `qualifiers` and `permission` | What is asked of which topic |
//! | `runner`, with `settings` and `objects` | Console lines, which it runs, and a `reply` |
//!
//! A language model, asked through `chat`, can stand in for the first three with its `actions`.
//! A new subject needs only a block in `topics.txt`.

mod chat;
mod intents;
mod model_actions;
mod objects;
mod permission;
mod phrases;
mod qualifiers;
mod reply;
mod runner;
mod settings;
mod tokens;
mod vocabulary;

use burysu_scene::SceneError;
use serde_json::Value;

pub use self::chat::{PostError, query_model};

use self::runner::Runner;
use self::vocabulary::VOCABULARY;
use crate::Environment;
use crate::console::{Outcome, Step};

const LONGEST_SENTENCE: usize = 2000;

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

impl<G: Environment> Step<'_, G> {
    /// Does what a sentence asks, or what a model's `actions` make of it.
    pub async fn sentence(&mut self, sentence: &str, actions: Option<&Value>) -> Result<Outcome, SceneError> {
        if sentence.len() > LONGEST_SENTENCE {
            return Err(SceneError(format!("a sentence may have {LONGEST_SENTENCE} characters")));
        }
        let mut reading = intents::read(sentence, self.document(), !self.editor.selection().is_empty());
        if let Some(actions) = actions {
            reading =
                model_actions::reconciled(model_actions::intents(actions).map_err(SceneError)?, reading)
                    .map_err(SceneError)?;
        }
        let mut runner = Runner::new(self, reading.kept);
        runner.perform(reading.intents).await?;
        for text in &reading.unmet {
            runner.unmet(text, "it belongs to nothing that a sentence can set");
        }
        reading.notes.into_iter().for_each(|note| runner.note(note));
        runner.finish(&reading.unknown)
    }
}

/// The topics and their words, as Markdown.
pub(crate) fn reference() -> String {
    let rows = VOCABULARY.topics.iter().map(|topic| {
        let words = format!("{}, {}", topic.nouns, topic.adjectives).replace('+', "");
        format!("| {} | {} | {} |\n", topic.section, topic.name, words.trim_end_matches(", "))
    });
    format!(
        "\n## Sentences\n\nWhat [a sentence](console.md#plain-english) can name.\n\n| Subject | Topic | Words |\n|---|---|---|\n{}",
        String::from_iter(rows)
    )
}
