//! The WebAssembly module through which the studio page drives the engine.

#![cfg(target_arch = "wasm32")]

mod handle;
mod render_job;
mod screen;
mod snapshot;
mod spare_arrays;
mod terrain_worker;
mod time_slice;
mod transaction;

use wasm_bindgen::prelude::*;

/// The API as JSON Schema. The app's build makes its types and its parameter table from this.
#[wasm_bindgen]
pub fn schema() -> String {
    burysu_engine::schema().to_string()
}
