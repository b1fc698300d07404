//! The `.burysu` file.
//!
//! A document is versioned JSON. With no assets, that is the whole file, so that it can be diffed. With assets, the
//! file is a zip of the JSON and their bytes. Where only text will do, as in a command, the assets are in the JSON as
//! Base64. All three are read alike: the JSON is parsed, the assets are put in, and the whole is checked and migrated.

use serde::Deserialize;
use serde_json::Value;

use crate::archive::{self, Archive, ArchiveError, is_zip};
use crate::error::SceneError;
use crate::{Asset, Document, check, migrate, quoted};

/// The most bytes in a document, packed or unpacked, a script, or a picture that carries a scene. Saving and opening
/// share this limit.
pub const LARGEST_SCENE_FILE: usize = 1 << 30;

/// Read before the rest, so that a newer file is named as such instead of failing on some new field.
#[derive(Deserialize)]
struct Header {
    format: Option<Value>,
    version: Option<Value>,
}

impl From<ArchiveError> for SceneError {
    fn from(error: ArchiveError) -> Self {
        SceneError(error.to_string())
    }
}

impl Document {
    /// The bytes of its file. Equal documents give equal bytes.
    pub fn to_file(&self) -> Vec<u8> {
        let (bare, assets) = self.split();
        if assets.is_empty() { bare.to_json().into_bytes() } else { archive::write(&bare.to_json(), &assets) }
    }

    /// Its JSON, with no assets or spaces in it, and the assets. It is quick however large they are.
    pub fn to_parts(&self) -> (String, Vec<Asset>) {
        let (bare, assets) = self.split();
        (serde_json::to_string(&bare).expect("a document is plain JSON"), assets)
    }

    pub(crate) fn split(&self) -> (Self, Vec<Asset>) {
        let mut bare = self.clone();
        let assets = std::mem::take(&mut bare.assets).into_values().collect();
        (bare, assets)
    }

    /// All of it as text, with the assets in Base64.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a document is plain JSON") + "\n"
    }

    pub fn to_value(&self) -> Value {
        // Going through text keeps each f32 at its shortest spelling.
        serde_json::from_str(&self.to_json()).expect("a document is plain JSON")
    }

    /// Reads and checks a file, which is JSON or a zip.
    pub fn from_file(bytes: &[u8]) -> Result<Self, SceneError> {
        if !is_zip(bytes) {
            return Self::from_parts(bytes, Vec::new());
        }
        let archive = Archive::open(bytes, LARGEST_SCENE_FILE as u64)?;
        let mut document = parse(&archive.json()?)?;
        document.insert_assets(archive.assets()?);
        for object in document.objects() {
            if let Some(asset) = object.body.assets().find(|id| document.asset(id).is_none()) {
                let owner = format!("{} {}", object.id, quoted(&object.name));
                // An id is whatever text the JSON gave.
                let asset = crate::AssetId(asset.0.escape_default().take(64).collect());
                return Err(ArchiveError::MissingAsset { asset, owner }.into());
            }
        }
        document.checked_and_migrated()
    }

    /// Reads and checks what [`Document::to_parts`] gave. The JSON may hold further assets.
    pub fn from_parts(json: &[u8], assets: Vec<Asset>) -> Result<Self, SceneError> {
        let mut document = parse(json)?;
        document.insert_assets(assets);
        document.checked_and_migrated()
    }

    fn insert_assets(&mut self, assets: Vec<Asset>) {
        self.assets.extend(assets.into_iter().map(|asset| (asset.id().clone(), asset)));
    }

    fn checked_and_migrated(mut self) -> Result<Self, SceneError> {
        check::document(&self)?;
        migrate::to_newest(&mut self);
        Ok(self)
    }
}

/// Whether a file claims to be a document, of any version and sound or not.
pub fn is_document_file(bytes: &[u8]) -> bool {
    let claims = |json: &[u8]| header(&encoding_rs::UTF_8.decode(json).0).is_ok();
    if !is_zip(bytes) {
        return claims(bytes);
    }
    Archive::open(bytes, LARGEST_SCENE_FILE as u64).and_then(|zip| zip.json()).is_ok_and(|json| claims(&json))
}

/// The name of a file that somebody has added to a document's zip, and that saving over it would lose.
pub fn other_file_in(bytes: &[u8]) -> Option<String> {
    let archive = is_zip(bytes).then(|| Archive::open(bytes, u64::MAX))?.ok()?;
    archive.other_files().next().map(str::to_owned)
}

fn header(text: &str) -> Result<Header, SceneError> {
    if text.trim_ascii().is_empty() {
        return Err(SceneError("the document is empty".to_owned()));
    }
    let header: Header = serde_json::from_str(text).map_err(|error| unreadable(&error, text.as_bytes()))?;
    if header.format.as_ref().and_then(Value::as_str) != Some("burysu") {
        return Err(SceneError(
            "this JSON is not a burysu document: it lacks \"format\": \"burysu\"".to_owned(),
        ));
    }
    Ok(header)
}

/// From UTF-8, or from the UTF-16 that a byte-order mark announces.
fn parse(json: &[u8]) -> Result<Document, SceneError> {
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(json);
    check::version(header(&text)?.version.as_ref().and_then(Value::as_u64))?;
    if is_garbled {
        return Err(SceneError("the document's text is not UTF-8; save it as that".to_owned()));
    }
    serde_json::from_str(&text).map_err(|error| unreadable(&error, text.as_bytes()))
}

fn unreadable(error: &serde_json::Error, bytes: &[u8]) -> SceneError {
    SceneError(match error.classify() {
        serde_json::error::Category::Eof => format!("the document is truncated: {error}"),
        serde_json::error::Category::Data => format!("the document is invalid: {error}"),
        // A cut in the middle of a number reads as bad syntax.
        _ if bytes.starts_with(b"{") && !bytes.trim_ascii_end().ends_with(b"}") => {
            format!("the document is truncated: {error}")
        }
        _ => format!("the document is not valid JSON: {error}"),
    })
}
