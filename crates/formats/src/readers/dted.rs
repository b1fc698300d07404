//! DTED levels 0 to 2 (MIL-PRF-89020B): a record for each meridian, west first, whose posts run north.

use std::ops::Range;

use super::description::{Description, Values};
use super::rows::{Request, Rows};
use crate::FormatError;
use crate::elevation::geokeys::{GEOGRAPHIC_SYSTEM, MODEL_GEOGRAPHIC, MODEL_TYPE};
use crate::elevation::georeference::Georeference;

const FORMAT: &str = "DTED cell";
const LABEL: usize = 80;
/// The user header label, the data set identification and the accuracy record.
const HEADERS: usize = LABEL + 648 + 2700;
const DATUM: Range<usize> = LABEL + 144..LABEL + 149;
/// What comes before a record's posts, and the checksum after them.
const RECORD_START: usize = 8;
const CHECKSUM: usize = 4;
const SENTINEL: u8 = 0xAA;
const VOID: f64 = -32767.0;

pub(super) fn read<'a>(mut bytes: &[u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    // Copies from tape keep its labels.
    while bytes.starts_with(b"VOL") || bytes.starts_with(b"HDR") {
        bytes = bytes.get(LABEL..).unwrap_or_default();
    }
    let (header, records) =
        bytes.split_at_checked(HEADERS).ok_or(FormatError::Truncated { format: FORMAT })?;
    let ([width, height], place) = grid(header)
        .ok_or_else(|| FormatError::damaged(FORMAT, "its header gives no origin, spacing or size"))?;
    let description = Description { void: Some(VOID), place: Some(place), ..Description::of(Values::Metres) };
    let mut rows = Rows::new([width as u64, height as u64], description, request)?;

    let records = Vec::from_iter(records.chunks_exact(RECORD_START + 2 * height + CHECKSUM).take(width));
    if records.len() < width {
        return Err(FormatError::Truncated { format: FORMAT });
    }
    if let Some(column) = records.iter().position(|record| record[0] != SENTINEL) {
        return Err(FormatError::damaged(FORMAT, format!("column {column} is not where its header puts it")));
    }
    let unsound = records.iter().filter(|record| !adds_up(record)).count();
    rows.warn((unsound > 0).then(|| {
        format!("The checksum is wrong in {unsound} of the {width} columns, so the file may be damaged.")
    }));
    let mut heights = vec![0.0; width];
    for at in (0..height).rev().map(|post| RECORD_START + 2 * post) {
        for (height, record) in heights.iter_mut().zip(&records) {
            *height = metres([record[at], record[at + 1]]).into();
        }
        rows.push(&mut heights)?;
    }
    Ok(rows)
}

fn grid(header: &[u8]) -> Option<([usize; 2], Georeference)> {
    let number = |at: Range<usize>| str::from_utf8(&header[at]).ok()?.trim().parse::<u16>().ok();
    // As DDDMMSSH.
    let degrees = |at: usize| {
        let [whole, minutes, seconds] =
            [number(at..at + 3)?, number(at + 3..at + 5)?, number(at + 5..at + 7)?].map(f64::from);
        let sign = if matches!(header[at + 7], b'W' | b'S') { -1.0 } else { 1.0 };
        Some(sign * (whole + minutes / 60.0 + seconds / 3600.0))
    };
    let [west, south] = [degrees(4)?, degrees(12)?];
    let [across, down] = [number(20..24)?, number(24..28)?].map(|tenths| f64::from(tenths) / 36_000.0);
    let size = [number(47..51)?, number(51..55)?];
    let transform = [west - across / 2.0, across, 0.0, south + (f64::from(size[1]) - 0.5) * down, 0.0, -down];
    let system = if &header[DATUM] == b"WGS72" { 4322 } else { 4326 };
    let keys = [(MODEL_TYPE, MODEL_GEOGRAPHIC), (GEOGRAPHIC_SYSTEM, system)];
    let place = Georeference::new(transform).with_codes(&keys);
    header.starts_with(b"UHL").then_some((size.map(usize::from), place))
}

fn adds_up(record: &[u8]) -> bool {
    let (summed, checksum) = record.split_at(record.len() - CHECKSUM);
    summed.iter().map(|&byte| u32::from(byte)).sum::<u32>().to_be_bytes() == checksum
}

/// A sign and a magnitude. Some producers wrote two's complement, which would be deeper than any sea.
fn metres(post: [u8; 2]) -> i16 {
    let stored = i16::from_be_bytes(post);
    match stored & i16::MAX {
        _ if stored >= 0 => stored,
        16_001..=32_766 => stored,
        depth => -depth,
    }
}
