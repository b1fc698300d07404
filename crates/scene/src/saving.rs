//! A document's file, given out only if it will open again.

use std::collections::BTreeMap;

use crate::{Asset, Document, Object, SceneError, quoted};

/// The most bytes in a document, a script or a picture that carries a scene. Saving and opening share this limit.
pub const LARGEST_SCENE_FILE: usize = 1 << 30;

impl Document {
    /// Like [`Document::to_file`], but refuses a file of over `limit` bytes, or one that would not read back.
    pub fn to_checked_file(&self, limit: usize) -> Result<String, SceneError> {
        self.check_saving(limit)?;
        let text = self.to_file();
        self.check_length(text.len(), limit).map(|()| text)
    }

    /// All that can be known without spelling out the assets, which are nearly all of a large file.
    pub fn check_saving(&self, limit: usize) -> Result<(), SceneError> {
        self.check_length(self.assets.values().map(Asset::written_length).sum(), limit)?;
        let unreadable = |cause: String| {
            SceneError(format!("the scene was not saved, since it would not open again: {cause}"))
        };
        self.check().map_err(|error| unreadable(error.0))?;
        let without_assets = Self { assets: BTreeMap::new(), ..self.clone() };
        serde_json::from_str::<Self>(&without_assets.to_file())
            .map(drop)
            .map_err(|error| unreadable(error.to_string()))
    }

    /// Refuses a file of this document that is `length` bytes long, if that is over `limit`.
    pub fn check_length(&self, length: usize, limit: usize) -> Result<(), SceneError> {
        if length <= limit {
            return Ok(());
        }
        let weight =
            |object: &&Object| -> usize { self.assets_of(object).iter().map(Asset::written_length).sum() };
        let heaviest = self.objects().iter().max_by_key(weight).filter(|object| weight(object) > 0);
        let advice = match heaviest {
            Some(object) => format!(
                "remove something large, such as {} {}, which takes {} MiB of it",
                object.id,
                quoted(&object.name),
                mebibytes(weight(&object))
            ),
            None => "clear some of its strokes".to_owned(),
        };
        Err(SceneError(format!(
            "the scene would take {} MiB as a file, and the limit is {} MiB; {advice}",
            mebibytes(length),
            mebibytes(limit)
        )))
    }
}

fn mebibytes(bytes: usize) -> usize {
    bytes.div_ceil(1 << 20)
}
