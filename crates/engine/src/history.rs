//! Takes back the edit that asked for slow work, when the user stops that work.

use burysu_muse::commands_between;
use burysu_scene::{Body, Command, Document, Editor, Object, ObjectKind, Revision};

/// Goes back or forward to the revision that is `built`, and then repeats the quick edits that were made after it.
pub(crate) fn return_to(editor: &mut Editor, built: Revision) {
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
    let [was, is] = [before, after].map(|document| document.objects().iter().filter_map(slow_part));
    was.eq(is) && before.features() == after.features()
}
