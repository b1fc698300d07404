//! The page's handle on one engine. Requests, replies and events cross as JSON text.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use burysu_engine::{Embedding, Engine, InputKind, PostError, Reply, Revision, Tier};
use burysu_formats::ReadOptions;
use burysu_scene::{Asset, file, shared_copy};
use burysu_tasks::LocalBoxFuture;
use js_sys::{Function, Promise, Uint8Array};
use serde_json::json;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlCanvasElement;

use crate::screen::Screen;
use crate::snapshot::Snapshot;
use crate::terrain_worker::TerrainWorker;
use crate::time_slice::unless;
use crate::transaction::Transaction;

/// One scene. Await each of its asynchronous methods before calling the next; a screen may run beside them.
#[wasm_bindgen]
pub struct EngineHandle {
    engine: Engine,
    /// The files that the user last handed over, by name.
    offered: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    is_cancelled: Cell<bool>,
}

#[wasm_bindgen]
impl EngineHandle {
    pub fn create() -> Self {
        console_error_panic_hook::set_once();
        let handle =
            Self { engine: Engine::default(), offered: Rc::default(), is_cancelled: Cell::default() };
        let offered = handle.offered.clone();
        handle.engine.read_files_with(move |name, sibling| {
            let name = sibling.and_then(|path| path.rsplit('/').next()).unwrap_or(name);
            let advice = "choose or drop it together with any files that belong to it";
            offered
                .borrow()
                .get(name)
                .cloned()
                .ok_or_else(|| std::io::Error::new(std::io::ErrorKind::NotFound, advice))
        });
        handle
    }

    /// Lets lines read a file, until the offers are withdrawn.
    pub fn offer(&self, name: String, bytes: Vec<u8>) {
        self.offered.borrow_mut().insert(name, bytes);
    }

    #[wasm_bindgen(js_name = withdrawOffers)]
    pub fn withdraw_offers(&self) {
        self.offered.take();
    }

    pub async fn request(&self, request: String) -> String {
        self.answer(self.engine.request_json(&request)).await
    }

    /// For a request that only asks. It need not wait its turn.
    pub async fn query(&self, request: String) -> String {
        json!(self.engine.request_json(&request).await.value).to_string()
    }

    /// Stops the request that is under way, which then changes nothing.
    pub fn cancel(&self) {
        self.is_cancelled.set(true);
    }

    /// Stops the screen's work, and takes back what asked for it. `built` is the last revision that needed none.
    #[wasm_bindgen(js_name = stopBuilding)]
    pub async fn stop_building(&self, built: u32) {
        self.engine.stop_building(Revision(built)).await;
    }

    /// What long work has reported since the last call, as `[task, share]` or null.
    pub fn progress(&self) -> String {
        json!(burysu_tasks::take_progress()).to_string()
    }

    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&self) -> String {
        json!(self.engine.take_events()).to_string()
    }

    #[wasm_bindgen(js_name = forgetHistory)]
    pub fn forget_history(&self) {
        self.engine.forget_history();
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.engine.document())
    }

    /// A language model's actions for a sentence, as JSON. It need not wait its turn.
    /// `post` takes a body, and resolves to the response's text or rejects with an HTTP status or a string.
    #[wasm_bindgen(js_name = queryModel)]
    pub async fn query_model(
        &self,
        sentence: String,
        model: String,
        post: Function,
    ) -> Result<String, String> {
        let send = async |body: String| {
            let sent =
                async { JsFuture::from(Promise::from(post.call1(&JsValue::NULL, &body.into())?)).await };
            let text = |value: JsValue| value.as_string().unwrap_or_default();
            sent.await.map(text).map_err(|cause| match cause.as_f64() {
                Some(status) => PostError::Status(status as u16),
                None => PostError::Failed(text(cause)),
            })
        };
        let actions = self.engine.query_model(&sentence, &model, send).await;
        actions.map(|actions| actions.to_string()).map_err(|error| error.to_string())
    }

    pub async fn transaction(&self) -> Transaction {
        Transaction::begin(&self.engine).await
    }

    /// A new picture of the scene. Without a canvas, frames are read back for the caller to show.
    pub async fn screen(
        &self,
        canvas: Option<HtmlCanvasElement>,
        is_low_tier: bool,
    ) -> Result<Screen, JsError> {
        Screen::new(&self.engine, canvas, if is_low_tier { Tier::Low } else { Tier::High }).await
    }
}

// Files in and out. A worker reads elevation files and models, with the `web-lazy` crate.
#[wasm_bindgen]
impl EngineHandle {
    pub async fn open(&self, name: String, bytes: Vec<u8>) -> String {
        self.answer(self.engine.open(&name, &bytes, &ReadOptions::default())).await
    }

    /// Opens what a `Snapshot` gave.
    #[wasm_bindgen(js_name = openParts)]
    pub async fn open_parts(
        &self,
        name: String,
        json: String,
        assets: Vec<Uint8Array>,
    ) -> Result<String, JsError> {
        let assets = assets.iter().map(|bytes| Asset::new(bytes.to_vec())).collect();
        let document = file::from_parts(json.as_bytes(), assets)?;
        Ok(self.answer(self.engine.open_document(&name, document)).await)
    }

    /// The `.burysu` file, unless it would not open again.
    #[wasm_bindgen(js_name = documentFile)]
    pub fn document_file(&self) -> Result<Vec<u8>, JsError> {
        Ok(self.engine.document_file()?)
    }

    /// Likewise, the `.muse` file.
    pub fn transcript(&self) -> Result<Vec<u8>, JsError> {
        Ok(self.engine.transcript_file()?.into_bytes())
    }

    /// The text of the document without its imported files and hidden objects.
    #[wasm_bindgen(js_name = sharedFile)]
    pub fn shared_file(&self) -> String {
        shared_copy(&self.engine.document()).to_json()
    }

    /// What a picture or a link would take of the scene, in words that follow "it carries".
    pub fn carries(&self, with_scene: bool, with_files: bool) -> String {
        Embedding::new(with_scene, with_files).contents(&self.engine.document()).to_string()
    }

    /// A file's first few thousand bytes are enough to tell, with the last mebibyte of a zip.
    #[wasm_bindgen(js_name = isElevation)]
    pub fn is_elevation(&self, name: &str, head: &[u8]) -> bool {
        InputKind::of(name, head) == InputKind::Elevation
    }

    #[wasm_bindgen(js_name = runTerrainJobsWith)]
    pub fn run_terrain_jobs_with(&self, worker: TerrainWorker) {
        self.engine.run_terrain_jobs_with(Rc::new(worker));
    }

    /// `build` takes a job's bytes. It promises the result's bytes, or fails with text.
    #[wasm_bindgen(js_name = buildModelsWith)]
    pub fn build_models_with(&self, build: Function) {
        let offered = self.offered.clone();
        self.engine.build_models_with(Box::new(move |job| {
            call_with_bytes(&build, &job.to_bytes(&offered.borrow()))
        }));
    }

    /// Likewise, for users' pictures and tracks.
    #[wasm_bindgen(js_name = runFileJobsWith)]
    pub fn run_file_jobs_with(&self, run: Function) {
        self.engine.run_file_jobs_with(Box::new(move |job| call_with_bytes(&run, &job)));
    }

    /// `paint` takes annotations and a region as JSON, and that region's pixels, which it paints over.
    #[wasm_bindgen(js_name = annotateWith)]
    pub fn annotate_with(&self, paint: Function) {
        self.engine.annotate_with(Rc::new(move |annotations, region, rgba| {
            let pixels = Uint8Array::from(&*rgba);
            let job = json!([annotations, region]).to_string();
            if paint.call2(&JsValue::NULL, &job.into(), &pixels).is_ok() {
                pixels.copy_to(rgba);
            }
        }));
    }

    /// `plan` takes the files' names and the settings, both as JSON. It promises the plan as JSON, or fails with text.
    #[wasm_bindgen(js_name = importWith)]
    pub fn import_with(&self, plan: Function) {
        self.engine.import_with(Box::new(move |names, settings| {
            let [names, settings] =
                [json!(names), json!(settings)].map(|list| JsValue::from(list.to_string()));
            let called = plan.call2(&JsValue::NULL, &names, &settings);
            Box::pin(async move {
                let answer = settled(called).await?.as_string().unwrap_or_default();
                serde_json::from_slice(answer.as_bytes()).map_err(|error| error.to_string())
            })
        }));
    }
}

impl EngineHandle {
    async fn answer(&self, work: impl Future<Output = Reply>) -> String {
        let cancelled =
            || Reply { error: Some("cancelled; the scene is as it was".to_owned()), ..Reply::default() };
        json!(unless(&self.is_cancelled, work).await.unwrap_or_else(cancelled)).to_string()
    }
}

/// Calls a function that promises bytes, or fails with text.
fn call_with_bytes(function: &Function, bytes: &[u8]) -> LocalBoxFuture<'static, Result<Vec<u8>, String>> {
    let called = function.call1(&JsValue::NULL, &Uint8Array::from(bytes));
    Box::pin(async move { Ok(Uint8Array::from(settled(called).await?).to_vec()) })
}

/// What a call promised, or the text with which it failed.
async fn settled(called: Result<JsValue, JsValue>) -> Result<JsValue, String> {
    let text = |value: JsValue| value.as_string().unwrap_or_default();
    JsFuture::from(Promise::resolve(&called.map_err(text)?)).await.map_err(text)
}
