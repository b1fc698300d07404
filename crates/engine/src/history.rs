//! Ways through the history beyond undo and redo: a Lab's Apply and Cancel, and stopping slow work.

use burysu_muse::{Outcome, commands_between};
use burysu_scene::{Body, Checkpoint, Command, Document, Editor, Object, ObjectKind, Revision};

use crate::Engine;

impl Engine {
    pub fn checkpoint(&self) -> Checkpoint {
        self.0.editor.borrow().checkpoint().clone()
    }

    /// See [`Editor::roll_back`].
    pub async fn roll_back(&self, start: &Checkpoint) {
        self.rewrite(|editor| editor.roll_back(start)).await;
    }

    /// See [`Editor::squash`].
    pub async fn squash(&self, start: &Checkpoint) {
        self.rewrite(|editor| editor.squash(start)).await;
    }

    /// Stops a viewport's work, and takes back the edit, the undo or the redo that asked for it.
    /// `built` is the revision before that. The view stays, and so do the quick edits made during the wait.
    pub async fn stop_building(&self, built: Revision) {
        self.rewrite(|editor| return_to(editor, built)).await;
        self.0.stops.set(self.0.stops.get() + 1);
    }

    async fn rewrite(&self, work: impl FnOnce(&mut Editor)) {
        let infallible = async |editor: &mut Editor| {
            work(editor);
            Ok(Outcome::default())
        };
        self.change(infallible).await.ok();
    }
}

fn return_to(editor: &mut Editor, built: Revision) {
    if editor.revision() < built {
        while editor.revision() < built && editor.redo().is_ok() {}
        return;
    }
    let mut quick_edits = Vec::new();
    while editor.revision() > built {
        let after = editor.document().clone();
        if editor.undo().is_err() {
            break;
        }
        if editor.revision() > built && is_quick(editor.document(), &after) {
            quick_edits.push(commands_between(editor.document(), &after));
        }
    }
    // If any depends on what was taken back, they all wait behind Redo instead.
    let mut replayed = editor.clone();
    let mut replay = |commands: &Vec<Command>| {
        !matches!(commands.first(), Some(Command::Open { .. })) && replayed.apply(commands, None).is_ok()
    };
    if quick_edits.iter().rev().all(&mut replay) {
        *editor = replayed;
    }
}

/// Whether an edit leaves every terrain, layer and model file as it was.
fn is_quick(before: &Document, after: &Document) -> bool {
    let slow_part = |object: &Object| match &object.body {
        Body::Terrain(terrain) => Some((object.id, Some(Body::Terrain(Box::new(terrain.shape()))))),
        body if object.kind() == ObjectKind::Layer => Some((object.id, Some(body.clone()))),
        _ => (object.kind() == ObjectKind::Model).then_some((object.id, None)),
    };
    let [before, after] = [before, after].map(|document| document.objects().iter().filter_map(slow_part));
    before.eq(after)
}
