//! A run of edits that ends as one undo step or as none: a Lab's Apply and Cancel.

use burysu_engine::{Engine, Request};
use burysu_scene::Checkpoint;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Transaction {
    engine: Engine,
    start: Checkpoint,
}

#[wasm_bindgen]
impl Transaction {
    /// Whether an undo would now reach back beyond the transaction.
    #[wasm_bindgen(js_name = isAtStart)]
    pub fn is_at_start(&self) -> bool {
        self.engine.checkpoint().revision <= self.start.revision
    }

    pub async fn apply(&self) {
        self.engine.squash(&self.start).await;
    }

    pub async fn cancel(&self) {
        self.engine.roll_back(&self.start).await;
    }
}

impl Transaction {
    pub(crate) async fn begin(engine: &Engine) -> Self {
        engine.request(Request::EndGesture {}).await;
        Self { engine: engine.clone(), start: engine.checkpoint() }
    }
}
