//! The document of one moment, for autosave.

use std::cell::OnceCell;
use std::sync::Arc;

use burysu_scene::{Asset, Document};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// Taking one costs nothing, and later edits leave it as it is.
#[wasm_bindgen]
pub struct Snapshot {
    document: Arc<Document>,
    split: OnceCell<(String, Vec<Asset>)>,
}

#[wasm_bindgen]
impl Snapshot {
    /// The document's JSON, with no assets in it.
    pub fn json(&self) -> String {
        self.split().0.clone()
    }

    #[wasm_bindgen(js_name = assetIds)]
    pub fn asset_ids(&self) -> Vec<String> {
        self.split().1.iter().map(|asset| text_of(json!(asset.id()))).collect()
    }

    /// The text that a file has for one of those.
    pub fn asset(&self, index: usize) -> String {
        text_of(json!(self.split().1.get(index)))
    }
}

impl Snapshot {
    pub(crate) fn of(document: Arc<Document>) -> Self {
        Self { document, split: OnceCell::new() }
    }

    fn split(&self) -> &(String, Vec<Asset>) {
        self.split.get_or_init(|| self.document.split_assets())
    }
}

fn text_of(value: serde_json::Value) -> String {
    serde_json::from_value(value).unwrap_or_default()
}
