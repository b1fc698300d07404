//! Runs the console lines of a sentence, gathers the reply, and guards land that the user imported or sculpted.
//!
//! The guard does not trust the tables or a model. It compares the land before and after every line, and takes
//! back a line that changed it further than the sentence's own words asked.

use burysu_scene::{AnyItem, Datum, Document, Editor, Kinds, Level, Quantity, SpeciesName, Terrain, quoted};
use serde_json::{Value, json};

use super::permission::{Permission, needed_between};
use super::vocabulary::Topic;
use crate::error::MuseError;
use crate::interpreter::run_line;
use crate::outcome::Outcome;
use crate::step::UndoStep;
use crate::words::{Word, split};
use crate::{query, species};

pub(super) struct Runner<'s, 'a> {
    pub step: &'s mut UndoStep<'a>,
    /// The lines that were run.
    pub lines: Vec<String>,
    /// Whether something that was asked for is so already.
    pub is_satisfied: bool,
    said: Vec<String>,
    pub notes: Vec<String>,
    /// That of the intent in hand.
    pub permission: Permission,
    /// What the sentence says to keep.
    pub kept: Vec<&'static Topic>,
}

pub(super) struct Mark {
    editor: Editor,
    needs_framing: bool,
    counts: [usize; 4],
}

/// The word for land that no sentence could bring back.
pub(super) fn provenance(terrain: &Terrain) -> Option<&'static str> {
    match terrain.source {
        Some(_) => Some("imported"),
        None => terrain.land_strokes().next().is_some().then_some("sculpted"),
    }
}

impl<'s, 'a> Runner<'s, 'a> {
    pub fn new(step: &'s mut UndoStep<'a>, kept: Vec<&'static Topic>) -> Self {
        Self {
            step,
            lines: Vec::new(),
            is_satisfied: false,
            said: Vec::new(),
            notes: Vec::new(),
            permission: Permission::None,
            kept,
        }
    }

    pub fn document(&self) -> &Document {
        self.step.document()
    }

    /// Tells of something that was done.
    pub fn say(&mut self, words: String) {
        if !self.said.contains(&words) {
            self.said.push(words);
        }
    }

    /// Tells of something that was not.
    pub fn note(&mut self, words: String) {
        if !self.notes.contains(&words) {
            self.notes.push(words);
        }
    }

    pub fn unmet(&mut self, text: &str, cause: &str) {
        self.note(format!("{} was not met: {cause}", quoted(text)));
    }

    /// Runs a line, unless it changes the user's own land further than was asked.
    pub async fn run(&mut self, line: &str) -> Result<(), MuseError> {
        // "A desert, but keep the lake".
        let keeps_water =
            self.document().water().is_some() && self.kept.iter().any(|kept| kept.section == "water");
        if keeps_water && (line == "water off" || line.starts_with("water reset")) {
            return Ok(());
        }
        let mark = self.mark();
        let line = &match self.is_bypassed(line) && line.contains('=') {
            true => format!("{line} bypass=off"),
            false => line.to_owned(),
        };
        if let Err(error) = run_line(self.step, &split(line)?).await {
            let MuseError::Unrefinable(cause) = error else { return Err(error) };
            self.note(cause);
            return Ok(());
        }
        let before = mark.editor.document().terrain();
        match provenance(before) {
            Some(provenance)
                if needed_between(&mark.editor.document().shape(), &self.document().shape())
                    > self.permission =>
            {
                self.go_back(mark);
                self.note(format!("{} was not run, as it would change the {provenance} land", quoted(line)));
            }
            _ => self.lines.push(line.to_owned()),
        }
        Ok(())
    }

    /// Where the sentence has got to, for taking back an attempt that fails.
    pub fn mark(&self) -> Mark {
        Mark {
            editor: self.step.editor.clone(),
            needs_framing: self.step.needs_framing,
            counts: [self.lines.len(), self.step.created.len(), self.step.drawn.len(), self.said.len()],
        }
    }

    pub fn go_back(&mut self, Mark { editor, needs_framing, counts: [lines, created, drawn, said] }: Mark) {
        (self.step.editor, self.step.needs_framing) = (editor, needs_framing);
        self.lines.truncate(lines);
        self.said.truncate(said);
        self.step.created.truncate(created);
        self.step.drawn.truncate(drawn);
    }

    /// Whether a line or a parameter's path is about a stage that is bypassed.
    fn is_bypassed(&self, text: &str) -> bool {
        let word = text.split([' ', '.']).next().unwrap_or_default();
        self.document().terrain().first_stage(word).is_some_and(|stage| stage.options.bypass)
    }

    /// `None` if the scene lacks its object or its stage, or for `species.oak.amount` an entry without a mask.
    pub async fn value(&self, path: &str) -> Result<Option<Value>, MuseError> {
        if let Some((word, name)) = path.strip_prefix("species.").and_then(|rest| rest.split_once('.')) {
            let entry = species::entry(self.document().terrain(), SpeciesName::from_word(word)?, None);
            return Ok(entry
                .filter(|entry| !entry.options.bypass)
                .and_then(|entry| entry.values().remove(name)));
        }
        if self.is_bypassed(path) || (path.starts_with("water.") && self.document().water().is_none()) {
            return Ok(None);
        }
        match query::get(self.document(), &[Word::Bare(path.to_owned())], self.step.environment).await {
            Err(MuseError::Scene(burysu_scene::SceneError::NoSuchStage(_))) => Ok(None),
            found => Ok(found?.value),
        }
    }

    /// A level is given as a fraction.
    pub async fn number(&self, path: &str) -> Result<Option<f32>, MuseError> {
        Ok(match self.value(path).await? {
            Some(Value::String(text))
                if let Some(metres) = Quantity::parse(&text).and_then(|level| level.length()) =>
            {
                Some(Level::Metres(metres as f32).fraction(self.datum(path).await?))
            }
            value => value.and_then(|value| value.as_f64()).map(|value| value as f32),
        })
    }

    /// A level's true altitude.
    pub async fn metres(&self, path: &str) -> Result<Option<f32>, MuseError> {
        let datum = self.datum(path).await?;
        Ok(self.number(path).await?.map(|share| datum.exaggeration.altitude(Level::Fraction(share).y(datum))))
    }

    /// What a level's fraction is of. The material's begin at the waterline.
    async fn datum(&self, path: &str) -> Result<Datum, MuseError> {
        let mut datum = self.step.environment.datum(self.document()).await?;
        if let Some(water) = self.document().water().filter(|_| path.starts_with("material.")) {
            datum.range.0 = datum.range.0.max(water.level.y(datum));
        }
        Ok(datum)
    }

    /// The message is in plain words. It fails if nothing was done, and says why.
    pub fn finish(mut self, unknown: &[String]) -> Result<Outcome, MuseError> {
        if !unknown.is_empty() {
            let words = Vec::from_iter(unknown.iter().take(12).map(|word| quoted(word)));
            self.note(format!("not understood: {}", words.join(", ")));
        }
        if self.lines.is_empty() && !(self.is_satisfied && self.notes.is_empty()) {
            return Err(MuseError::NothingChanged(match self.notes.is_empty() {
                true => "that asks for no change. Try 'more fog' or 'a glass sphere at dusk'".to_owned(),
                false if self.is_satisfied => format!("{}; the rest is so already", self.notes.join("; ")),
                false => self.notes.join("; "),
            }));
        }
        if self.said.is_empty() {
            self.say("The scene is like that already".to_owned());
        }
        Ok(Outcome {
            value: Some(json!({ "lines": self.lines, "unknown": unknown })),
            warnings: self.notes,
            ..Outcome::saying(format!("{}.", self.said.join(". ")))
        })
    }
}
