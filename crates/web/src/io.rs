//! Files into and out of the page's engine. A worker reads elevation files and models, with the `web-lazy` crate.

use burysu_engine::{Embedding, InputKind};
use burysu_formats::ReadOptions;
use burysu_scene::{Asset, Document};
use js_sys::{Function, Promise, Uint8Array};
use serde_json::json;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::Handle;

#[wasm_bindgen]
impl Handle {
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
        let document = Document::from_parts(json.as_bytes(), assets)?;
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
        self.engine.document().shared_copy().to_json()
    }

    /// What a picture or a link would take of the scene, in words that follow "it carries".
    pub fn carries(&self, with_scene: bool, with_files: bool) -> String {
        Embedding::new(with_scene, with_files).contents(&self.engine.document()).to_string()
    }

    /// A file's first few thousand bytes are enough to tell.
    #[wasm_bindgen(js_name = isElevation)]
    pub fn is_elevation(&self, name: &str, head: &[u8]) -> bool {
        InputKind::of(name, head) == InputKind::Elevation
    }

    /// `build` takes a job's bytes. It promises the result's bytes, or fails with text.
    #[wasm_bindgen(js_name = buildModelsWith)]
    pub fn build_models_with(&self, build: Function) {
        let offered = self.offered.clone();
        self.engine.build_models_with(Box::new(move |job| {
            let called = build.call1(&JsValue::NULL, &Uint8Array::from(&job.to_bytes(&offered.borrow())[..]));
            Box::pin(async move {
                let text = |value: JsValue| value.as_string().unwrap_or_default();
                let answer = JsFuture::from(Promise::resolve(&called.map_err(text)?)).await.map_err(text)?;
                Ok(Uint8Array::from(answer).to_vec())
            })
        }));
    }

    /// `plan` takes a file's name and its settings as JSON. It promises the plan as JSON, or fails with text.
    #[wasm_bindgen(js_name = importWith)]
    pub fn import_with(&self, plan: Function) {
        self.engine.import_with(Box::new(move |name, settings| {
            let called = plan.call2(&JsValue::NULL, &name.into(), &json!(settings).to_string().into());
            Box::pin(async move {
                let text = |value: JsValue| value.as_string().unwrap_or_default();
                let answer = JsFuture::from(Promise::resolve(&called.map_err(text)?)).await.map_err(text)?;
                serde_json::from_slice(text(answer).as_bytes()).map_err(|error| error.to_string())
            })
        }));
    }
}
