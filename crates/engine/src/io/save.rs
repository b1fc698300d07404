//! The scene as a file. Whatever is given out here opens again.

use std::sync::Arc;

use burysu_export::Bundle;
use burysu_scene::{Document, LARGEST_SCENE_FILE};

use crate::lands::Lands;
use crate::{Engine, EngineError};

/// How a saved transcript begins. The checksum tells it from a script that somebody has written or changed.
const TRANSCRIPT_HEADING: &str = "# A burysu transcript. SHA-256 of the lines below: ";

/// Whether a script is a transcript just as it was saved, so that no writing of the user's is in it.
pub fn is_unedited_transcript(file: &[u8]) -> bool {
    let rest = file.strip_prefix(TRANSCRIPT_HEADING.as_bytes()).unwrap_or_default();
    let end = rest.iter().position(|&byte| byte == b'\n');
    end.is_some_and(|end| rest[..end] == *Bundle::digest(&rest[end + 1..]).as_bytes())
}

impl Engine {
    /// The bytes of a `.burysu` file.
    pub fn document_file(&self) -> Result<Vec<u8>, EngineError> {
        Ok(self.document_to_save()?.to_checked_file(LARGEST_SCENE_FILE)?)
    }

    /// The text of a `.json` file, which holds any assets as Base64.
    pub fn document_json(&self) -> Result<String, EngineError> {
        let document = self.document_to_save()?;
        document.check_saving_as_text(LARGEST_SCENE_FILE)?;
        let json = document.to_json();
        document.check_length(json.len(), LARGEST_SCENE_FILE)?;
        Ok(json)
    }

    fn document_to_save(&self) -> Result<Arc<Document>, EngineError> {
        let document = self.document();
        self.0.lands.check_assets(&document).map_err(|error| {
            EngineError::Input(format!("the scene was not saved, since it would not open again: {error}"))
        })?;
        Ok(document)
    }

    /// The text of a `.muse` file.
    pub fn transcript_file(&self) -> Result<String, EngineError> {
        let document = self.document();
        document.check_saving_as_text(LARGEST_SCENE_FILE)?;
        let mut script = self.transcript();
        script.insert_str(0, &format!("{TRANSCRIPT_HEADING}{}\n", Bundle::digest(script.as_bytes())));
        document.check_length(script.len(), LARGEST_SCENE_FILE)?;
        Ok(script)
    }
}

impl Lands {
    /// Whether the imported land and the models can be read. A bare command can bring in any bytes as either.
    pub(crate) fn check_assets(&self, document: &Document) -> Result<(), EngineError> {
        self.survey(document, document.terrain())?;
        self.check_models(document)
    }
}
