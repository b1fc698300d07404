//! Tells which format an elevation file is in.

use super::ascii::header::has_header;
use crate::path::extension;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ElevationFormat {
    Png,
    /// TIFF and BigTIFF, with or without georeferencing.
    Tiff,
    Exr,
    /// An SRTM tile, placed by its name.
    Hgt,
    /// An ESRI ASCII grid.
    AsciiGrid,
    /// Samples with no header: `.raw`, `.r8`, `.r16` or `.r32`.
    Raw,
}

impl ElevationFormat {
    /// The format that a file name's extension claims.
    pub fn of_name(name: &str) -> Option<Self> {
        match extension(name).as_str() {
            "png" => Some(Self::Png),
            "tif" | "tiff" | "gtiff" | "geotiff" | "btf" | "tf8" => Some(Self::Tiff),
            "exr" => Some(Self::Exr),
            "hgt" => Some(Self::Hgt),
            "asc" => Some(Self::AsciiGrid),
            "raw" | "r8" | "r16" | "r32" => Some(Self::Raw),
            _ => None,
        }
    }
}

/// The elevation format that a file's first bytes, or failing that its extension, claim.
pub(super) fn sniff(name: &str, bytes: &[u8]) -> Option<ElevationFormat> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ElevationFormat::Png),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(ElevationFormat::Tiff),
        [0x76, 0x2F, 0x31, 0x01, ..] => Some(ElevationFormat::Exr),
        _ if has_header(bytes) => Some(ElevationFormat::AsciiGrid),
        _ => ElevationFormat::of_name(name),
    }
}
