//! Saves a scene as a document or a transcript, and over nothing but an earlier one of the same kind.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use burysu_engine::{Engine, InputKind, is_unedited_transcript};
use burysu_scene::{file, quoted};

use crate::destination::{Destination, refusal};
use crate::{CliError, files, inputs};

pub struct SceneFile {
    path: PathBuf,
    destination: Destination,
    kind: InputKind,
}

impl SceneFile {
    pub fn new(path: &Path) -> Result<Self, CliError> {
        let kind = InputKind::of(&path.to_string_lossy(), b"{");
        let destination = match kind {
            InputKind::Document | InputKind::Script => {
                // This refuses folders, devices and read-only files before anything is read.
                let destination = Destination::over_scene(path)?;
                check_replacing(path, kind)?;
                destination
            }
            _ => {
                return Err(CliError::in_file(
                    path,
                    "a scene is saved as a .burysu document or a .muse transcript",
                ));
            }
        };
        Ok(Self { path: path.to_owned(), destination, kind })
    }

    pub fn save(&self, engine: &Engine) -> Result<(), CliError> {
        // By now the run knows all its inputs.
        check_replacing(&self.path, self.kind)?;
        let file = match self.kind {
            InputKind::Script => engine.transcript_file().map(String::into_bytes),
            _ if files::extension(&self.path) == "json" => engine.document_json().map(String::into_bytes),
            _ => engine.document_file(),
        };
        self.destination.write(&file.map_err(|error| refusal(&self.path, &error.to_string()))?)
    }
}

fn check_replacing(path: &Path, kind: InputKind) -> Result<(), CliError> {
    if path.metadata().is_ok_and(|file| file.len() > kind.largest()) {
        return Err(refusal(path, "it is too large to be a scene; remove it, or choose another name"));
    }
    let earlier = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        earlier => earlier.map_err(|error| refusal(path, &files::plain(&error)))?,
    };
    if let Some(name) = file::other_file_in(&earlier) {
        let cause = format!("it also holds {}, which would be lost; choose another name", quoted(&name));
        return Err(refusal(path, &cause));
    }
    let cause = match kind {
        _ if earlier.is_empty() => return Ok(()),
        InputKind::Script if is_unedited_transcript(&earlier) => return Ok(()),
        InputKind::Script => "it is a script that may have been written or changed by hand",
        _ if file::is_document(&earlier) => return Ok(()),
        // A damaged document still goes by its name.
        _ if path.canonicalize().is_ok_and(|real| files::extension(&real) == "burysu")
            && !inputs::contains(path) =>
        {
            return Ok(());
        }
        _ => "it is not a burysu document",
    };
    Err(refusal(path, &format!("{cause}; remove it, or choose another name")))
}
