//! Plain English, with no model: words become wishes about topics, and wishes become console lines.

mod advice;
mod chat;
mod clauses;
mod grant;
mod tokens;
mod vocabulary;
mod wishes;

use burysu_scene::{SceneError, quoted};
use serde_json::{Value, json};

pub use self::chat::{PostError, consult};

use self::grant::Scene;
use self::vocabulary::{Meaning, VOCABULARY};
use self::wishes::Wish;
use crate::Ground;
use crate::console::{Outcome, Step};
use crate::query;
use crate::words::split;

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

impl<G: Ground> Step<'_, G> {
    pub async fn sentence(&mut self, sentence: &str) -> Result<Outcome, SceneError> {
        if sentence.len() > LONGEST_SENTENCE {
            return Err(SceneError(format!("a sentence may have {LONGEST_SENTENCE} characters")));
        }
        let (mut tokens, unknown) = tokens::tokens(sentence);
        // Among words that mean nothing here, one that is nearly a topic is more likely none.
        let sure = tokens
            .iter()
            .filter(|token| matches!(token.meaning, Meaning::Topic(_)) && !token.is_guess)
            .count();
        tokens.retain(|token| !token.is_guess || sure > 0 || unknown.is_empty());
        let wishes = if unknown.len() > 2 * sure + 1 { Vec::new() } else { wishes::wishes(&tokens) };
        self.grant(&wishes, &unknown).await
    }

    pub async fn advice(&mut self, answer: &Value) -> Result<Outcome, SceneError> {
        self.grant(&advice::wishes(answer).map_err(SceneError)?, &[]).await
    }

    async fn grant(&mut self, wishes: &[Wish], unknown: &[String]) -> Result<Outcome, SceneError> {
        let mut ran = Vec::new();
        // In "fill the valley with water", the valley is only where.
        let is_alone = |wish: &Wish| {
            let is_setting = |other: &Wish| !wish.is_definite && other.is_definite && !other.changes_it();
            wishes.iter().filter(|other| !is_setting(other)).count() == 1
        };
        for (wish, is_first) in wishes.iter().flat_map(|wish| [(wish, true), (wish, false)]) {
            let level = match self.document().water() {
                Some(_) => query::get(self.document(), &split("water.level")?, self.ground)
                    .await?
                    .value
                    .and_then(|level| level.as_f64()),
                None => None,
            };
            let scene = Scene {
                document: self.document(),
                selection: &self.editor.selection(),
                level: level.map(|level| level as f32),
            };
            for line in if is_first { scene.first(wish, is_alone(wish)) } else { scene.then(wish) } {
                // New objects land in the view of the new land.
                if line.starts_with("add") {
                    self.frame().await?;
                }
                Box::pin(self.words(&split(&line)?)).await?;
                ran.push(line);
            }
        }
        let doubt = (!unknown.is_empty()).then(|| {
            format!(
                "not understood: {}",
                Vec::from_iter(unknown.iter().take(12).map(|word| quoted(word))).join(", ")
            )
        });
        if ran.is_empty() {
            let cause = doubt.unwrap_or_else(|| {
                if wishes.is_empty() {
                    "that names nothing to change"
                } else {
                    "the scene is like that already"
                }
                .to_owned()
            });
            return Err(SceneError(format!(
                "nothing was changed; {cause}. Try 'mountains and a lake at dusk'"
            )));
        }
        Ok(Outcome {
            value: Some(json!({ "lines": ran, "unknown": unknown })),
            warnings: Vec::from_iter(doubt),
            ..Outcome::saying(ran.join("\n"))
        })
    }
}

/// The topics and their words, as Markdown.
pub(crate) fn reference() -> String {
    let rows = VOCABULARY
        .topics
        .iter()
        .map(|topic| format!("| {} | {} | {} |\n", topic.section, topic.name, topic.words));
    format!(
        "\n## Sentences\n\nWhat [a sentence](console.md#plain-english) can name.\n\n| Subject | Topic | Words |\n|---|---|---|\n{}",
        String::from_iter(rows)
    )
}
