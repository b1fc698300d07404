//! Decodes users' pictures for material layers and image masks.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = decodePicture)]
pub fn decode_picture(job: &[u8]) -> Result<Vec<u8>, JsError> {
    burysu_engine::decode_picture(job).map_err(|cause| JsError::new(&cause))
}
