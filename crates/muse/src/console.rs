//! Runs lines and scripts against an editor.

use std::sync::Arc;

use burysu_scene::{Command, Document, Editor, Group, ObjectId, SceneError, Shot, unknown};
use burysu_tasks::yield_if_due;
use serde_json::Value;

use crate::help::{VERBS, help, usage};
use crate::words::{Word, first_word, script_lines, split};
use crate::{DEFAULT_STARTER, Environment, PlaybackCommand, framing, query, starters, transcript};

pub(crate) const MOST_SCRIPT_LINES: usize = 100_000;
/// What the lines of one script may say and find, as text.
const MOST_ANSWER_BYTES: usize = 32 << 20;

/// What a line did or found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub message: String,
    pub created: Vec<ObjectId>,
    pub value: Option<Value>,
    pub warnings: Vec<String>,
    /// The outcome of each line, if this is a script's.
    pub lines: Vec<Outcome>,
    pub playback: Option<PlaybackCommand>,
}

impl Outcome {
    pub fn saying(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }
}

/// Runs lines on an editor. Each call is one undo step; one that fails changes nothing.
pub struct Console<'a, G> {
    pub editor: &'a mut Editor,
    pub environment: &'a G,
}

/// A step in the making, on a fork of the editor.
pub(crate) struct Step<'a, G> {
    pub editor: Editor,
    pub environment: &'a G,
    pub created: Vec<ObjectId>,
    /// Set when the land has become another place, or a shot was asked for.
    pub needs_framing: bool,
    pub playback: Option<PlaybackCommand>,
    /// Whether earlier states may be overwritten, as in a script that undoes nothing and is dropped if it fails.
    is_in_place: bool,
}

impl<'a, G: Environment> Console<'a, G> {
    pub async fn line(&mut self, line: &str) -> Result<Outcome, SceneError> {
        let words = split(line)?;
        if let Some(result) = time_travel(self.editor, &words) {
            return result;
        }
        let mut step = self.begin();
        let outcome = step.words(&words).await?;
        self.finish(step, outcome).await
    }

    /// Runs `line` with a file's name as its last word, whatever characters that holds.
    pub async fn line_with_file(&mut self, line: &str, file: &str) -> Result<Outcome, SceneError> {
        let mut step = self.begin();
        let outcome = step.words(&[split(line)?, vec![Word::Bare(file.to_owned())]].concat()).await?;
        self.finish(step, outcome).await
    }

    /// Does what a sentence of plain English asks, as one step, and answers in plain words. Its value has the `lines`
    /// run and the `unknown` words. `advice` is what [`crate::query_model`] made of it, and is tried first.
    pub async fn sentence(&mut self, sentence: &str, advice: Option<&Value>) -> Result<Outcome, SceneError> {
        if let Some(word) = crate::english::history_word(sentence) {
            let value = Some(serde_json::json!({ "lines": [word], "unknown": [] }));
            return Ok(Outcome { value, ..self.line(word).await? });
        }
        let mut warnings = Vec::new();
        if let Some(advice) = advice {
            let mut step = self.begin();
            match step.sentence(sentence, Some(advice)).await {
                Ok(outcome) => return self.finish(step, outcome).await,
                Err(error) => warnings.push(format!("the model's answer was set aside: {error}")),
            }
        }
        let mut step = self.begin();
        let mut outcome = step.sentence(sentence, None).await?;
        outcome.warnings.extend(warnings);
        self.finish(step, outcome).await
    }

    /// Runs a whole script as one step. An error gives its line number.
    pub async fn script(&mut self, script: &str) -> Result<Outcome, SceneError> {
        let mut step = self.begin();
        let lines = match transcript::is_in_version_1(script) {
            true => step.replay_version_1(script).await?,
            false => step.script(script).await?,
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
    pub async fn commands(&mut self, commands: &[Command]) -> Result<Outcome, SceneError> {
        let mut step = self.begin();
        step.apply(commands)?;
        self.finish(step, Outcome::saying("done")).await
    }

    fn begin(&self) -> Step<'a, G> {
        Step {
            editor: self.editor.fork(),
            environment: self.environment,
            created: Vec::new(),
            needs_framing: false,
            playback: None,
            is_in_place: false,
        }
    }

    async fn finish(&mut self, mut step: Step<'a, G>, outcome: Outcome) -> Result<Outcome, SceneError> {
        step.frame().await?;
        self.editor.merge(step.editor);
        Ok(Outcome { created: step.created, playback: step.playback, ..outcome })
    }
}

fn time_travel(editor: &mut Editor, words: &[Word]) -> Option<Result<Outcome, SceneError>> {
    let verb = words.first()?.bare().ok()?.to_lowercase();
    match (verb.as_str(), words.get(1)) {
        ("undo" | "redo", Some(extra)) => Some(Err(extra.unexpected())),
        ("undo", None) => Some(editor.undo().map(|()| Outcome::saying("undone"))),
        ("redo", None) => Some(editor.redo().map(|()| Outcome::saying("redone"))),
        _ => None,
    }
}

impl<G: Environment> Step<'_, G> {
    pub fn document(&self) -> &Document {
        self.editor.document()
    }

    pub fn apply(&mut self, commands: &[Command]) -> Result<(), SceneError> {
        let before = framing::LandIdentity::of(self.document().terrain());
        self.created.extend(match self.is_in_place {
            true => self.editor.apply_in_place(commands)?,
            false => self.editor.apply(commands, None)?,
        });
        let is_another_place = before != framing::LandIdentity::of(self.document().terrain());
        for command in commands {
            match command {
                Command::Open { .. } => self.needs_framing = false,
                Command::Set { group: Group::Camera, values, .. } if values.contains_key("shot") => {
                    self.needs_framing = !values.contains_key("heading");
                }
                _ => self.needs_framing |= is_another_place,
            }
        }
        Ok(())
    }

    pub async fn frame(&mut self) -> Result<(), SceneError> {
        let document = self.editor.document().clone();
        let ((field, datum), canopy) = match document.camera().shot {
            _ if !std::mem::take(&mut self.needs_framing) => return Ok(()),
            _ if !document.shows_terrain() => return Ok(()),
            Shot::Free => return Ok(()),
            // Only the finished land knows what stands right in front of a walker.
            Shot::EyeLevel => (
                (self.environment.finished(&document).await?, self.environment.datum(&document).await?),
                self.environment.canopy(&document).await?,
            ),
            _ => (self.environment.sketch(&document).await?, None),
        };
        self.editor
            .apply(&[Command::set_camera(&framing::frame(&document, &field, datum, canopy.as_ref()))], None)
            .map(drop)
    }

    /// Rebuilds the document that a transcript of version 1 stands for, and then migrates it.
    async fn replay_version_1(&mut self, script: &str) -> Result<Vec<Outcome>, SceneError> {
        let blank = Editor::of(Arc::new(Document::blank_in_version_1()));
        let present = std::mem::replace(&mut self.editor, blank);
        let outcomes = self.script(script).await?;
        self.frame().await?;
        let replayed = std::mem::replace(&mut self.editor, present);
        self.apply(&[Command::Open { document: Box::new(Document::clone(replayed.document())) }])?;
        self.editor.select(&replayed.selection())?;
        Ok(outcomes)
    }

    async fn script(&mut self, script: &str) -> Result<Vec<Outcome>, SceneError> {
        let may_undo = script_lines(script).any(|(_, line)| {
            first_word(line)
                .is_ok_and(|word| ["undo", "redo"].iter().any(|verb| word.eq_ignore_ascii_case(verb)))
        });
        let outer = std::mem::replace(&mut self.is_in_place, !may_undo);
        let outcomes = self.lines(script).await;
        self.is_in_place = outer;
        outcomes
    }

    async fn lines(&mut self, script: &str) -> Result<Vec<Outcome>, SceneError> {
        if script_lines(script).nth(MOST_SCRIPT_LINES).is_some() {
            return Err(SceneError(format!("a script may have {MOST_SCRIPT_LINES} lines")));
        }
        let (mut outcomes, mut answer_bytes) = (Vec::new(), 0);
        for (number, line) in script_lines(script) {
            yield_if_due().await;
            let at_line = |error: SceneError| SceneError(format!("line {number}: {error}"));
            let words = split(line).map_err(at_line)?;
            let created_before = self.created.len();
            let outcome = match time_travel(&mut self.editor, &words) {
                Some(result) => result.map_err(at_line)?,
                None if self.is_in_place => Box::pin(self.words(&words)).await.map_err(at_line)?,
                None => {
                    // A line may take several batches, and an `undo` below it must take back them all.
                    let fork = self.editor.fork();
                    let mut outer = std::mem::replace(&mut self.editor, fork);
                    let outcome = Box::pin(self.words(&words)).await.map_err(at_line)?;
                    outer.merge(std::mem::take(&mut self.editor));
                    self.editor = outer;
                    outcome
                }
            };
            // The last answer may be of any size, as a single line's may.
            if answer_bytes > MOST_ANSWER_BYTES {
                let cause =
                    format!("the lines above have given over {} MiB of answers", MOST_ANSWER_BYTES >> 20);
                return Err(at_line(SceneError(cause)));
            }
            answer_bytes +=
                outcome.message.len() + outcome.value.as_ref().map_or(0, |value| value.to_string().len());
            outcomes.push(Outcome {
                created: self.created.get(created_before..).unwrap_or_default().to_vec(),
                ..outcome
            });
        }
        Ok(outcomes)
    }

    async fn start_again(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let is_blank = words.first().is_some_and(|word| word.is("blank"));
        nothing_in(&words[usize::from(is_blank)..])?;
        self.apply(&[Command::Open { document: Box::default() }])?;
        self.script(if is_blank { "" } else { DEFAULT_STARTER.script }).await?;
        self.created.clear();
        Ok(Outcome::saying("a new scene"))
    }

    fn apply_json(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let [Word::Bare(json)] = words else { return Err(usage("apply")) };
        let command = serde_json::from_slice(json.as_bytes())
            .map_err(|error| SceneError(format!("bad command: {error}")))?;
        self.apply(&[command]).map(|()| Outcome::saying("done"))
    }

    pub async fn words(&mut self, words: &[Word]) -> Result<Outcome, SceneError> {
        let Some((first, rest)) = words.split_first() else {
            return Ok(Outcome::saying("nothing to do"));
        };
        let verb = first.bare()?.to_lowercase();
        match verb.as_str() {
            "get"
                if let [word] = rest
                    && let Some(point) = self.landmark(word).await? =>
            {
                Ok(query::place(self.document(), point))
            }
            "get" if rest.first().is_some_and(|word| word.is("height")) => {
                query::height(self.document(), &self.located(&rest[1..], false).await?.0, self.environment)
                    .await
            }
            "get" => query::get(self.document(), rest, self.environment).await,
            "list" => nothing_in(rest).map(|()| query::list(self.document())),
            "document" => nothing_in(rest).map(|()| query::document(self.document())),
            "audit" => {
                let is_near = rest.first().is_some_and(|word| word.is("near"));
                nothing_in(&rest[usize::from(is_near)..])?;
                self.environment.audit(self.document(), is_near).await
            }
            "help" => help(rest),
            "preset" => {
                let starter = starters::named(rest)?;
                self.editor.begin_scene();
                self.switch("show", &[Word::Bare("terrain".to_owned())])?;
                self.script(starter.script).await?;
                Ok(Outcome::saying(format!(
                    "{}, seed {}",
                    starter.title,
                    self.document().terrain().basis.seed
                )))
            }
            "seed" => self.seed(rest).await,
            "new" => self.start_again(rest).await,
            "format" => transcript::check_format(rest),
            "apply" => self.apply_json(rest),
            "transcript" => Err(SceneError("'transcript' works only as a line by itself".to_owned())),
            "orbit" | "fly" => self.fly(&verb, rest).await,
            "brush" => self.brush(&self.located(rest, false).await?.0),
            "add" | "move" => self.put(&verb, rest).await,
            "import" => self.import(rest).await,
            "view" => self.view(rest).await,
            "remove" | "delete" => self.remove(rest),
            "rename" => self.rename(rest),
            "duplicate" => self.duplicate(rest),
            "rotate" | "scale" => self.transform(&verb, rest),
            "place" if rest.first().is_some_and(|word| word.is("group")) => self.place_group(rest).await,
            "combine" => self.combine(rest),
            "drop" => self.drop_to_ground(rest).await,
            "hide" | "show" | "lock" | "unlock" | "solo" => self.switch(&verb, rest),
            "select" => self.select(rest),
            "frame" => self.frame_objects(rest).await,
            "look" => self.look(&self.located(rest, true).await?.0).await,
            "remember" | "recall" | "forget" => self.memory(&verb, rest),
            _ => match Group::from_word(&verb) {
                Some(group) => self.edit(group, rest).await,
                None => {
                    let groups = Group::ALL.iter().map(|group| group.word());
                    Err(unknown("word", &verb, VERBS.iter().map(|verb| verb.word).chain(groups)))
                }
            },
        }
    }
}

pub(crate) fn nothing_in(rest: &[Word]) -> Result<(), SceneError> {
    rest.first().map_or(Ok(()), |extra| Err(extra.unexpected()))
}
