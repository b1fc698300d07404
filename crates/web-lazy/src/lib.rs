//! Reads elevation files, models and pictures, and writes exports, in a worker with an engine of its own. Each worker does one job.

#![cfg(target_arch = "wasm32")]

mod archive;
mod file_job;
mod hillshade;
mod model;
mod upload;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// What long work has announced since the last call, as `[task, share]` or null.
#[wasm_bindgen]
pub fn progress() -> String {
    serde_json::json!(burysu_tasks::take_progress()).to_string()
}
