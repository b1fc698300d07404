//! A document with its undo history, and the selection and the tint, which are no part of either.
//!
//! The view is in the document, but looking round is no edit: it makes no step, and a step brings its own view back
//! only if it moved the camera itself. A step that does nothing else keeps Redo.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::apply::apply;
use crate::{Camera, Command, Document, ItemId, Object, ObjectId, SceneError, lists};

/// How many steps can be undone.
pub const UNDO_DEPTH: usize = 256;

/// Names a drag. Changes in a row that carry the same gesture are one undo step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Gesture(pub String);

/// Numbers the states of a history. Each edit gets a higher one, undo and redo bring back the old one, and looking
/// round keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Revision(pub u32);

/// One state of a history.
#[derive(Clone, Debug, Default)]
pub struct Checkpoint {
    pub document: Arc<Document>,
    pub revision: Revision,
    /// See [`Editor::scene`].
    scene: u32,
}

/// A mask that is shown on its terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint {
    pub terrain: ObjectId,
    pub mask: ItemId,
}

/// Where one undo or one redo leads.
#[derive(Clone, Debug)]
struct HistoryStep {
    to: Checkpoint,
    moves_view: bool,
}

/// Owns a document, and changes it a whole step at a time or not at all.
#[derive(Clone, Debug, Default)]
pub struct Editor {
    present: Checkpoint,
    past: VecDeque<HistoryStep>,
    future: Vec<HistoryStep>,
    /// The last number given to a revision or a scene.
    last_number: u32,
    gesture: Option<Gesture>,
    selection: Vec<ObjectId>,
    tint: Option<Tint>,
}

impl Editor {
    /// With no history.
    pub fn of(document: Arc<Document>) -> Self {
        Self { present: Checkpoint { document, ..Checkpoint::default() }, ..Self::default() }
    }

    pub fn document(&self) -> &Arc<Document> {
        &self.present.document
    }

    pub fn revision(&self) -> Revision {
        self.present.revision
    }

    pub fn checkpoint(&self) -> &Checkpoint {
        &self.present
    }

    /// Tells apart the scenes that one history runs through. Opening a document or importing land begins another.
    pub fn scene(&self) -> u32 {
        self.present.scene
    }

    /// Says that the document is from now on another scene, and no longer an edit of the last.
    pub fn begin_scene(&mut self) {
        self.present.scene = self.next_number();
    }

    /// The selected objects that exist, in the order of their selection.
    pub fn selection(&self) -> Vec<ObjectId> {
        self.selection.iter().copied().filter(|&id| self.document().object(id).is_ok()).collect()
    }

    pub fn select(&mut self, objects: &[ObjectId]) -> Result<(), SceneError> {
        objects.iter().try_for_each(|&id| self.document().object(id).map(drop))?;
        let mut seen = BTreeSet::new();
        self.selection = objects.iter().copied().filter(|&id| seen.insert(id)).collect();
        Ok(())
    }

    /// `None` while its mask does not exist.
    pub fn tint(&self) -> Option<Tint> {
        let terrain = self.document().terrain_at(Some(self.tint?.terrain)).ok()?;
        self.tint.filter(|tint| terrain.mask(tint.mask).is_some())
    }

    pub fn set_tint(&mut self, tint: Option<Tint>) -> Result<(), SceneError> {
        if let Some(Tint { terrain, mask }) = tint {
            lists::check_mask(self.document().terrain_at(Some(terrain))?, "the tint", mask)?;
        }
        self.tint = tint;
        Ok(())
    }

    /// The document as it was when this gesture began.
    pub fn before(&self, gesture: &Gesture) -> &Arc<Document> {
        let step = self.past.back().filter(|_| self.gesture.as_ref() == Some(gesture));
        step.map_or(self.document(), |step| &step.to.document)
    }

    /// Applies a batch as one step, and names the objects that it created.
    pub fn apply(
        &mut self,
        commands: &[Command],
        gesture: Option<Gesture>,
    ) -> Result<Vec<ObjectId>, SceneError> {
        let mut draft = Document::clone(self.document());
        let mut created = Vec::new();
        for command in commands {
            created.extend(apply(&mut draft, command)?);
        }
        let opens = commands.iter().any(|command| matches!(command, Command::Open { .. }));
        if opens {
            let kind = |document: &Document, id| document.object(id).ok().map(Object::kind);
            self.selection.retain(|&id| kind(&draft, id) == kind(&self.present.document, id));
        }
        let file = |document: &Document| document.terrain().source.as_ref().map(|source| source.name.clone());
        let imports = file(&draft).is_some_and(|name| Some(name) != file(self.document()));
        // Another crop of the same file opens this very scene, carried along with its land.
        let source = &self.document().terrain().source;
        let recrops = matches!(commands, [Command::Open { document }, .., Command::Import { .. }]
            if source.is_some() && document.terrain().source == *source);
        self.commit(Arc::new(draft), gesture);
        if (opens && !recrops) || imports {
            self.tint = None;
            self.begin_scene();
        }
        Ok(created)
    }

    /// Applies a batch without the copy that undo needs, for a fork that will be dropped if it fails.
    pub fn apply_in_place(&mut self, commands: &[Command]) -> Result<Vec<ObjectId>, SceneError> {
        if commands.iter().any(|command| matches!(command, Command::Open { .. } | Command::Import { .. })) {
            return self.apply(commands, None);
        }
        let document = Arc::make_mut(&mut self.present.document);
        commands.iter().filter_map(|command| apply(document, command).transpose()).collect()
    }

    /// Moves the camera without making a step, so that Redo is kept.
    pub fn look(&mut self, camera: &Camera) -> Result<(), SceneError> {
        self.amend(&[Command::set_camera(camera)])
    }

    /// Adds a batch to the step that was made last.
    pub fn amend(&mut self, commands: &[Command]) -> Result<(), SceneError> {
        let mut fork = self.fork();
        fork.apply(commands, None)?;
        self.present.document = fork.present.document;
        Ok(())
    }

    /// The same document with no history, for work that takes several batches and may yet fail.
    pub fn fork(&self) -> Self {
        Self {
            present: self.present.clone(),
            last_number: self.last_number,
            selection: self.selection.clone(),
            tint: self.tint,
            ..Self::default()
        }
    }

    /// Takes over everything done on a fork, as one step.
    pub fn merge(&mut self, fork: Self) {
        self.selection = fork.selection;
        self.tint = fork.tint;
        self.commit(fork.present.document, None);
        if fork.present.scene != self.present.scene {
            self.begin_scene();
        }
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
        let step = self.past.pop_back().ok_or(SceneError::NothingToUndo)?;
        let way_back = self.take(step);
        self.future.push(way_back);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), SceneError> {
        let step = self.future.pop().ok_or(SceneError::NothingToRedo)?;
        let way_back = self.take(step);
        self.push_past(way_back);
        Ok(())
    }

    /// Undoes every step since a checkpoint, so that Redo can still rescue them.
    pub fn roll_back(&mut self, start: &Checkpoint) {
        while self.revision() > start.revision && self.undo().is_ok() {}
        if self.revision() > start.revision {
            // More steps were made than the history holds.
            self.future.clear();
            let step = HistoryStep { to: start.clone(), moves_view: true };
            self.take(step);
        }
    }

    /// Makes one step of all those since a checkpoint.
    pub fn squash(&mut self, start: &Checkpoint) {
        if self.revision() <= start.revision {
            return;
        }
        let kept = self.past.iter().rposition(|step| step.to.revision <= start.revision);
        let steps = self.past.split_off(kept.unwrap_or(0));
        let moves_view = steps.iter().any(|step| step.moves_view);
        let to = if kept.is_some() { steps[0].to.clone() } else { start.clone() };
        let is_as_it_was = to.document == *self.document();
        self.past.push_back(HistoryStep { to, moves_view });
        self.end_gesture();
        if is_as_it_was {
            self.roll_back(start);
        }
        self.future.clear();
    }

    fn push_past(&mut self, step: HistoryStep) {
        if self.past.len() >= UNDO_DEPTH {
            self.past.pop_front();
        }
        self.past.push_back(step);
    }

    /// Goes where a step leads, and gives the step that leads back.
    fn take(&mut self, HistoryStep { mut to, moves_view }: HistoryStep) -> HistoryStep {
        let camera = to.document.camera().with_view_of(self.document().camera());
        if !moves_view && camera != *to.document.camera() {
            Arc::make_mut(&mut to.document).camera = camera;
        }
        self.end_gesture();
        HistoryStep { to: std::mem::replace(&mut self.present, to), moves_view }
    }

    fn commit(&mut self, document: Arc<Document>, gesture: Option<Gesture>) {
        if document == self.present.document {
            return;
        }
        let moves_view = document.camera().with_view_of(self.document().camera()) != *document.camera();
        let keeps_redo = moves_view && self.can_redo() && {
            let mut viewed = Document::clone(self.document());
            viewed.camera = viewed.camera.with_view_of(document.camera());
            viewed == *document
        };
        let after =
            Checkpoint { document, revision: Revision(self.next_number()), scene: self.present.scene };
        let before = std::mem::replace(&mut self.present, after);
        match self.past.back_mut().filter(|_| gesture.is_some() && gesture == self.gesture) {
            Some(step) => step.moves_view |= moves_view,
            None => self.push_past(HistoryStep { to: before, moves_view }),
        }
        if keeps_redo {
            // What Redo leads to now follows this step, so its revisions must be higher.
            for index in (0..self.future.len()).rev() {
                self.future[index].to.revision = Revision(self.next_number());
            }
        } else {
            self.future.clear();
        }
        self.gesture = gesture;
    }

    fn next_number(&mut self) -> u32 {
        self.last_number += 1;
        self.last_number
    }
}
