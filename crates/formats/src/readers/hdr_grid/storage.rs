//! Where a file of bare samples keeps its first band.

use crate::ByteOrder;
use crate::readers::sample_type::SampleType;
use crate::text::quoted;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Interleave {
    Line,
    Pixel,
    Band,
}

impl Interleave {
    /// From a header's word, or failing that from the extension.
    pub fn of(word: &str, extension: &str) -> Result<Self, String> {
        match (word, extension) {
            ("bip", _) | ("", "bip") => Ok(Self::Pixel),
            ("bsq", _) | ("", "bsq") => Ok(Self::Band),
            ("bil" | "", _) => Ok(Self::Line),
            _ => Err(format!("its layout, {}, is not BIL, BIP or BSQ", quoted(word))),
        }
    }
}

pub(super) struct Storage {
    pub size: [u64; 2],
    pub bands: u64,
    pub interleave: Interleave,
    /// The types that the header leaves possible, the likeliest first. All have one width.
    pub types: &'static [SampleType],
    pub order: Option<ByteOrder>,
    pub skipped_bytes: u64,
    /// From one row to the next, if rows may be padded.
    pub row_bytes: Option<u64>,
}
