//! A document's file, given out only if it will open again.

use crate::{Asset, Document, MOST_ARCHIVE_ENTRIES, Object, SceneError, quoted};

impl Document {
    /// Like [`Document::to_file`], but refuses a file that would not read back, or has over `limit` bytes, whether
    /// packed or unpacked.
    pub fn to_checked_file(&self, limit: usize) -> Result<Vec<u8>, SceneError> {
        if self.assets.len() >= MOST_ARCHIVE_ENTRIES {
            return Err(unsaved(format!("its zip would hold more than {MOST_ARCHIVE_ENTRIES} files")));
        }
        self.check_saving(|asset| asset.bytes().len(), limit)?;
        let file = self.to_file();
        self.check_length(file.len(), limit)?;
        Ok(file)
    }

    /// Refuses a document that would not read back from text of `limit` bytes, with its assets in Base64.
    pub fn check_saving_as_text(&self, limit: usize) -> Result<(), SceneError> {
        self.check_saving(Asset::base64_length, limit)
    }

    /// All that can be known without writing out the assets, which are nearly all of a large file.
    fn check_saving(&self, length_of: fn(&Asset) -> usize, limit: usize) -> Result<(), SceneError> {
        let (bare, assets) = self.split();
        let json = bare.to_json();
        self.check_length(json.len() + assets.iter().map(length_of).sum::<usize>(), limit)?;
        Self::from_parts(json.as_bytes(), assets).map(drop).map_err(unsaved)
    }

    /// Refuses a file of this document that is `length` bytes long, if that is over `limit`.
    pub fn check_length(&self, length: usize, limit: usize) -> Result<(), SceneError> {
        if length <= limit {
            return Ok(());
        }
        let weight = |object: &&Object| -> usize {
            self.assets_of(object).iter().map(|asset| asset.bytes().len()).sum()
        };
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

fn unsaved(cause: impl std::fmt::Display) -> SceneError {
    SceneError(format!("the scene was not saved, since it would not open again: {cause}"))
}

fn mebibytes(bytes: usize) -> usize {
    bytes.div_ceil(1 << 20)
}
