//! The one object that joins document, console and GPU.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use burysu_export::{Bundle, ExportPlan};
use burysu_formats::ReadOptions;
use burysu_gpu::{Gpu, GpuError};
use burysu_muse::{
    Console, MuseError, Outcome, PlaybackCommand, PostError, Transcript, completions, error_span,
};
use burysu_scene::{
    Checkpoint, Command, Document, Editor, Gesture, Group, ObjectId, Quantity, Revision, Route, Tint, tidy,
};
use burysu_terrain::Heightfield;
use burysu_vegetation::Flora;
use burysu_world::plants::list::PlantList;
use serde_json::{Value, json};

use crate::annotations::{Annotations, Painter};
use crate::api::{Event, Reply, Request};
use crate::environment::ConsoleEnvironment;
use crate::error::EngineError;
use crate::file_reader::FileReader;
use crate::file_worker::FileJobRunner;
use crate::flight::{FlightPath, SECONDS_IN_A_DAY};
use crate::framebuffer::Framebuffer;
use crate::io::{self, ElevationImporter, ImportSettings, ImportWorker, InputKind, ObjectMesh, TileServer};
use crate::loader::SceneLoader;
use crate::navigate::{self, Move};
use crate::objects::{self, Drawing, ModelBuilder, Overlay, RestingObjects, SceneQuery};
use crate::state::State;
use crate::viewport_link::ViewportLink;
use crate::{history, plants, walk};

/// A scene being edited. Clones share it. The GPU is opened only once something needs it.
///
/// Await one [`Engine::request`] or [`Engine::open`] before making the next; a viewport may run beside them.
#[derive(Clone, Default)]
pub struct Engine(Rc<Inner>);

#[derive(Default)]
struct Inner {
    editor: RefCell<Editor>,
    transcript: RefCell<Transcript>,
    loader: SceneLoader,
    files: FileReader,
    importer: ElevationImporter,
    painter: RefCell<Option<Painter>>,
    link: ViewportLink,
    /// What rested on the land when the drag began that is now changing it.
    resting: RefCell<Option<RestingObjects>>,
}

// Setting up.
impl Engine {
    /// An engine in which these species grow wild, in place of the built-in ones.
    pub fn with_flora(flora: Flora) -> Self {
        let mut inner = Inner::default();
        inner.loader.flora = flora;
        Self(Rc::new(inner))
    }

    /// Lets lines such as `add model "FILE"` read files. `read` is given the name, and for a buffer or a picture
    /// that the file names, that relative path too.
    pub fn read_files_with(&self, read: impl Fn(&str, Option<&str>) -> std::io::Result<Vec<u8>> + 'static) {
        self.0.files.set(Box::new(read));
    }

    /// Lets `import` take a folder. `list` gives the paths of the files inside one, or `None` for what is no folder.
    pub fn list_folders_with(&self, list: impl Fn(&str) -> std::io::Result<Option<Vec<String>>> + 'static) {
        self.0.files.set_lister(Box::new(list));
    }

    /// Lets `import place=` use the network, or with `None` forbids it again.
    pub fn fetch_tiles_from(&self, server: Option<TileServer>) {
        self.0.importer.set_server(server);
    }

    /// Has elevation files read somewhere else, as the page does in a worker.
    pub fn import_with(&self, worker: ImportWorker) {
        self.0.importer.set_worker(worker);
    }

    /// Has models read somewhere else, as the page does in a worker.
    pub fn build_models_with(&self, builder: ModelBuilder) {
        self.0.loader.models.set_builder(builder);
    }

    /// Has the CPU's share of building land done somewhere else, as the page does in a worker.
    pub fn run_terrain_jobs_with(&self, runner: Rc<dyn burysu_terrain::JobRunner>) {
        self.0.loader.terrains.set_runner(runner);
    }

    /// Has pictures and tracks read somewhere else, as the page does in a worker.
    pub fn run_file_jobs_with(&self, runner: FileJobRunner) {
        self.0.loader.pictures.worker.set(runner);
    }

    /// [`Framebuffer::to_exr`], in that worker if there is one.
    pub fn exr_file(
        &self,
        traced: &Framebuffer,
    ) -> impl Future<Output = Result<Vec<u8>, EngineError>> + use<> {
        let (engine, (job, planes)) = (self.clone(), traced.exr_job());
        async move { Ok(engine.0.loader.pictures.worker.run(job, &planes).await?.map_err(EngineError::Worker)?.1) }
    }

    /// Has tracks, labels and a map's key drawn on finished pictures. Each front end has its own way to letters.
    pub fn annotate_with(&self, painter: Painter) {
        self.0.painter.replace(Some(painter));
    }

    pub(crate) fn painter(&self) -> Option<Painter> {
        self.0.painter.borrow().clone()
    }

    pub(crate) fn tint(&self) -> Option<Tint> {
        self.0.editor.borrow().tint()
    }

    pub(crate) fn loader(&self) -> &SceneLoader {
        &self.0.loader
    }

    pub(crate) fn link(&self) -> &ViewportLink {
        &self.0.link
    }

    fn environment(&self) -> ConsoleEnvironment<'_> {
        ConsoleEnvironment {
            loader: &self.0.loader,
            files: &self.0.files,
            importer: &self.0.importer,
            plants: Default::default(),
        }
    }
}

// Requests.
impl Engine {
    /// Like [`Engine::request`], for a request as JSON text.
    pub async fn request_json(&self, json: &str) -> Reply {
        match serde_json::from_str(json) {
            Ok(request) => self.request(request).await,
            Err(error) => EngineError::BadRequest(error).into(),
        }
    }

    pub async fn request(&self, request: Request) -> Reply {
        if let Some(outcome) = self.answer_query(&request) {
            return outcome.into();
        }
        let typed = match &request {
            Request::Line { line: text, .. } | Request::Prompt { text, .. } => text.clone(),
            _ => String::new(),
        };
        match self.change(&typed, async |editor| self.perform(editor, request).await).await {
            Ok(outcome) => outcome.into(),
            Err(error) => Reply { span: error_span(&typed, &error.to_string()), ..error.into() },
        }
    }

    /// Asks a language model for the `advice` of a [`Request::Prompt`]. Other requests may be made meanwhile.
    pub async fn query_model(
        &self,
        sentence: &str,
        model: &str,
        post: impl AsyncFnMut(String) -> Result<String, PostError>,
    ) -> Result<Value, MuseError> {
        burysu_muse::query_model(&self.document(), sentence, model, post).await
    }

    /// What has happened since the last call.
    pub fn take_events(&self) -> Vec<Event> {
        self.link().take_events()
    }

    /// `None` for a request that may change something.
    fn answer_query(&self, request: &Request) -> Option<Outcome> {
        let editor = self.0.editor.borrow();
        let document = editor.document();
        let shown = self.link().shown.borrow();
        // During a flight the picture is not the document's camera's, so nothing can be found in it.
        let shown = shown.as_ref().filter(|_| self.link().player().share.is_none());
        let value = match request {
            Request::State {} => json!(State::of(&editor)),
            &Request::Probe { place, radius, object } => {
                json!(shown.and_then(|query| objects::probe(query, document, object, place.into(), radius)))
            }
            &Request::Pick { place } => {
                json!(shown.and_then(|query| objects::pick(query, document, place.into())))
            }
            Request::Overlay {} => {
                json!(shown.map(|query| Overlay::of(
                    query,
                    document,
                    &editor.selection(),
                    walk::is_standing(query, document)
                )))
            }
            &Request::Annotations { size } => {
                json!(shown.map(|query| Annotations::of(query, document, size)))
            }
            Request::Drawing { sketch } => {
                let sketch = Vec::from_iter(sketch.iter().map(|&point| point.into()));
                json!(shown.map(|query| Drawing::of(query, document, &editor.selection(), &sketch)))
            }
            &Request::Locate { place } => {
                json!(
                    shown
                        .and_then(|query| objects::locate(query, document, place.into()))
                        .map(|at| at.to_array().map(tidy))
                )
            }
            Request::Complete { line } => json!(completions(document, line)),
            Request::Quantity { text, unit } => {
                json!(Quantity::parse(text).and_then(|number| number.in_unit(unit)))
            }
            Request::Line { line, file: None } if line.trim().eq_ignore_ascii_case("transcript") => {
                let script = self.transcript();
                return Some(Outcome { value: Some(json!(script)), ..Outcome::saying(script.trim_end()) });
            }
            _ => return None,
        };
        Some(Outcome { value: Some(value), ..Outcome::default() })
    }

    async fn perform(&self, editor: &mut Editor, request: Request) -> Result<Outcome, EngineError> {
        let mut console = Console { editor, environment: &self.environment() };
        let done = Outcome::saying("done");
        let held = self.link().anchor.take();
        let before_drag = self.link().before_drag.take();
        Ok(match request {
            Request::Apply { commands, gesture: None } => console.commands(&commands).await?,
            Request::Apply { commands, gesture } => {
                Outcome { created: editor.apply(&commands, gesture)?, ..done }
            }
            Request::Line { line, file: None } => console.line(&line).await?,
            Request::Line { line, file: Some(file) } => console.line_with_file(&line, &file).await?,
            Request::Prompt { text, advice } => console.sentence(&text, advice.as_ref()).await?,
            Request::Script { text } => console.script(&text).await?,
            Request::Undo {} => console.line("undo").await?,
            Request::Redo {} => console.line("redo").await?,
            Request::New {} => console.line("new").await?,
            Request::Drag { handle, from, to, snap } => {
                let gesture = Gesture("drag".to_owned());
                let selection = editor.selection();
                let commands = self.commands_in_view(|query| {
                    objects::drag(
                        query,
                        editor.before(&gesture),
                        &selection,
                        handle,
                        [from.into(), to.into()],
                        snap,
                    )
                });
                editor.apply(&commands, Some(gesture))?;
                done
            }
            Request::DragFeature { object, handle, from, to } => {
                let gesture = Gesture("drag".to_owned());
                let query = before_drag.or_else(|| self.link().shown.borrow().clone());
                let command = query.as_ref().and_then(|query| {
                    objects::drag_feature(
                        query,
                        editor.before(&gesture),
                        object,
                        handle,
                        [from.into(), to.into()],
                    )
                });
                self.link().before_drag.set(query);
                editor.apply(command.as_slice(), Some(gesture))?;
                done
            }
            Request::Nudge { steps } => {
                let commands = self.commands_in_view(|query| {
                    objects::nudge(query, editor.document(), &editor.selection(), steps.into())
                });
                editor.apply(&commands, Some(Gesture("nudge".to_owned())))?;
                done
            }
            Request::Navigate { orbit, pan, zoom, pointer } => {
                let shown = self.link().shown.borrow();
                let step =
                    Move { orbit: orbit.into(), pan: pan.into(), zoom, pointer: pointer.map(Into::into) };
                let (camera, anchor) = navigate::moved(editor.document(), shown.as_ref(), step, held);
                editor.look(&camera)?;
                self.link().anchor.set(anchor);
                done
            }
            Request::Walk { step, turn } => {
                let query = self.shown_or_built(editor.document()).await?;
                let camera = walk::walked(&query, editor.document(), step.into(), turn.into());
                editor.look(&camera.ok_or(EngineError::NoLandUnderCamera)?)?;
                done
            }
            Request::Stand { place } => {
                let document = console.editor.document().clone();
                let query = self.shown_or_built(&document).await?;
                let line = match place {
                    Some(place) => walk::line_to_stand_at(&query, &document, place.into()),
                    None => walk::line_to_land(&query, &document),
                };
                match line {
                    Some(line) => console.line(&line).await?,
                    None => Outcome::saying("the camera stays where it is"),
                }
            }
            Request::EndGesture {} => {
                let resting = self.0.resting.take().filter(|resting| !resting.is_empty());
                if let (Some(resting), Some(gesture)) = (resting, editor.gesture().cloned()) {
                    let document = editor.document().clone();
                    let commands = resting.reseat(&self.loader().query(&document).await?, &document)?;
                    editor.apply(&commands, Some(gesture))?;
                }
                editor.end_gesture();
                done
            }
            Request::State {}
            | Request::Probe { .. }
            | Request::Pick { .. }
            | Request::Overlay {}
            | Request::Annotations { .. }
            | Request::Drawing { .. }
            | Request::Locate { .. }
            | Request::Quantity { .. }
            | Request::Complete { .. } => done,
        })
    }

    /// What the picture shows, or with no picture the finished scene.
    async fn shown_or_built(&self, document: &Document) -> Result<SceneQuery, EngineError> {
        let shown = self.link().shown.borrow().clone();
        match shown {
            Some(query) => Ok(query),
            None => self.loader().query(document).await,
        }
    }

    /// None until a picture has been shown.
    fn commands_in_view(&self, plan: impl FnOnce(&SceneQuery) -> Option<Vec<Command>>) -> Vec<Command> {
        self.link().shown.borrow().as_ref().and_then(plan).unwrap_or_default()
    }

    /// Works on a copy of the editor, so that drawing goes on meanwhile and a failure leaves no trace.
    /// `typed` is what the user wrote or said, for the transcript.
    async fn change(
        &self,
        typed: &str,
        work: impl AsyncFnOnce(&mut Editor) -> Result<Outcome, EngineError>,
    ) -> Result<Outcome, EngineError> {
        let before = self.document();
        let mut editor = self.0.editor.borrow().clone();
        let outcome = work(&mut editor).await?;
        self.keep_played_time(&before, &mut editor)?;

        let link = self.link();
        let after = editor.document();
        let drags_land =
            editor.gesture().is_some() && (link.is_dragging.get() || before.shape() != after.shape());
        match (link.is_dragging.replace(drags_land), drags_land) {
            (false, true) => self
                .0
                .resting
                .replace(link.shown.borrow().as_ref().map(|query| RestingObjects::of(query, &before))),
            (_, false) => self.0.resting.take(),
            (true, true) => None,
        };
        let leaves_flight = before.camera() != after.camera()
            || (before.flight().route != after.flight().route && after.flight().route == Route::Still);
        if let Some(command) = outcome.playback.or(leaves_flight.then_some(PlaybackCommand::Stop)) {
            link.control_flight(command);
        }
        self.adopt(editor, typed);
        Ok(outcome)
    }

    /// A viewport plays time without editing the document, so a pause must write down how far it got.
    fn keep_played_time(&self, before: &Document, editor: &mut Editor) -> Result<(), EngineError> {
        let then = *before.time();
        let now = *editor.document().time();
        if then == now {
            return Ok(());
        }
        let played = self.link().played.take();
        let is_paused_here = then.playing && then.seconds == now.seconds && !editor.can_redo();
        if is_paused_here && played > 0.0 {
            let seconds = tidy((now.seconds + played) % SECONDS_IN_A_DAY);
            editor.amend(&[Command::set(Group::Time, [("seconds", seconds.into())])])?;
        }
        Ok(())
    }

    fn adopt(&self, editor: Editor, typed: &str) {
        self.link().emit(Event::Changed { state: State::of(&editor).into() });
        self.0.transcript.borrow_mut().note(&editor, typed);
        self.0.editor.replace(editor);
    }
}

// The document and its history.
impl Engine {
    pub fn document(&self) -> Arc<Document> {
        self.0.editor.borrow().document().clone()
    }

    /// Every edit so far, as a script that rebuilds the document.
    pub fn transcript(&self) -> String {
        self.0.transcript.borrow_mut().script()
    }

    /// Makes the present document the start of history, as after loading the first scene.
    pub fn forget_history(&self) {
        let fresh = self.0.editor.borrow().fork();
        self.adopt(fresh, "");
    }

    pub fn checkpoint(&self) -> Checkpoint {
        self.0.editor.borrow().checkpoint().clone()
    }

    /// See [`Editor::roll_back`].
    pub async fn roll_back(&self, start: &Checkpoint) {
        self.rewrite_history(|editor| editor.roll_back(start)).await;
    }

    /// See [`Editor::squash`].
    pub async fn squash(&self, start: &Checkpoint) {
        self.rewrite_history(|editor| editor.squash(start)).await;
    }

    /// Stops a viewport's work, and takes back the edit, the undo or the redo that asked for it.
    /// `built` is the revision before that. The view stays, and so do the quick edits made during the wait.
    pub async fn stop_building(&self, built: Revision) {
        self.rewrite_history(|editor| history::return_to(editor, built)).await;
        self.link().stops.update(|stops| stops + 1);
    }

    async fn rewrite_history(&self, work: impl FnOnce(&mut Editor)) {
        let infallible = async |editor: &mut Editor| {
            work(editor);
            Ok(Outcome::default())
        };
        self.change("", infallible).await.ok();
    }
}

// Files.
impl Engine {
    /// Opens a document, runs a script, imports an elevation file or views a mesh, as one undo step.
    pub async fn open(&self, name: &str, bytes: &[u8], options: &ReadOptions) -> Reply {
        let environment = self.environment();
        match self.change("", async |editor| io::open(editor, &environment, name, bytes, options).await).await
        {
            Ok(outcome) => outcome.into(),
            // A mesh is viewed through a line, whose errors name the file.
            Err(error) if InputKind::of(name, bytes) == InputKind::Mesh => error.into(),
            Err(error) => error.in_file(name).into(),
        }
    }

    /// Imports files, folders and archives, or a place, as one undo step. `bytes` are those of a single input that
    /// has been read already. It calls the readers, so the page has no use for it.
    pub async fn import(&self, inputs: &[&str], bytes: Option<&[u8]>, settings: &ImportSettings) -> Reply {
        let environment = self.environment();
        let import = async |editor: &mut Editor| {
            let plan = self.0.importer.plan_here(&self.0.files, inputs, bytes, settings)?;
            io::apply_import(editor, &environment, plan).await
        };
        match self.change("", import).await {
            Ok(outcome) => outcome.into(),
            Err(error) => error.in_only(inputs).into(),
        }
    }

    /// Like [`Engine::open`], for a document that has been read already.
    pub async fn open_document(&self, name: &str, document: Document) -> Reply {
        let environment = self.environment();
        match self
            .change("", async |editor| io::open_document(editor, &environment, name, document).await)
            .await
        {
            Ok(outcome) => outcome.into(),
            Err(error) => error.in_file(name).into(),
        }
    }

    /// The bytes of a `.burysu` file.
    pub fn document_file(&self) -> Result<Vec<u8>, EngineError> {
        io::document_file(self.loader(), &self.document())
    }

    /// The text of a `.json` file, which holds any assets as Base64.
    pub fn document_json(&self) -> Result<String, EngineError> {
        io::document_json(self.loader(), &self.document())
    }

    /// The text of a `.muse` file.
    pub fn transcript_file(&self) -> Result<String, EngineError> {
        io::transcript_file(&self.document(), &mut self.0.transcript.borrow_mut())
    }

    /// The files of an export, whose manifest says whether they passed their checks.
    pub async fn export(&self, plan: &ExportPlan) -> Result<Bundle, EngineError> {
        io::export(self.loader(), &self.document(), plan).await
    }

    /// The same a few tiles at a time. `None` unless the plan is for tiles.
    pub async fn export_tiles<'a>(
        &self,
        plan: &'a ExportPlan,
    ) -> Result<Option<io::TiledExport<'a>>, EngineError> {
        io::TiledExport::begin(self.loader(), &self.document(), plan).await
    }

    /// Has land of another size than the scene's own built once for all the processes that share a store.
    pub fn share_land_through(&self, store: Rc<dyn crate::terrains::LandStore>) {
        self.0.loader.terrains.set_store(store);
    }
}

// The scene's geometry.
impl Engine {
    /// The open device. One that was lost is replaced.
    pub async fn gpu(&self) -> Result<Gpu, GpuError> {
        Ok(Gpu::clone(&*self.loader().device.open().await?))
    }

    /// The main terrain after every stage.
    pub async fn heights(&self) -> Result<Arc<Heightfield>, EngineError> {
        self.loader().terrains.heights(&self.document()).await
    }

    /// The shapes, models and further terrains that the scene shows. Water and endless ground are not among them.
    pub async fn object_meshes(&self) -> Result<Vec<ObjectMesh>, EngineError> {
        io::object_meshes(self.loader(), &self.document()).await
    }

    /// The plants on the terrain, as far from the camera as a full audit reaches.
    pub async fn plants(&self) -> Result<Vec<PlantList>, EngineError> {
        plants::wild_plants(self.loader(), &self.document()).await
    }

    /// Where each plant of one of the user's layers stands.
    pub async fn layer_anchors(&self, layer: ObjectId) -> Result<Vec<glam::Vec3>, EngineError> {
        let query = self.loader().query(&self.document()).await?;
        let points = query.resources.placed_layer(layer).into_iter().flat_map(|placed| &placed.points);
        Ok(points.map(|point| point.position).collect())
    }

    /// Has the GPU place those trees so many times, and gives their number and the time of each run.
    pub async fn time_planting(&self, runs: usize) -> Result<Vec<(usize, Duration)>, EngineError> {
        plants::time_planting(self.loader(), &self.document(), runs).await
    }

    /// The path of the document's flight.
    pub async fn flight_path(&self) -> Result<FlightPath, EngineError> {
        let document = self.document();
        Ok(FlightPath::plan(&document, &self.loader().query(&document).await?))
    }

    /// Has viewports show a share of the flight, as `fly to` does.
    pub fn fly_to(&self, share: f32) {
        self.link().control_flight(PlaybackCommand::Seek(share));
    }
}
