//! The `tiff` crate's decoder, with our limits and our errors.

use std::io::Cursor;

use tiff::TiffError;
use tiff::decoder::Limits;
use tiff::tags::Tag;

use crate::FormatError;

pub(super) const LZW: u16 = 5;
pub(super) const LERC: u16 = 34887;
pub(super) const ZSTD: u16 = 50000;
pub(super) const LONGEST_TILE_SIDE: u32 = 65_536;
pub(super) const FORMAT: &str = "TIFF";

pub(super) type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

pub(super) fn open(bytes: &[u8]) -> Result<Decoder<'_>, FormatError> {
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = bytes.len();
    Ok(Decoder::new(Cursor::new(bytes))?.with_limits(limits))
}

/// An absent tag reads as no text, and so does one in a legacy character set.
pub(super) fn text(decoder: &mut Decoder, tag: Tag) -> Result<String, FormatError> {
    match decoder.find_tag(tag) {
        Err(error @ TiffError::IoError(_)) => Err(error.into()),
        found => Ok(found.ok().flatten().and_then(|value| value.into_string().ok()).unwrap_or_default()),
    }
}

impl From<TiffError> for FormatError {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(error) => Self::from_io(FORMAT, &error),
            TiffError::UnsupportedError(cause) => Self::unsupported(FORMAT, cause),
            TiffError::FormatError(cause) => Self::damaged(FORMAT, cause),
            TiffError::LimitsExceeded | TiffError::IntSizeError => {
                Self::damaged(FORMAT, "its header claims a size that is too large")
            }
            TiffError::UsageError(cause) => Self::damaged(FORMAT, cause),
        }
    }
}
