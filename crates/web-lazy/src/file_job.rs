//! Reads users' pictures and tracks, and writes a map as a GeoTIFF.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = runFileJob)]
pub fn run_file_job(job: &[u8]) -> Result<Vec<u8>, JsError> {
    burysu_engine::run_file_job(job).map_err(|cause| JsError::new(&cause))
}
