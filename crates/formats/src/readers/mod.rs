//! Recognises elevation files and hands each to its reader.

mod colour;
mod geokeys;
mod png;
mod rows;
mod sample_type;
mod tiff;

use crate::{Elevation, FormatError};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ElevationFormat {
    Png,
    /// TIFF and BigTIFF, with or without georeferencing.
    Tiff,
}

/// How a map tile spreads a height over its red, green and blue bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Terrarium,
    Mapbox,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ByteOrder {
    Little,
    Big,
}

/// What a file cannot say for itself. The default detects or guesses each one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ReadOptions {
    pub encoding: Option<Encoding>,
    /// Width and height of a file with no header.
    pub raw_size: Option<[u32; 2]>,
    /// A stored value that marks a void, besides any that the file declares.
    pub nodata: Option<f64>,
    /// Byte order of a file with no header.
    pub byte_order: Option<ByteOrder>,
    /// Reduces while reading, as [`Elevation::reduce_to`] would afterwards, without holding the whole grid.
    pub longest_side: Option<u32>,
}

/// The elevation format that a file's first bytes, or failing that its extension, claim.
pub fn sniff(name: &str, bytes: &[u8]) -> Option<ElevationFormat> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ElevationFormat::Png),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(ElevationFormat::Tiff),
        _ => match extension(name).as_str() {
            "png" => Some(ElevationFormat::Png),
            "tif" | "tiff" | "gtiff" | "geotiff" | "btf" | "tf8" => Some(ElevationFormat::Tiff),
            _ => None,
        },
    }
}

/// Reads a file's stored heights. Voids are marked, not filled.
pub fn read_elevation(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Elevation, FormatError> {
    if bytes.is_empty() {
        return Err(FormatError::Empty);
    }
    match sniff(name, bytes).ok_or(FormatError::Unknown)? {
        ElevationFormat::Png => png::read(bytes, options),
        ElevationFormat::Tiff => tiff::read(bytes, options),
    }
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_ascii_lowercase())
}
