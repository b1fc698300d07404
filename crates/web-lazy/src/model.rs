//! Reads models, and makes their levels of detail.

use burysu_engine::ModelJob;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = buildModel)]
pub fn build_model(job: &[u8]) -> Result<Vec<u8>, JsError> {
    ModelJob::perform(job).map_err(|cause| JsError::new(&cause))
}
