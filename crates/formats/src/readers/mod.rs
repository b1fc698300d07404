//! Recognises elevation files and hands each to its reader.
//!
//! A reader only decodes: it states a [`description::Description`] and pushes rows into [`Rows`], which does the
//! cropping, masking, reduction and statistics for all formats alike, without holding the whole file's samples.

mod ascii;
mod colour;
mod description;
mod dted;
mod exr;
mod foreign;
mod format;
mod gsi;
mod hdr_grid;
mod las;
mod netcdf;
mod options;
mod png;
mod points;
mod raw;
mod rows;
mod sample_type;
mod sidecars;
mod tiff;
mod xyz;

pub use format::ElevationFormat;
use format::sniff;
pub use options::{ByteOrder, Encoding, ReadOptions};
use rows::{Request, Rows};
pub use sidecars::{Sidecars, read_georeference};

use crate::elevation::GridInfo;
use crate::path::base_name;
use crate::{Elevation, FormatError};

/// A file may mix the markers of the tools that it went through.
const MOST_UNDECLARED_VOIDS: usize = 4;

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
    let read = |undeclared_voids: &[f32]| {
        read_rows(name, bytes, &Request { options, sidecars, undeclared_voids, info: None })
    };
    let mut rows = read(&[]).map_err(|error| foreign::explain(base_name(name), bytes, error))?;
    let mut voids = Vec::new();
    // Rows are reduced as they go by, so only a second reading can leave a marker out.
    for end in [0, 1].into_iter().filter(|_| !options.nodata.is_some_and(f64::is_nan)) {
        let mut trial = voids.clone();
        let mut suspect = rows.suspected_void(end);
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

fn read_rows<'a>(path: &str, bytes: &'a [u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    let name = base_name(path);
    match sniff(name, bytes, request.sidecars.has_header()) {
        None => Err(FormatError::Unknown),
        Some(ElevationFormat::Png) => png::read(path, bytes, request),
        Some(ElevationFormat::Tiff) => tiff::read(bytes, request),
        Some(ElevationFormat::GsiText) => gsi::read(path, bytes, request),
        Some(_) if request.options.encoding.is_some() => Err(colour::not_a_tile()),
        Some(ElevationFormat::Exr) => exr::read(bytes, request),
        Some(ElevationFormat::Hgt) => raw::read_hgt(name, bytes, request),
        Some(ElevationFormat::AsciiGrid) => ascii::read(bytes, request),
        Some(ElevationFormat::Raw) => raw::read(name, bytes, request),
        Some(ElevationFormat::HdrGrid) => hdr_grid::read(name, bytes, request),
        Some(ElevationFormat::Dted) => dted::read(bytes, request),
        Some(ElevationFormat::NetCdf) => netcdf::read(bytes, request),
        Some(ElevationFormat::Las) => las::read(bytes, request),
        Some(ElevationFormat::Xyz) => xyz::read(bytes, request),
    }
}

/// A file's size and place, at the cost of its header alone.
pub(crate) fn read_grid_info(
    path: &str,
    bytes: &[u8],
    sidecars: &Sidecars,
    options: &ReadOptions,
) -> Result<GridInfo, FormatError> {
    let options = &ReadOptions { crop: None, longest_side: Some(2), ..options.clone() };
    let info = std::cell::OnceCell::new();
    let request = Request { options, sidecars, undeclared_voids: &[], info: Some(&info) };
    let error = read_rows(path, bytes, &request).err().filter(|_| !bytes.is_empty());
    info.into_inner()
        .ok_or_else(|| foreign::explain(base_name(path), bytes, error.unwrap_or(FormatError::Empty)))
}

/// Whether a PNG or a TIFF is in colour, as a preview or an aerial photograph is.
pub(crate) fn is_colour_picture(bytes: &[u8]) -> bool {
    const PNG_COLOUR_TYPE: usize = 25;
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => matches!(bytes.get(PNG_COLOUR_TYPE), Some(2 | 3 | 6)),
        _ => tiff::is_colour(bytes),
    }
}
