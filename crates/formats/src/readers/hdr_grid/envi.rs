//! ENVI's headers.

use super::entries::Entries;
use super::storage::{Interleave, Storage};
use crate::ByteOrder;
use crate::elevation::geokeys::{LINEAR_UNIT, MODEL_PROJECTED, MODEL_TYPE, PROJECTED_SYSTEM};
use crate::elevation::georeference::Georeference;
use crate::readers::description::{Description, WGS84_KEYS};
use crate::readers::sample_type::SampleType::{self, F32, F64, I16, I32, I64, U8, U16, U32, U64};
use crate::readers::sidecars::prj;

pub(super) fn read(
    entries: &Entries,
    extension: &str,
    description: &mut Description,
) -> Result<Storage, String> {
    let types: &[SampleType] = match entries.count("data type")?.ok_or("it has no data type line")? {
        1 => &[U8],
        2 => &[I16],
        3 => &[I32],
        4 => &[F32],
        5 => &[F64],
        12 => &[U16],
        13 => &[U32],
        14 => &[I64],
        15 => &[U64],
        other => return Err(format!("its data type, {other}, is not one of real numbers")),
    };
    description.void = entries.number(&["data ignore value"])?;
    description.scale = entries.number(&["data gain values"])?;
    description.offset = entries.number(&["data offset values"])?;
    if entries.text("map info").is_some() {
        let map_info = entries.word("map info");
        let fields = Vec::from_iter(map_info.split(',').map(str::trim));
        let transform = transform(&fields).ok_or("its map info gives no position and cell size")?;
        description.place = Some(Georeference::new(transform));
        description.implied_keys = keys(&fields);
        if let Some(wkt) = entries.text("coordinate system string").filter(|wkt| !wkt.is_empty()) {
            prj::read(wkt, description)?;
        }
    }
    Ok(Storage {
        size: entries.size()?,
        bands: entries.count("bands")?.unwrap_or(1).max(1),
        interleave: Interleave::of(&entries.word("interleave"), extension)?,
        types,
        order: entries
            .count("byte order")?
            .map(|order| if order == 0 { ByteOrder::Little } else { ByteOrder::Big }),
        skipped_bytes: entries.count("header offset")?.unwrap_or(0),
        row_bytes: None,
    })
}

/// The value of a field such as `units=meters`.
fn named<'a>(fields: &[&'a str], name: &str) -> Option<&'a str> {
    fields.iter().find_map(|field| Some(field.strip_prefix(name)?.trim_start().strip_prefix('=')?.trim()))
}

/// After the projection's name come a pixel, whose first corner is (1, 1), its place on the map, and the cell size.
fn transform(fields: &[&str]) -> Option<[f64; 6]> {
    let numbers: Option<Vec<f64>> = fields.get(1..7)?.iter().map(|field| field.parse().ok()).collect();
    let [column, row, x, y, across, down] = numbers?.try_into().ok()?;
    let [west, north] = [x - (column - 1.0) * across, y + (row - 1.0) * down];
    let degrees: f64 = named(fields, "rotation").unwrap_or("0").parse().ok()?;
    // This is how GDAL marks rows that run north.
    if degrees.abs() == 180.0 {
        return Some([west, across, 0.0, north, 0.0, down]);
    }
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Some([west, cos * across, sin * across, north, sin * down, -cos * down])
}

/// What the map info alone tells of the coordinate system, as GeoTIFF keys.
fn keys(fields: &[&str]) -> Vec<(u16, u16)> {
    let unit = match named(fields, "units") {
        _ if fields[0].starts_with("geographic") => return WGS84_KEYS.into(),
        Some("feet") => 9002,
        Some("km") => 9036,
        Some("meters") => 9001,
        None if fields[0] == "utm" => 9001,
        _ => return Vec::new(),
    };
    let system = match fields {
        ["utm", _, _, _, _, _, _, zone, half, datum, ..] if unit == 9001 => {
            match (*datum, *half, zone.parse::<u16>()) {
                ("wgs-84", "north", Ok(zone @ 1..=60)) => Some(32600 + zone),
                ("wgs-84", "south", Ok(zone @ 1..=60)) => Some(32700 + zone),
                ("north america 1983", "north", Ok(zone @ 1..=23)) => Some(26900 + zone),
                ("north america 1927", "north", Ok(zone @ 1..=22)) => Some(26700 + zone),
                _ => None,
            }
        }
        _ => None,
    };
    let system = system.map(|code| [(MODEL_TYPE, MODEL_PROJECTED), (PROJECTED_SYSTEM, code)]);
    system.into_iter().flatten().chain([(LINEAR_UNIT, unit)]).collect()
}
