//! A run of edits that ends as one undo step or as none: a Lab's Apply and Cancel.

use std::sync::Arc;

use burysu_engine::{Engine, Request};
use burysu_scene::{Command, Document};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Trial {
    engine: Engine,
    start: Arc<Document>,
}

#[wasm_bindgen]
impl Trial {
    /// Whether an undo would now reach back beyond the trial.
    #[wasm_bindgen(js_name = isAtStart)]
    pub fn is_at_start(&self) -> bool {
        Arc::ptr_eq(&self.engine.document(), &self.start)
    }

    pub async fn apply(&self) {
        let result = self.engine.document();
        self.cancel().await;
        self.open(&result).await;
    }

    /// Undoes every step of the trial, so that Redo can still rescue them.
    pub async fn cancel(&self) {
        while !self.is_at_start() && self.engine.request(Request::Undo {}).await.ok {}
        // A trial of more steps than the history holds has pushed its own start out.
        self.open(&self.start).await;
    }
}

impl Trial {
    pub(crate) async fn begin(engine: &Engine) -> Self {
        engine.request(Request::EndGesture {}).await;
        Self { engine: engine.clone(), start: engine.document() }
    }

    /// Opening what is already open makes no step.
    async fn open(&self, document: &Document) {
        let commands = vec![Command::Open { document: Box::new(document.clone()) }];
        self.engine.request(Request::Apply { commands, gesture: None }).await;
    }
}
