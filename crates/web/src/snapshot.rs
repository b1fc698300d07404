//! The document of one moment, as JSON and assets apart, so that an edit costs nothing for the assets that it keeps.

use std::cell::OnceCell;
use std::sync::Arc;

use burysu_scene::{Asset, Document, file};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

/// Taking one costs nothing, and later edits leave it as it is.
#[wasm_bindgen]
pub struct Snapshot {
    document: Arc<Document>,
    parts: OnceCell<(String, Vec<Asset>)>,
}

#[wasm_bindgen]
impl Snapshot {
    /// The document's JSON, with no assets in it.
    pub fn json(&self) -> String {
        self.parts().0.clone()
    }

    #[wasm_bindgen(js_name = assetIds)]
    pub fn asset_ids(&self) -> Vec<String> {
        self.parts().1.iter().map(|asset| asset.id().to_string()).collect()
    }

    /// A copy of the bytes of one of those.
    pub fn asset(&self, index: usize) -> Uint8Array {
        self.parts().1[index].bytes().into()
    }

    #[wasm_bindgen(js_name = assetLength)]
    pub fn asset_length(&self, index: usize) -> usize {
        self.parts().1[index].bytes().len()
    }

    #[wasm_bindgen(js_name = assetAsBase64)]
    pub fn asset_as_base64(&self, index: usize) -> String {
        self.parts().1[index].to_base64()
    }
}

impl Snapshot {
    pub(crate) fn of(document: Arc<Document>) -> Self {
        Self { document, parts: OnceCell::new() }
    }

    fn parts(&self) -> &(String, Vec<Asset>) {
        self.parts.get_or_init(|| file::to_parts(&self.document))
    }
}
