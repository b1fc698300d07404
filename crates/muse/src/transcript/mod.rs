//! The record of a session's edits, as a script that replays to the same document on any machine.
//!
//! It does not record what was typed, since `add sphere` or `water level=deep` depend on the view and on the GPU.
//! After each step, `difference` finds literal commands that lead from the last document to the new one, and
//! `spelling` writes them as lines. What was typed becomes a comment. An undo cuts the record back.

mod difference;
mod list_difference;
mod spelling;
mod version;

use std::sync::Arc;

use burysu_scene::{
    Camera, Checkpoint, Command, Document, Editor, Exaggeration, FORMAT_VERSION, Gesture, LARGEST_SCENE_FILE,
    Revision,
};

use crate::words::{LONGEST_LINE, MOST_SCRIPT_LINES};

pub use difference::between as commands_between;
pub(crate) use spelling::blank_object;
pub(crate) use version::{check_format, is_in_version_1};

/// `new blank` and `format`.
const OPENING_LINES: usize = 2;
const LONGEST_REMARK: usize = 200;

struct Entry {
    /// What was typed or said.
    remark: String,
    commands: Vec<Command>,
    is_exaggerated: bool,
    lists: spelling::ItemLists,
    /// Finds the entry again when an undo goes back to it.
    revision: Revision,
    /// As the entry leaves it. Looking round moves it within one revision.
    camera: Camera,
}

/// It is told of every change, and writes down what differs, so no way of editing can escape it.
#[derive(Default)]
pub struct Transcript {
    entries: Vec<Entry>,
    /// The document that the entries lead to.
    written: Arc<Document>,
    /// A drag or a look round that is under way, which will be one entry.
    open: Option<(Option<Gesture>, Checkpoint)>,
}

impl Transcript {
    pub fn note(&mut self, editor: &Editor, remark: &str) {
        let goes_on = |(gesture, last): &(Option<Gesture>, Checkpoint)| {
            gesture.as_ref() == editor.gesture() && (gesture.is_some() || last.revision == editor.revision())
        };
        if !self.open.as_ref().is_some_and(goes_on) {
            self.close();
        }
        let written = self.entries.last().map_or(Revision::default(), |entry| entry.revision);
        if editor.gesture().is_some() || editor.revision() == written {
            self.open = Some((editor.gesture().cloned(), editor.checkpoint().clone()));
        } else {
            self.write(editor.checkpoint(), remark);
        }
    }

    fn close(&mut self) {
        if let Some((_, last)) = self.open.take() {
            self.write(&last, "");
        }
    }

    fn write(&mut self, Checkpoint { document, revision, .. }: &Checkpoint, remark: &str) {
        let before = std::mem::replace(&mut self.written, document.clone());
        let is_exaggerated = |document: &Document| document.exaggeration() != Exaggeration::NONE;
        let revision = *revision;
        let camera = *document.camera();
        if let Some(index) = self.entries.iter().rposition(|entry| entry.revision == revision) {
            self.entries.truncate(index + 1);
            if self.entries[index].camera != camera {
                let commands = vec![Command::set_camera(&camera)];
                self.entries.push(Entry {
                    remark: String::new(),
                    commands,
                    is_exaggerated: is_exaggerated(document),
                    lists: spelling::ItemLists::new(),
                    revision,
                    camera,
                });
            }
            return;
        }
        let commands = difference::between(&before, document);
        if matches!(commands.first(), Some(Command::Open { .. })) {
            self.entries.clear();
        }
        let remark =
            remark.trim().chars().take(LONGEST_REMARK).map(|each| if each.is_control() { ' ' } else { each });
        let is_exaggerated = is_exaggerated(&before) || is_exaggerated(document);
        let lists = spelling::item_lists(&commands, document);
        self.entries.push(Entry {
            remark: remark.collect(),
            commands,
            is_exaggerated,
            lists,
            revision,
            camera,
        });
    }

    /// The text of a `.muse` file. Where the edits would pass a script's limits, one line holds their result.
    pub fn script(&mut self) -> String {
        self.close();
        self.edits().unwrap_or_else(|| {
            spelling::line(
                &Command::Open { document: Box::new((*self.written).clone()) },
                false,
                &Default::default(),
            ) + "\n"
        })
    }

    fn edits(&self) -> Option<String> {
        let commands = || self.entries.iter().flat_map(|entry| &entry.commands);
        if commands().count() + OPENING_LINES > MOST_SCRIPT_LINES {
            return None;
        }
        let mut script = String::new();
        if !matches!(commands().next(), Some(Command::Open { .. })) {
            script += "new blank\n";
        }
        for Entry { remark, commands, is_exaggerated, lists, .. } in
            self.entries.iter().filter(|entry| !entry.commands.is_empty())
        {
            let lines = Vec::from_iter(
                commands.iter().map(|command| spelling::line(command, *is_exaggerated, lists)),
            );
            if !remark.is_empty() && lines != [remark.as_str()] {
                script += &format!("# {remark}\n");
            }
            for line in lines {
                let is_too_long = line.len() > LONGEST_LINE && !line.starts_with("apply ");
                if is_too_long || script.len() + line.len() >= LARGEST_SCENE_FILE {
                    return None;
                }
                script += &line;
                script.push('\n');
            }
        }
        // A script that begins by opening a document has its version there.
        Some(script.replacen("new blank\n", &format!("new blank\nformat {FORMAT_VERSION}\n"), 1))
    }
}
