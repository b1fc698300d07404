//! Bare samples that a `.hdr` file describes: ESRI's BIL, BIP, BSQ and FLT, and ENVI's rasters.

pub(super) mod entries;
mod envi;
mod esri;
mod storage;

use super::description::{Description, Values};
use super::raw::likeliest;
use super::rows::{Request, Rows};
use crate::path::extension;
use crate::{ByteOrder, FormatError};
use entries::Entries;
use storage::{Interleave, Storage};

const FORMAT: &str = "grid";

pub(super) fn read<'a>(name: &str, bytes: &[u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    let mut description = Description::of(Values::Numbers);
    let length = bytes.len() as u64;
    let storage =
        request.sidecars.read_header(&mut description, |text, description| match Entries::parse(text) {
            entries if entries.is_envi => envi::read(&entries, &extension(name), description),
            entries => esri::read(&entries, &extension(name), length, description),
        })?;
    let Storage { size: [width, height], bands, interleave, types, skipped_bytes, .. } = storage;
    let mut rows = Rows::new(storage.size, description, request)?;

    let (side_by_side, planes) = if interleave == Interleave::Band { (1, bands) } else { (bands, 1) };
    let filled = width * side_by_side * types[0].bytes() as u64;
    // Some programs count samples here, not bytes.
    let row_bytes = storage.row_bytes.unwrap_or(0).max(filled);
    let needed = row_bytes.saturating_mul(height).saturating_mul(planes).saturating_add(skipped_bytes);
    let mismatch = format!("it has {length} bytes, and its header describes {needed}");
    if length < needed {
        return Err(FormatError::damaged(
            FORMAT,
            format!("{mismatch}: it is truncated, or the header is another file's"),
        ));
    }
    rows.warn((length > needed).then(|| format!("The header may be another file's: {mismatch}.")));
    rows.warn((bands > 1).then(|| format!("The file has {bands} bands; the first was used.")));

    let samples = &bytes[skipped_bytes as usize..];
    let stated_order = request.options.byte_order.or(storage.order);
    let (sample_type, order) = likeliest(samples, types, stated_order).ok_or(FormatError::Unknown)?;
    if stated_order.is_none() && sample_type.bytes() > 1 {
        let order = if order == ByteOrder::Little { "little" } else { "big" };
        rows.warn(Some(format!(
            "The header gives no byte order, and the samples were read as {order}-endian."
        )));
    }
    let stride = if interleave == Interleave::Pixel { bands as usize } else { 1 };
    let mut heights = vec![0.0; width as usize];
    for row in samples.chunks_exact(row_bytes as usize).take(height as usize) {
        sample_type.convert(row, order, stride, &mut heights);
        rows.push(&mut heights)?;
    }
    Ok(rows)
}
