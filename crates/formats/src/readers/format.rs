//! Tells which format an elevation file is in.

use super::ascii::header::has_header;
use super::gsi::tile;
use super::xyz::table;
use crate::bitmap::is_tiff;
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
    /// Samples that an ESRI or ENVI `.hdr` file describes: BIL, BIP, BSQ and FLT.
    HdrGrid,
    Dted,
    /// Classic, or version 4.
    NetCdf,
    /// A LAS or LAZ point cloud.
    Las,
    /// A list of points as text.
    Xyz,
    /// A text tile of the Geospatial Information Authority of Japan.
    GsiText,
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
            "bil" | "bip" | "bsq" | "flt" => Some(Self::HdrGrid),
            "dt0" | "dt1" | "dt2" => Some(Self::Dted),
            "nc" | "nc4" => Some(Self::NetCdf),
            "las" | "laz" => Some(Self::Las),
            "xyz" => Some(Self::Xyz),
            _ => None,
        }
    }
}

/// The elevation format that a file's first bytes, or failing that its extension, claim. With a `.hdr` beside it, a
/// file of bare samples may have any name.
pub(super) fn sniff(name: &str, bytes: &[u8], has_hdr: bool) -> Option<ElevationFormat> {
    let named = ElevationFormat::of_name(name);
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ElevationFormat::Png),
        _ if is_tiff(bytes) => Some(ElevationFormat::Tiff),
        [0x76, 0x2F, 0x31, 0x01, ..] => Some(ElevationFormat::Exr),
        [b'C', b'D', b'F', 1 | 2 | 5, ..] | [0x89, b'H', b'D', b'F', ..] => Some(ElevationFormat::NetCdf),
        [b'L', b'A', b'S', b'F', ..] => Some(ElevationFormat::Las),
        [b'U', b'H', b'L', b'1', ..] => Some(ElevationFormat::Dted),
        // It would pass for an ASCII grid that has lost its heights.
        _ if extension(name) == "hdr" => None,
        _ if has_header(bytes) => Some(ElevationFormat::AsciiGrid),
        _ => match named {
            None | Some(ElevationFormat::AsciiGrid) if table::is_points(bytes) => Some(ElevationFormat::Xyz),
            None if tile::is_text(bytes) => Some(ElevationFormat::GsiText),
            None | Some(ElevationFormat::Raw) if has_hdr && !bytes.starts_with(b"EHFA_HEADER_TAG") => {
                Some(ElevationFormat::HdrGrid)
            }
            _ => named,
        },
    }
}
