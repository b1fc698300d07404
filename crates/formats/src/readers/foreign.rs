//! Names the files that people bring for heights and that are not read.

use crate::path::extension;
use crate::{FormatError, text};

/// A reader's error, unless the file is known to be something else.
pub(super) fn explain(name: &str, bytes: &[u8], error: FormatError) -> FormatError {
    let by_name = || (error == FormatError::Unknown).then(|| by_extension(name).or_else(|| table(bytes)))?;
    by_signature(bytes).or_else(by_name).map_or(error, FormatError::Foreign)
}

/// Whatever they are called.
fn by_signature(bytes: &[u8]) -> Option<&'static str> {
    let starts = |text: &[u8]| bytes.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text));
    Some(match bytes {
        [0xFF, 0xD8, 0xFF, ..] => "a JPEG picture; save the heights as a 16-bit PNG",
        [0, 0, 0, 12, b'j', b'P', ..] => "JPEG 2000; convert it to GeoTIFF",
        [b'P', b'K', 3, 4, ..] => "a zip archive; unpack it first",
        [0x1F, 0x8B, 8, ..] => "a gzip archive; unpack it first",
        [0x89, b'H', b'D', b'F', ..] | [b'C', b'D', b'F', 1 | 2 | 5, ..] => {
            "NetCDF or HDF; convert it to GeoTIFF"
        }
        _ if starts(b"EHFA_HEADER_TAG") => "an ERDAS Imagine file; convert it to GeoTIFF",
        _ if starts(b"UHL1") => "a DTED cell; convert it to GeoTIFF",
        _ if starts(b"LASF") => "a LAS or LAZ point cloud; grid its ground points as a GeoTIFF",
        _ if starts(b"SQLite format 3") => "a GeoPackage or MBTiles database; convert it to GeoTIFF",
        _ if starts(b"DSAA") || starts(b"DSBB") || starts(b"DSRB") => "a Surfer grid; convert it to GeoTIFF",
        _ if starts(b"glTF") => "a 3D model, not a grid of heights",
        _ if starts(b"<!doctype html") || starts(b"<html") => "a web page; download the file itself",
        _ if starts(b"version https://git-lfs") => "a Git LFS pointer; fetch the file itself",
        _ => return None,
    })
}

fn by_extension(name: &str) -> Option<&'static str> {
    Some(match extension(name).as_str() {
        "bil" | "bip" | "bsq" | "flt" | "hdr" => "an ESRI BIL or FLT grid; convert it to GeoTIFF",
        "adf" => "an ArcInfo binary grid; convert it to GeoTIFF",
        "dem" => "a USGS DEM; convert it to GeoTIFF",
        "vrt" => "a GDAL virtual raster; convert it to GeoTIFF",
        "xyz" => XYZ,
        "gpx" | "kml" => "a GPX or KML track, not a grid of heights",
        "prj" | "tfw" | "tifw" | "pgw" | "pngw" | "wld" => {
            "a .prj or a world file; open the elevation file that it belongs to"
        }
        _ => return None,
    })
}

const XYZ: &str = "an XYZ list of points; convert it to GeoTIFF";

/// Rows of three numbers, under a header or not.
fn table(bytes: &[u8]) -> Option<&'static str> {
    let start = text::decode(&bytes[..bytes.len().min(1024)]);
    let is_point = |line: &str| {
        let words = Vec::from_iter(line.split(text::is_gap_or_comma).filter(|word| !word.is_empty()));
        words.len() == 3 && words.iter().all(|word| word.parse::<f64>().is_ok())
    };
    (text::lines(&start).take(4).filter(|(_, line)| is_point(line)).count() >= 3).then_some(XYZ)
}
