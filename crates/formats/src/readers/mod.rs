//! Recognises elevation files and hands each to its reader.

mod ascii;
mod colour;
mod description;
mod exr;
mod foreign;
mod geokeys;
mod png;
mod raw;
mod rows;
mod sample_type;
mod sidecars;
mod tiff;
mod wkt;

use rows::Rows;
pub use sidecars::Sidecars;

use crate::{Elevation, FormatError};

/// A file may mix the markers of the tools that it went through.
const MOST_UNDECLARED_VOIDS: usize = 4;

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

/// How a map tile spreads a height over its red, green and blue bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Terrarium,
    Mapbox,
    /// The tiles of the Geospatial Information Authority of Japan.
    Gsi,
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
    /// A stored value that marks a void, besides any that the file declares. NaN forbids guessing at others.
    pub nodata: Option<f64>,
    /// Byte order of a file with no header.
    pub byte_order: Option<ByteOrder>,
    /// The first column and row to keep, counted from 0 in the north-west, and how many of each.
    pub crop: Option<[u32; 4]>,
    /// Averages the grid down while reading, without ever holding all of it. Its extent and corners stay.
    pub longest_side: Option<u32>,
}

/// The elevation format that a file's first bytes, or failing that its extension, claim.
fn sniff(name: &str, bytes: &[u8]) -> Option<ElevationFormat> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ElevationFormat::Png),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(ElevationFormat::Tiff),
        [0x76, 0x2F, 0x31, 0x01, ..] => Some(ElevationFormat::Exr),
        _ if ascii::has_header(bytes) => Some(ElevationFormat::AsciiGrid),
        _ => ElevationFormat::of_name(name),
    }
}

/// All that a reader is told besides the file's bytes.
struct Request<'a, 'v> {
    options: &'a ReadOptions,
    sidecars: &'a Sidecars,
    /// Values that were found to mark voids.
    undeclared_voids: &'v [f32],
}

/// Reads the stored heights of a file that stands alone. Voids are marked, not filled.
pub fn read_elevation(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Elevation, FormatError> {
    read_elevation_with(name, bytes, &Sidecars::default(), options)
}

/// Like [`read_elevation`], with the files that lie beside it.
pub fn read_elevation_with(
    name: &str,
    bytes: &[u8],
    sidecars: &Sidecars,
    options: &ReadOptions,
) -> Result<Elevation, FormatError> {
    if bytes.is_empty() {
        return Err(FormatError::Empty);
    }
    let name = base_name(name);
    let read =
        |undeclared_voids: &[f32]| read_rows(name, bytes, &Request { options, sidecars, undeclared_voids });
    let mut rows = read(&[]).map_err(|error| foreign::explain(name, bytes, error))?;
    let mut voids = Vec::new();
    // Rows are reduced as they go by, so only a second reading can leave a marker out.
    for end in [0, 1].into_iter().filter(|_| !options.nodata.is_some_and(f64::is_nan)) {
        let (mut trial, mut suspect) = (voids.clone(), rows.suspected_void(end));
        while let Some(marker) = suspect.filter(|_| trial.len() < MOST_UNDECLARED_VOIDS) {
            trial.push(marker);
            let without = read(&trial)?;
            suspect = without.suspected_void(end);
            if without.is_far_from(marker) {
                voids.clone_from(&trial);
                rows = without;
            }
        }
    }
    rows.finish()
}

fn read_rows<'a>(name: &str, bytes: &'a [u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    match sniff(name, bytes) {
        None => Err(FormatError::Unknown),
        Some(ElevationFormat::Png) => png::read(bytes, request),
        Some(ElevationFormat::Tiff) => tiff::read(bytes, request),
        Some(_) if request.options.encoding.is_some() => Err(colour::not_a_tile()),
        Some(ElevationFormat::Exr) => exr::read(bytes, request),
        Some(ElevationFormat::Hgt) => raw::read_hgt(name, bytes, request),
        Some(ElevationFormat::AsciiGrid) => ascii::read(bytes, request),
        Some(ElevationFormat::Raw) => raw::read(name, bytes, request),
    }
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_ascii_lowercase())
}
