//! Recognises elevation files and hands each to its reader.

mod ascii;
mod colour;
mod exr;
mod geokeys;
mod png;
mod raw;
mod rows;
mod sample_type;
mod tiff;

use crate::{Elevation, FormatError};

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

impl ByteOrder {
    const NATIVE: Self = if cfg!(target_endian = "big") { Self::Big } else { Self::Little };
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
    /// The first column and row to keep, counted from 0 in the north-west, and how many of each.
    pub crop: Option<[u32; 4]>,
    /// Averages the grid down while reading, without ever holding all of it. Its extent and corners stay.
    pub longest_side: Option<u32>,
}

/// The elevation format that a file's first bytes, or failing that its extension, claim.
pub fn sniff(name: &str, bytes: &[u8]) -> Option<ElevationFormat> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ElevationFormat::Png),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(ElevationFormat::Tiff),
        [0x76, 0x2F, 0x31, 0x01, ..] => Some(ElevationFormat::Exr),
        _ if ascii::has_header(bytes) => Some(ElevationFormat::AsciiGrid),
        _ => match extension(name).as_str() {
            "png" => Some(ElevationFormat::Png),
            "tif" | "tiff" | "gtiff" | "geotiff" | "btf" | "tf8" => Some(ElevationFormat::Tiff),
            "exr" => Some(ElevationFormat::Exr),
            "hgt" => Some(ElevationFormat::Hgt),
            "asc" => Some(ElevationFormat::AsciiGrid),
            "raw" | "r8" | "r16" | "r32" => Some(ElevationFormat::Raw),
            _ => None,
        },
    }
}

/// Reads a file's stored heights. Voids are marked, not filled.
pub fn read_elevation(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Elevation, FormatError> {
    if bytes.is_empty() {
        return Err(FormatError::Empty);
    }
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let read = match sniff(name, bytes) {
        None => Err(FormatError::Unknown),
        Some(ElevationFormat::Png) => png::read(bytes, options),
        Some(ElevationFormat::Tiff) => tiff::read(bytes, options),
        Some(_) if options.encoding.is_some() => Err(colour::not_a_tile()),
        Some(ElevationFormat::Exr) => exr::read(bytes, options),
        Some(ElevationFormat::Hgt) => raw::read_hgt(name, bytes, options),
        Some(ElevationFormat::AsciiGrid) => ascii::read(bytes, options),
        Some(ElevationFormat::Raw) => raw::read(name, bytes, options),
    };
    read.map_err(|error| foreign(bytes).map_or(error, FormatError::Foreign))
}

/// Files that people often mistake for heights, whatever they are called.
fn foreign(bytes: &[u8]) -> Option<&'static str> {
    let starts = |text: &[u8]| bytes.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text));
    match bytes {
        [0xFF, 0xD8, 0xFF, ..] => Some("a JPEG picture; save the heights as a 16-bit PNG"),
        [b'P', b'K', 3, 4, ..] | [0x1F, 0x8B, 8, ..] => Some("a compressed archive; unpack it first"),
        [0x89, b'H', b'D', b'F', ..] | [b'C', b'D', b'F', 1 | 2 | 5, ..] => {
            Some("NetCDF or HDF; convert it to GeoTIFF")
        }
        _ if starts(b"glTF") => Some("a 3D model, not a grid of heights"),
        _ if starts(b"<!doctype html") || starts(b"<html") => Some("a web page; download the file itself"),
        _ if starts(b"version https://git-lfs") => Some("a Git LFS pointer; fetch the file itself"),
        _ => None,
    }
}

pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_ascii_lowercase())
}
