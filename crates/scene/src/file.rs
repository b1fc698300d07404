//! The `.burysu` file: a document as versioned JSON, and the checks that a stranger's file must pass.

use serde::Deserialize;
use serde_json::Value;

use crate::error::SceneError;
use crate::{Document, MOST_OBJECTS, ObjectKind, RESOLUTIONS, Source};

/// The newest version of the file format, and the one that is written.
pub const FORMAT_VERSION: u32 = 2;

/// Read before the rest, so that a newer file is named as such instead of failing on some new field.
#[derive(Deserialize)]
struct Header {
    format: Option<Value>,
    version: Option<Value>,
}

impl Document {
    /// The file's text. Equal documents give equal bytes.
    pub fn to_file(&self) -> String {
        serde_json::to_string_pretty(self).expect("a document is plain JSON") + "\n"
    }

    /// The same JSON as the file holds.
    pub fn to_value(&self) -> Value {
        // Going through text keeps each f32 at its shortest spelling.
        serde_json::from_str(&self.to_file()).expect("a document is plain JSON")
    }

    /// Reads and checks a file's bytes.
    pub fn from_file(bytes: &[u8]) -> Result<Self, SceneError> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        if bytes.trim_ascii().is_empty() {
            return Err(SceneError("the document is empty".to_owned()));
        }
        let unreadable = |error| unreadable(&error, bytes);
        let header: Header = serde_json::from_slice(bytes).map_err(unreadable)?;
        if header.format.as_ref().and_then(Value::as_str) != Some("burysu") {
            return Err(SceneError(
                "this JSON is not a burysu document: it lacks \"format\": \"burysu\"".to_owned(),
            ));
        }
        check_version(header.version.as_ref().and_then(Value::as_u64))?;
        let mut document: Self = serde_json::from_slice(bytes).map_err(unreadable)?;
        document.check()?;
        document.migrate();
        Ok(document)
    }

    /// Everything that the types alone do not ensure.
    pub(crate) fn check(&self) -> Result<(), SceneError> {
        check_version(Some(self.version.into()))?;
        let damaged = |fault: &str| Err(SceneError(format!("the document is damaged: {fault}")));
        let mut ids: Vec<u32> = self.objects.iter().map(|object| object.id.0).collect();
        ids.sort_unstable();
        if ids.windows(2).any(|pair| pair[0] == pair[1]) || ids.last() >= Some(&self.next_id) {
            return damaged("its object ids repeat or are not below next_id");
        }
        if self.main(ObjectKind::Terrain).is_none() {
            return damaged("it has no terrain");
        }
        if self.assets.iter().any(|(id, asset)| id != asset.id()) {
            return damaged("an asset does not match its checksum");
        }
        if self.objects.len() > MOST_OBJECTS {
            return damaged(&format!("it has more than {MOST_OBJECTS} objects"));
        }
        if self.objects.iter().filter(|object| object.kind() == ObjectKind::Water).count() > 1 {
            return damaged("it has more than one sea");
        }
        self.objects.iter().try_for_each(|object| self.check_object(object))
    }

    pub(crate) fn check_source(&self, source: &Source) -> Result<(), SceneError> {
        let fault = if !self.assets.contains_key(&source.grid) {
            "is missing from the document's assets"
        } else if ![source.columns, source.rows].iter().all(|side| (2..=RESOLUTIONS[1]).contains(side)) {
            "must have 2 to 4097 samples a side"
        } else if !source.cell.iter().all(|metres| (1e-6..=1e8).contains(metres)) {
            "has an impossible cell size"
        } else if !(source.low <= source.high && (source.high - source.low).is_finite()) {
            "has an impossible range of heights"
        } else if source.crop.is_some_and(|[_, _, across, down]| across.min(down) < 2) {
            "has an impossible crop"
        } else if !(1..=Source::ALGORITHM).contains(&source.algorithm) {
            "needs an algorithm that this burysu lacks; update burysu to open it"
        } else {
            return Ok(());
        };
        Err(SceneError(format!("the imported land {fault}")))
    }
}

fn check_version(version: Option<u64>) -> Result<(), SceneError> {
    match version {
        Some(version) if version > FORMAT_VERSION.into() => Err(SceneError(format!(
            "the document is format version {version}, newer than version {FORMAT_VERSION} that this burysu reads; \
             update burysu to open it"
        ))),
        Some(1..) => Ok(()),
        _ => Err(SceneError("the document has no valid format version".to_owned())),
    }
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
