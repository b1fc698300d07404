//! The one object that joins document, console and GPU.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use burysu_formats::FormatError;
use burysu_gpu::{Gpu, GpuError};
use burysu_muse::{Console, Outcome, PlaybackCommand, Transcript, completions, error_span};
use burysu_scene::{Command, Document, Editor, Gesture, Group, Quantity, Route, SceneError, tidy};
use burysu_terrain::Heightfield;
use glam::Vec2;
use serde_json::json;

use crate::flight::Player;
use crate::lands::Lands;
use crate::navigate;
use crate::objects::SceneQuery;
use crate::{Event, Reply, Request, State};

/// Why the engine could not do something.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    /// The user's input is at fault.
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

impl From<SceneError> for EngineError {
    fn from(error: SceneError) -> Self {
        Self::Input(error.0)
    }
}

impl From<FormatError> for EngineError {
    fn from(error: FormatError) -> Self {
        Self::Input(error.to_string())
    }
}

/// A scene being edited. Clones share it. The GPU is opened only once something needs it.
///
/// Await one [`Engine::request`] or [`Engine::open`] before making the next; a viewport may run beside them.
#[derive(Clone, Default)]
pub struct Engine(pub(crate) Rc<Shared>);

#[derive(Default)]
pub(crate) struct Shared {
    pub editor: RefCell<Editor>,
    pub lands: Lands,
    pub events: RefCell<Vec<Event>>,
    /// The land and the frame that the user sees.
    pub query: RefCell<Option<SceneQuery>>,
    /// Seconds that a viewport has played beyond the document's time.
    pub played: Cell<f32>,
    pub player: Cell<Player>,
    transcript: RefCell<Transcript>,
    /// What was typed or said for the change in hand.
    remark: RefCell<String>,
    /// Whether an open gesture has changed the land, so that drafts must keep up with the hand.
    pub is_dragging: Cell<bool>,
    /// Counts the times that the user has stopped a viewport's work.
    pub stops: Cell<u32>,
}

impl Shared {
    /// Only the latest event of a kind is kept.
    pub fn tell(&self, event: Event) {
        let mut events = self.events.borrow_mut();
        events.retain(|earlier| std::mem::discriminant(earlier) != std::mem::discriminant(&event));
        events.push(event);
    }
}

impl Engine {
    pub fn document(&self) -> Arc<Document> {
        self.0.editor.borrow().document().clone()
    }

    /// Makes the present document the start of history, as after loading the first scene.
    pub fn forget_history(&self) {
        let fresh = self.0.editor.borrow().fork();
        self.adopt(fresh);
    }

    /// Lets lines such as `add model "FILE"` read files. `read` is given the name, and for a buffer or a picture
    /// that the file names, that relative path too.
    pub fn read_files_with(&self, read: impl Fn(&str, Option<&str>) -> std::io::Result<Vec<u8>> + 'static) {
        self.0.lands.files.replace(Some(Box::new(read)));
    }

    /// Every edit so far, as a script that rebuilds the document.
    pub fn transcript(&self) -> String {
        self.0.transcript.borrow_mut().script()
    }

    /// Asks a language model for the `advice` of a [`Request::Prompt`]. Other requests may be made meanwhile.
    pub async fn query_model(
        &self,
        sentence: &str,
        model: &str,
        post: impl AsyncFnMut(String) -> Result<String, burysu_muse::PostError>,
    ) -> Result<serde_json::Value, String> {
        burysu_muse::query_model(&self.document(), sentence, model, post).await
    }

    /// What has happened since the last call.
    pub fn take_events(&self) -> Vec<Event> {
        self.0.events.take()
    }

    /// The open device. One that was lost is replaced.
    pub async fn gpu(&self) -> Result<Gpu, GpuError> {
        Ok(self.0.lands.device().await?.gpu.clone())
    }

    /// The main terrain after every stage.
    pub async fn heights(&self) -> Result<Arc<Heightfield>, EngineError> {
        let document = self.document();
        self.0.lands.heights(&document, document.terrain()).await
    }

    /// Like [`Engine::request`], for a request as JSON text.
    pub async fn request_json(&self, json: &str) -> Reply {
        match serde_json::from_str(json) {
            Ok(request) => self.request(request).await,
            Err(error) => Err::<Outcome, _>(format!("bad request: {error}")).into(),
        }
    }

    pub async fn request(&self, request: Request) -> Reply {
        let finding =
            |value| Ok::<_, SceneError>(Outcome { value: Some(value), ..Outcome::default() }).into();
        let sighted = |look: &dyn Fn(&SceneQuery, &Document) -> serde_json::Value| {
            finding(
                self.0
                    .query
                    .borrow()
                    .as_ref()
                    .filter(|_| self.0.player.get().share.is_none())
                    .map(|query| look(query, &self.document()))
                    .unwrap_or_default(),
            )
        };
        match request {
            Request::State {} => finding(json!(State::of(&self.0.editor.borrow()))),
            Request::Probe { place, radius, object } => {
                sighted(&|query, document| json!(query.probe(document, object, place.into(), radius)))
            }
            Request::Pick { place } => sighted(&|query, document| json!(query.pick(document, place.into()))),
            Request::Overlay {} => sighted(&|query, document| {
                json!(query.overlay(document, &self.0.editor.borrow().selection()))
            }),
            Request::Complete { line } => finding(json!(completions(&self.document(), &line))),
            Request::Quantity { text, unit } => {
                finding(json!(Quantity::parse(&text).and_then(|number| number.in_unit(&unit))))
            }
            Request::Line { line, file: None } if line.trim().eq_ignore_ascii_case("transcript") => {
                let script = self.transcript();
                self.reply(Ok::<_, SceneError>(Outcome {
                    value: Some(json!(script)),
                    ..Outcome::saying(script.trim_end())
                }))
            }
            change => {
                let typed = match &change {
                    Request::Line { line: text, .. } | Request::Prompt { text, .. } => text.clone(),
                    _ => String::new(),
                };
                let work = async |editor: &mut Editor| {
                    let outcome = self.perform(editor, change).await?;
                    self.0.remark.replace(typed.clone());
                    Ok(outcome)
                };
                let reply = self.reply(self.change(work).await);
                Reply { span: reply.error.as_ref().and_then(|error| error_span(&typed, error)), ..reply }
            }
        }
    }

    pub(crate) fn reply(&self, result: Result<Outcome, impl std::fmt::Display>) -> Reply {
        Reply { is_device_fault: self.0.lands.has_failed.take() && result.is_err(), ..result.into() }
    }

    /// Works on a copy of the editor, so that drawing goes on meanwhile and a failure leaves no trace.
    pub(crate) async fn change(
        &self,
        work: impl AsyncFnOnce(&mut Editor) -> Result<Outcome, EngineError>,
    ) -> Result<Outcome, EngineError> {
        let before = self.document();
        let mut editor = self.0.editor.borrow().clone();
        let outcome = work(&mut editor).await?;
        let (then, now) = (*before.time(), *editor.document().time());
        if then != now {
            let played = self.0.played.take();
            let is_paused_here = then.playing && then.seconds == now.seconds && !editor.can_redo();
            if is_paused_here && played > 0.0 {
                let seconds = tidy((now.seconds + played) % 86_400.0);
                editor.amend(&[Command::set(Group::Time, [("seconds", seconds.into())])])?;
            }
        }
        let drags_land = editor.gesture().is_some()
            && (self.0.is_dragging.get() || before.terrain().shape() != editor.document().terrain().shape());
        self.0.is_dragging.set(drags_land);
        let after = editor.document();
        let leaves_flight = before.camera() != after.camera()
            || (before.flight().route != after.flight().route && after.flight().route == Route::Still);
        if let Some(command) = outcome.playback.or(leaves_flight.then_some(PlaybackCommand::Stop)) {
            self.0.steer(self.0.player.get().after(command));
        }
        self.adopt(editor);
        Ok(outcome)
    }

    fn adopt(&self, editor: Editor) {
        self.0.tell(Event::Changed { state: State::of(&editor).into() });
        self.0.transcript.borrow_mut().note(&editor, &self.0.remark.take());
        self.0.editor.replace(editor);
    }

    async fn perform(&self, editor: &mut Editor, request: Request) -> Result<Outcome, EngineError> {
        let mut console = Console { editor, environment: &self.0.lands };
        let done = Outcome::saying("done");
        Ok(match request {
            Request::Apply { commands, gesture: None } => console.commands(&commands).await?,
            Request::Apply { commands, gesture } => {
                Outcome { created: console.editor.apply(&commands, gesture)?, ..done }
            }
            Request::Line { line, file: None } => console.line(&line).await?,
            Request::Line { line, file: Some(file) } => console.line_with_file(&line, &file).await?,
            Request::Drag { handle, from, to, snap } => {
                let (gesture, selection) = (Gesture("drag".to_owned()), console.editor.selection());
                let query = self.0.query.borrow();
                let drag = |query: &SceneQuery| {
                    query.drag(
                        console.editor.before(&gesture),
                        &selection,
                        handle,
                        [from.into(), to.into()],
                        snap,
                    )
                };
                console.editor.apply(&query.as_ref().and_then(drag).unwrap_or_default(), Some(gesture))?;
                done
            }
            Request::Nudge { steps } => {
                let query = self.0.query.borrow();
                let nudge = |query: &SceneQuery| {
                    query.nudge(console.editor.document(), &console.editor.selection(), steps.into())
                };
                console.editor.apply(
                    &query.as_ref().and_then(nudge).unwrap_or_default(),
                    Some(Gesture("nudge".to_owned())),
                )?;
                done
            }
            Request::Prompt { text, advice } => console.sentence(&text, advice.as_ref()).await?,
            Request::Script { text } => console.script(&text).await?,
            Request::Undo {} => console.line("undo").await?,
            Request::Redo {} => console.line("redo").await?,
            Request::New {} => console.line("new").await?,
            Request::Navigate { orbit, pan, zoom } => {
                let document = console.editor.document().clone();
                let query = self.0.query.borrow();
                let camera =
                    navigate::moved(&document, query.as_ref(), Vec2::from(orbit), Vec2::from(pan), zoom);
                console.editor.look(&camera)?;
                done
            }
            Request::EndGesture {} => {
                console.editor.end_gesture();
                done
            }
            Request::State {}
            | Request::Probe { .. }
            | Request::Pick { .. }
            | Request::Overlay {}
            | Request::Quantity { .. }
            | Request::Complete { .. } => done,
        })
    }
}
