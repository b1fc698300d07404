//! The `.burysu` file.
//!
//! A document is versioned JSON. With no assets, that is the whole file, so that it can be diffed. With assets, the
//! file is a zip of the JSON and their bytes. Where only text will do, as in a command, the assets are in the JSON as
//! Base64. All three are read alike: the JSON is parsed, the assets are put in, and the whole is checked and migrated.
//!
//! What goes to the user is written by [`write_checked`], which gives out only a file that will open again.

use serde::Deserialize;
use serde_json::Value;
use serde_json::error::Category;

use crate::archive::{self, Archive, ArchiveError, MOST_ARCHIVE_ENTRIES, is_zip};
use crate::{Asset, AssetId, Document, Object, SceneError, check, migrate, quoted};

/// The most bytes in a document, packed or unpacked, a script, or a picture that carries a scene. Saving and opening
/// share this limit.
pub const LARGEST_SCENE_FILE: usize = 1 << 30;

/// Why a file was not opened or saved.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error("the document is empty")]
    Empty,
    #[error("the document is truncated: {0}")]
    Truncated(String),
    #[error("the document's text is not UTF-8; save it as that")]
    NotUtf8,
    #[error("the document is not valid JSON: {0}")]
    NotJson(String),
    #[error("this JSON is not a burysu document: it lacks \"format\": \"burysu\"")]
    OtherJson,
    /// A field is unknown, or its value is not one that it takes.
    #[error("the document is invalid: {0}")]
    Invalid(String),
    /// It is of a newer version, or its parts do not fit together.
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(
        "the scene would take {} MiB as a file, and the limit is {} MiB; {advice}",
        mebibytes(*size),
        mebibytes(*limit)
    )]
    TooLarge { size: usize, limit: usize, advice: String },
    #[error("the scene was not saved, since it would not open again: {0}")]
    WouldNotOpen(Box<FileError>),
}

/// Reads and checks a file, which is JSON or a zip.
pub fn read(bytes: &[u8]) -> Result<Document, FileError> {
    if !is_zip(bytes) {
        return from_parts(bytes, Vec::new());
    }
    let archive = Archive::open(bytes, LARGEST_SCENE_FILE as u64)?;
    let document = with_assets(parse(&archive.json()?)?, archive.assets()?);
    for object in document.objects() {
        if let Some(asset) = object.body.assets().find(|id| document.asset(id).is_none()) {
            // An id is whatever text the JSON gave.
            let asset = AssetId(asset.0.escape_default().take(64).collect());
            return Err(ArchiveError::MissingAsset { asset, owner: label(object) }.into());
        }
    }
    checked_and_migrated(document)
}

/// Reads and checks what [`to_parts`] gave. The JSON may hold further assets.
pub fn from_parts(json: &[u8], assets: Vec<Asset>) -> Result<Document, FileError> {
    checked_and_migrated(with_assets(parse(json)?, assets))
}

/// Whether a file claims to be a document, of any version and sound or not.
pub fn is_document(bytes: &[u8]) -> bool {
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

/// Equal documents give equal bytes.
pub fn write(document: &Document) -> Vec<u8> {
    let (bare, assets) = split(document);
    if assets.is_empty() { bare.to_json().into_bytes() } else { archive::write(&bare.to_json(), &assets) }
}

/// The JSON, with no assets or spaces in it, and the assets. It is quick however large they are.
pub fn to_parts(document: &Document) -> (String, Vec<Asset>) {
    let (bare, assets) = split(document);
    (serde_json::to_string(&bare).expect("a document is plain JSON"), assets)
}

/// Like [`write`], but refuses a file that would not read back, or has over `limit` bytes, packed or unpacked.
pub fn write_checked(document: &Document, limit: usize) -> Result<Vec<u8>, FileError> {
    if document.assets.len() >= MOST_ARCHIVE_ENTRIES {
        return Err(FileError::WouldNotOpen(Box::new(ArchiveError::TooManyEntries.into())));
    }
    check_saving(document, |asset| asset.bytes().len(), limit)?;
    let bytes = write(document);
    check_length(document, bytes.len(), limit)?;
    Ok(bytes)
}

/// Refuses a document that would not read back from text of `limit` bytes, with its assets in Base64.
pub fn check_saving_as_text(document: &Document, limit: usize) -> Result<(), FileError> {
    check_saving(document, Asset::base64_length, limit)
}

/// Refuses a file of this document that has `size` bytes, if that is over `limit`.
pub fn check_length(document: &Document, size: usize, limit: usize) -> Result<(), FileError> {
    if size <= limit {
        return Ok(());
    }
    let weight = |object: &&Object| -> usize {
        document.assets_of(object).iter().map(|asset| asset.bytes().len()).sum()
    };
    let advice = match document.objects().iter().max_by_key(weight).filter(|object| weight(object) > 0) {
        Some(heaviest) => format!(
            "remove something large, such as {}, which takes {} MiB of it",
            label(heaviest),
            mebibytes(weight(&heaviest))
        ),
        None => "clear some of its strokes".to_owned(),
    };
    Err(FileError::TooLarge { size, limit, advice })
}

/// All that can be known without writing out the assets, which are nearly all of a large file.
fn check_saving(document: &Document, length_of: fn(&Asset) -> usize, limit: usize) -> Result<(), FileError> {
    let (bare, assets) = split(document);
    let json = bare.to_json();
    check_length(document, json.len() + assets.iter().map(length_of).sum::<usize>(), limit)?;
    from_parts(json.as_bytes(), assets).map(drop).map_err(|cause| FileError::WouldNotOpen(Box::new(cause)))
}

fn split(document: &Document) -> (Document, Vec<Asset>) {
    let mut bare = document.clone();
    let assets = std::mem::take(&mut bare.assets).into_values().collect();
    (bare, assets)
}

fn with_assets(mut document: Document, assets: Vec<Asset>) -> Document {
    document.assets.extend(assets.into_iter().map(|asset| (asset.id().clone(), asset)));
    document
}

fn checked_and_migrated(mut document: Document) -> Result<Document, FileError> {
    check::document(&document)?;
    migrate::to_newest(&mut document);
    Ok(document)
}

/// Read before the rest, so that a newer file is named as such instead of failing on some new field.
#[derive(Deserialize)]
struct Header {
    format: Option<Value>,
    version: Option<Value>,
}

fn header(text: &str) -> Result<Header, FileError> {
    if text.trim_ascii().is_empty() {
        return Err(FileError::Empty);
    }
    let header: Header = serde_json::from_str(text).map_err(|error| unreadable(&error, text))?;
    match header.format.as_ref().and_then(Value::as_str) {
        Some("burysu") => Ok(header),
        _ => Err(FileError::OtherJson),
    }
}

/// From UTF-8, or from the UTF-16 that a byte-order mark announces.
fn parse(json: &[u8]) -> Result<Document, FileError> {
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(json);
    check::version(header(&text)?.version.as_ref().and_then(Value::as_u64))?;
    if is_garbled {
        return Err(FileError::NotUtf8);
    }
    serde_json::from_str(&text).map_err(|error| unreadable(&error, &text))
}

fn unreadable(error: &serde_json::Error, text: &str) -> FileError {
    let cause = error.to_string();
    match error.classify() {
        Category::Eof => FileError::Truncated(cause),
        Category::Data => FileError::Invalid(cause),
        // A cut in the middle of a number reads as bad syntax.
        _ if text.starts_with('{') && !text.trim_ascii_end().ends_with('}') => FileError::Truncated(cause),
        _ => FileError::NotJson(cause),
    }
}

fn label(object: &Object) -> String {
    format!("{} {}", object.id, quoted(&object.name))
}

fn mebibytes(bytes: usize) -> usize {
    bytes.div_ceil(1 << 20)
}
