//! The console: runs a line, a script, a sentence or commands as one undo step.

use burysu_scene::{Command, Editor};
use serde_json::Value;

use crate::environment::Environment;
use crate::error::MuseError;
use crate::interpreter::{replay_version_1, run_line, run_script, undo_or_redo};
use crate::outcome::Outcome;
use crate::step::UndoStep;
use crate::words::{Word, split};
use crate::{english, transcript};

/// Runs lines on an editor. Each call is one undo step; one that fails changes nothing.
pub struct Console<'a> {
    pub editor: &'a mut Editor,
    pub environment: &'a dyn Environment,
}

impl<'a> Console<'a> {
    pub async fn line(&mut self, line: &str) -> Result<Outcome, MuseError> {
        let words = split(line)?;
        if let Some(result) = undo_or_redo(self.editor, &words) {
            return result;
        }
        let mut step = self.begin();
        let outcome = run_line(&mut step, &words).await?;
        self.finish(step, outcome).await
    }

    /// Runs `line` with a file's name as its last word, whatever characters that holds.
    pub async fn line_with_file(&mut self, line: &str, file: &str) -> Result<Outcome, MuseError> {
        let mut step = self.begin();
        let outcome =
            run_line(&mut step, &[split(line)?, vec![Word::Bare(file.to_owned())]].concat()).await?;
        self.finish(step, outcome).await
    }

    /// Does what a sentence of plain English asks, as one step, and answers in plain words. Its value has the `lines`
    /// run and the `unknown` words. `model_actions` is what [`crate::query_model`] made of it, and is tried first.
    pub async fn sentence(
        &mut self,
        sentence: &str,
        model_actions: Option<&Value>,
    ) -> Result<Outcome, MuseError> {
        if let Some(word) = english::history_word(sentence) {
            let value = Some(serde_json::json!({ "lines": [word], "unknown": [] }));
            return Ok(Outcome { value, ..self.line(word).await? });
        }
        let mut warnings = Vec::new();
        if let Some(model_actions) = model_actions {
            let mut step = self.begin();
            match english::run_sentence(&mut step, sentence, Some(model_actions)).await {
                Ok(outcome) => return self.finish(step, outcome).await,
                Err(error) => warnings.push(format!("the model's answer was set aside: {error}")),
            }
        }
        let mut step = self.begin();
        let mut outcome = english::run_sentence(&mut step, sentence, None).await?;
        outcome.warnings.extend(warnings);
        self.finish(step, outcome).await
    }

    /// Runs a whole script as one step. An error gives its line number.
    pub async fn script(&mut self, script: &str) -> Result<Outcome, MuseError> {
        let mut step = self.begin();
        let lines = match transcript::is_in_version_1(script) {
            true => replay_version_1(&mut step, script).await?,
            false => run_script(&mut step, script).await?,
        };
        self.finish(
            step,
            Outcome {
                message: format!("ran {} lines", lines.len()),
                warnings: lines.iter().flat_map(|line| line.warnings.clone()).collect(),
                lines,
                ..Outcome::default()
            },
        )
        .await
    }

    /// Applies commands as one step, and picks the viewpoint again if they made the land another place.
    pub async fn commands(&mut self, commands: &[Command]) -> Result<Outcome, MuseError> {
        let mut step = self.begin();
        step.apply(commands)?;
        self.finish(step, Outcome::saying("done")).await
    }

    fn begin(&self) -> UndoStep<'a> {
        UndoStep::begin(self.editor, self.environment)
    }

    async fn finish(&mut self, mut step: UndoStep<'a>, mut outcome: Outcome) -> Result<Outcome, MuseError> {
        step.reseat().await?;
        outcome.warnings.extend(step.check_features(self.editor.document()).await?);
        step.frame().await?;
        let missing = step.missing_subject.filter(|warning| !outcome.warnings.contains(warning));
        outcome.warnings.extend(missing);
        self.editor.merge(step.editor);
        Ok(Outcome { created: step.created, playback: step.playback, ..outcome })
    }
}
