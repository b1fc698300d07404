//! Tells what a file is.

use std::borrow::Cow;

use crate::error::EngineError;

/// What a file that the user opens holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputKind {
    Document,
    Script,
    Mesh,
    /// Also whatever is not recognised, since the elevation readers explain that best.
    Elevation,
}

impl InputKind {
    /// The most bytes that a file of this kind may have.
    pub fn largest(self) -> u64 {
        match self {
            // A transcript may carry a whole document.
            Self::Script | Self::Document => burysu_scene::LARGEST_SCENE_FILE as u64,
            Self::Mesh => 1 << 30,
            Self::Elevation => 2 << 30,
        }
    }

    pub fn of(name: &str, bytes: &[u8]) -> Self {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        let head = burysu_formats::decode_text(&bytes[..bytes.len().min(4096)]);
        let is_zipped_document = burysu_scene::is_zip(bytes) && burysu_scene::lists_document(bytes);
        let looks_like_document = (head.trim_ascii_start().starts_with('{') || is_zipped_document)
            && burysu_formats::ElevationFormat::of_name(name).is_none();
        match extension.as_deref() {
            Some("muse") => Self::Script,
            Some("burysu") => Self::Document,
            _ if burysu_formats::is_mesh_file(name, bytes) => Self::Mesh,
            _ if looks_like_document || burysu_formats::carries_scene(bytes) => Self::Document,
            _ => Self::Elevation,
        }
    }
}

pub(crate) fn script_text(bytes: &[u8]) -> Result<Cow<'_, str>, EngineError> {
    let text = burysu_formats::decode_text(bytes);
    match () {
        () if text.contains('\0') => Err(EngineError::ScriptNotText),
        () if text.trim().is_empty() => Err(EngineError::EmptyScript),
        () => Ok(text),
    }
}
