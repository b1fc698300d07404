//! Files in and out of the page's engine.

use burysu_engine::HeightmapFormat;
use burysu_formats::ReadOptions;
use wasm_bindgen::prelude::*;

use crate::Handle;
use crate::pace::paced;

#[wasm_bindgen]
impl Handle {
    pub async fn open(&self, name: String, bytes: Vec<u8>) -> String {
        self.answer(self.engine.open(&name, &bytes, &ReadOptions::default())).await
    }

    /// The finished land, in the format that the extension of `name` asks for.
    pub async fn heightmap(&self, name: String) -> Result<Vec<u8>, JsError> {
        Ok(paced(self.engine.export_heightmap(HeightmapFormat::of(&name)?, None)).await?.bytes)
    }
}
