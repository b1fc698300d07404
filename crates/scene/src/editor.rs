//! A document with its undo history, and the selection, which is no part of either.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Asset, Command, Document, Object, ObjectId, SceneError};

/// How many steps can be undone.
pub const UNDO_DEPTH: usize = 256;

/// Names a drag. Changes in a row that carry the same gesture are one undo step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Gesture(pub String);

/// Owns a document, and changes it a whole step at a time or not at all.
#[derive(Clone, Debug, Default)]
pub struct Editor {
    document: Arc<Document>,
    past: VecDeque<Arc<Document>>,
    future: Vec<Arc<Document>>,
    gesture: Option<Gesture>,
    selection: Vec<ObjectId>,
}

impl Editor {
    /// With no history.
    pub fn of(document: Arc<Document>) -> Self {
        Self { document, ..Self::default() }
    }

    pub fn document(&self) -> &Arc<Document> {
        &self.document
    }

    /// The selected objects that exist, in the order of their selection.
    pub fn selection(&self) -> Vec<ObjectId> {
        self.selection.iter().copied().filter(|&id| self.document.object(id).is_ok()).collect()
    }

    pub fn select(&mut self, objects: &[ObjectId]) -> Result<(), SceneError> {
        objects.iter().try_for_each(|&id| self.document.object(id).map(drop))?;
        let mut seen = BTreeSet::new();
        self.selection = objects.iter().copied().filter(|&id| seen.insert(id)).collect();
        Ok(())
    }

    /// The document as it was when this gesture began.
    pub fn before(&self, gesture: &Gesture) -> &Arc<Document> {
        self.past.back().filter(|_| self.gesture.as_ref() == Some(gesture)).unwrap_or(&self.document)
    }

    /// Applies a batch as one step, and names the objects that it created.
    pub fn apply(
        &mut self,
        commands: &[Command],
        gesture: Option<Gesture>,
    ) -> Result<Vec<ObjectId>, SceneError> {
        let mut draft = Document::clone(&self.document);
        let mut created = Vec::new();
        for command in commands {
            created.extend(draft.apply(command)?);
        }
        if commands.iter().any(|command| matches!(command, Command::Open { .. })) {
            self.selection.retain(|&id| {
                draft.object(id).ok().map(Object::kind) == self.document.object(id).ok().map(Object::kind)
            });
        }
        self.commit(Arc::new(draft), gesture);
        Ok(created)
    }

    /// Applies a batch without the copy that undo needs, for a fork that will be dropped if it fails.
    pub fn apply_in_place(&mut self, commands: &[Command]) -> Result<Vec<ObjectId>, SceneError> {
        if commands.iter().any(|command| matches!(command, Command::Open { .. })) {
            return self.apply(commands, None);
        }
        let document = Arc::make_mut(&mut self.document);
        commands.iter().filter_map(|command| document.apply(command).transpose()).collect()
    }

    /// Adds a batch to the step that was made last.
    pub fn amend(&mut self, commands: &[Command]) -> Result<(), SceneError> {
        let mut fork = self.fork();
        fork.apply(commands, None)?;
        self.document = fork.document;
        Ok(())
    }

    /// The same document with no history, for work that takes several batches and may yet fail.
    pub fn fork(&self) -> Self {
        Self { document: self.document.clone(), selection: self.selection.clone(), ..Self::default() }
    }

    /// Takes over everything done on a fork, as one step.
    pub fn merge(&mut self, fork: Self) {
        self.selection = fork.selection;
        self.commit(fork.document, None);
    }

    /// Closes the open gesture, so that the next change is a step of its own.
    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn gesture(&self) -> Option<&Gesture> {
        self.gesture.as_ref()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) -> Result<(), SceneError> {
        let earlier =
            self.past.pop_back().ok_or_else(|| SceneError("there is nothing to undo".to_owned()))?;
        self.future.push(std::mem::replace(&mut self.document, earlier));
        self.end_gesture();
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), SceneError> {
        let later = self.future.pop().ok_or_else(|| SceneError("there is nothing to redo".to_owned()))?;
        self.past.push_back(std::mem::replace(&mut self.document, later));
        self.end_gesture();
        Ok(())
    }

    fn commit(&mut self, document: Arc<Document>, gesture: Option<Gesture>) {
        if document == self.document {
            return;
        }
        let before = std::mem::replace(&mut self.document, document);
        if gesture.is_none() || gesture != self.gesture {
            if self.past.len() == UNDO_DEPTH {
                self.past.pop_front();
            }
            self.past.push_back(before);
        }
        self.future.clear();
        self.gesture = gesture;
    }
}

impl Document {
    /// The id that the next new object will get.
    pub fn next_id(&self) -> ObjectId {
        ObjectId(self.next_id)
    }

    /// The files that an object needs.
    pub fn assets_of(&self, object: &Object) -> Vec<Asset> {
        object.body.assets().filter_map(|id| self.asset(id).cloned()).collect()
    }
}
