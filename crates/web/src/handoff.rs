//! Files into the page's engine. A worker reads the elevation files, with the `web-later` crate.

use burysu_engine::InputKind;
use burysu_formats::ReadOptions;
use js_sys::{Function, Promise};
use serde_json::json;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::Handle;

#[wasm_bindgen]
impl Handle {
    pub async fn open(&self, name: String, bytes: Vec<u8>) -> String {
        self.answer(self.engine.open(&name, &bytes, &ReadOptions::default())).await
    }

    /// A file's first few thousand bytes are enough to tell.
    #[wasm_bindgen(js_name = isElevation)]
    pub fn is_elevation(&self, name: &str, head: &[u8]) -> bool {
        InputKind::of(name, head) == InputKind::Elevation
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
