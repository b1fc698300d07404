//! Names the files that people bring for heights and that are not read.

use crate::FormatError;
use crate::path::extension;

/// A reader's error, unless the file is known to be something else.
pub(super) fn explain(name: &str, bytes: &[u8], error: FormatError) -> FormatError {
    let by_name = || (error == FormatError::Unknown).then(|| by_extension(name))?;
    match by_signature(bytes).or_else(by_name).unwrap_or(error) {
        FormatError::Convertible { what, line } => {
            FormatError::Convertible { what, line: naming(&line, name) }
        }
        other => other,
    }
}

/// The line with the file's name in it, unless a shell would make something else of that name.
fn naming(line: &str, name: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || " ._-+,()".contains(letter);
    if name.starts_with('-') || !name.chars().all(is_plain) {
        return line.into();
    }
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let words = line.split(' ').map(|word| match word {
        "FILE" => format!("\"{name}\""),
        _ if word.starts_with("converted.") => format!("\"{stem}-{word}\""),
        _ => word.into(),
    });
    Vec::from_iter(words).join(" ")
}

/// Whatever they are called.
fn by_signature(bytes: &[u8]) -> Option<FormatError> {
    let starts = |text: &[u8]| bytes.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text));
    let gdal = |what| Some(FormatError::convertible(what));
    Some(FormatError::Foreign(match bytes {
        [0xFF, 0xD8, 0xFF, ..] => "a JPEG picture; save the heights as a 16-bit PNG",
        [b'P', b'K', 3, 4, ..] => "a zip archive; unpack it first",
        [0x1F, 0x8B, 8, ..] => "a gzip archive; unpack it first",
        [0, 0, 0, 12, b'j', b'P', ..] | [0xFF, 0x4F, 0xFF, 0x51, ..] => return gdal("JPEG 2000"),
        [0x0E, 0x03, 0x13, 0x01, ..] => return gdal("an HDF4 file"),
        _ if starts(b"EHFA_HEADER_TAG") => return gdal("an ERDAS Imagine file"),
        _ if starts(b"SQLite format 3") => return gdal("a GeoPackage or MBTiles database"),
        _ if starts(b"DSAA") || starts(b"DSBB") || starts(b"DSRB") => return gdal("a Surfer grid"),
        _ if starts(b"PDS_VERSION_ID") => return gdal("a Planetary Data System file"),
        _ if starts(b"binterr") => return gdal("a Binary Terrain file"),
        _ if starts(b"TERRAGEN") => return gdal("a Terragen terrain"),
        _ if starts(b"ASTM-E57") => {
            let line = "pdal translate FILE converted.laz".into();
            return Some(FormatError::Convertible { what: "an E57 point cloud".into(), line });
        }
        _ if starts(b"#?RADIANCE") || starts(b"#?RGBE") => "a Radiance picture; save the heights as an EXR",
        _ if starts(b"glTF") => "a 3D model, not a grid of heights",
        _ if starts(b"<!doctype html") || starts(b"<html") => "a web page; download the file itself",
        _ if starts(b"version https://git-lfs") => "a Git LFS pointer; fetch the file itself",
        _ => return None,
    }))
}

fn by_extension(name: &str) -> Option<FormatError> {
    let gdal = |what| Some(FormatError::convertible(what));
    Some(FormatError::Foreign(match extension(name).as_str() {
        "adf" => return gdal("an ArcInfo binary grid"),
        "dem" => return gdal("a USGS DEM, or a GTOPO30 tile without its .hdr"),
        "vrt" => return gdal("a GDAL virtual raster"),
        "sdat" => return gdal("a SAGA grid"),
        "rst" => return gdal("an Idrisi raster"),
        "ers" => return gdal("an ER Mapper raster"),
        "cub" => return gdal("an ISIS cube"),
        "hdr" => "a .hdr, which only describes a grid; open the .bil, .flt or other file of the same name",
        "gpx" | "kml" => "a GPX or KML track, not a grid of heights",
        "prj" | "tfw" | "tifw" | "pgw" | "pngw" | "blw" | "wld" => {
            "a .prj or a world file; open the elevation file that it belongs to"
        }
        _ => return None,
    }))
}
