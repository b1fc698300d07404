//! The scene as a file. Whatever is given out here opens again.

use burysu_export::Bundle;
use burysu_muse::Transcript;
use burysu_scene::{Document, LARGEST_SCENE_FILE, file};

use crate::error::EngineError;
use crate::loader::SceneLoader;

/// How a saved transcript begins. The checksum tells it from a script that somebody has written or changed.
const TRANSCRIPT_HEADING: &str = "# A burysu transcript. SHA-256 of the lines below: ";

/// Whether a script is a transcript just as it was saved, so that no writing of the user's is in it.
pub fn is_unedited_transcript(file: &[u8]) -> bool {
    let rest = file.strip_prefix(TRANSCRIPT_HEADING.as_bytes()).unwrap_or_default();
    let end = rest.iter().position(|&byte| byte == b'\n');
    end.is_some_and(|end| rest[..end] == *Bundle::digest(&rest[end + 1..]).as_bytes())
}

pub(crate) fn document_file(loader: &SceneLoader, document: &Document) -> Result<Vec<u8>, EngineError> {
    check_assets(loader, document)?;
    Ok(file::write_checked(document, LARGEST_SCENE_FILE)?)
}

pub(crate) fn document_json(loader: &SceneLoader, document: &Document) -> Result<String, EngineError> {
    check_assets(loader, document)?;
    file::check_saving_as_text(document, LARGEST_SCENE_FILE)?;
    let json = document.to_json();
    file::check_length(document, json.len(), LARGEST_SCENE_FILE)?;
    Ok(json)
}

fn check_assets(loader: &SceneLoader, document: &Document) -> Result<(), EngineError> {
    loader.check_assets(document).map_err(|error| EngineError::NotSaved(Box::new(error)))
}

pub(crate) fn transcript_file(
    document: &Document,
    transcript: &mut Transcript,
) -> Result<String, EngineError> {
    file::check_saving_as_text(document, LARGEST_SCENE_FILE)?;
    let mut script = transcript.script();
    script.insert_str(0, &format!("{TRANSCRIPT_HEADING}{}\n", Bundle::digest(script.as_bytes())));
    file::check_length(document, script.len(), LARGEST_SCENE_FILE)?;
    Ok(script)
}
