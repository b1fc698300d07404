//! ESRI's headers, of BIL, BIP, BSQ and FLT files.

use super::entries::Entries;
use super::storage::{Interleave, Storage};
use crate::ByteOrder;
use crate::elevation::georeference::Georeference;
use crate::readers::description::Description;
use crate::readers::sample_type::SampleType::{self, F32, F64, I8, I16, I32, U8, U16, U32};
use crate::text::quoted;

/// `extension` and `length` are those of the file of samples.
pub(super) fn read(
    entries: &Entries,
    extension: &str,
    length: u64,
    description: &mut Description,
) -> Result<Storage, String> {
    let size @ [width, height] = entries.size()?;
    let bands = entries.count("nbands")?.unwrap_or(1).max(1);
    let skipped_bytes = entries.count("skipbytes")?.unwrap_or(0);
    description.void = entries.number(&["nodata", "nodata_value"])?;
    description.place = place(entries, height)?;

    let is_flt = extension == "flt";
    let by_length = 8 * (length.saturating_sub(skipped_bytes) / (width * height).max(1) / bands).max(1);
    let bits = entries.count("nbits")?.unwrap_or(if is_flt { 32 } else { by_length });
    let kind = entries.word("pixeltype").chars().next().or((is_flt && bits == 32).then_some('f'));
    let types: &[SampleType] = match (kind, bits) {
        (Some('s'), 8) => &[I8],
        (Some('u') | None, 8) => &[U8],
        (Some('u'), 16) => &[U16],
        (None, 16) if description.void.is_some_and(|void| void > i16::MAX.into()) => &[U16],
        // ESRI's default is unsigned, but GTOPO30 and SRTM go below the sea without saying so.
        (Some('s') | None, 16) => &[I16],
        (Some('s'), 32) => &[I32],
        (Some('u'), 32) => &[U32],
        (Some('f'), 32) => &[F32],
        (None, 32) => &[I32, F32],
        (Some('f') | None, 64) => &[F64],
        _ => return Err(format!("samples of {bits} bits and of its pixeltype are not read")),
    };
    let order = match entries.word("byteorder").as_str() {
        "i" | "intel" | "lsbfirst" | "l" => Some(ByteOrder::Little),
        "m" | "motorola" | "msbfirst" => Some(ByteOrder::Big),
        "" => None,
        other => return Err(format!("its byteorder, {}, is not I, M, LSBFIRST or MSBFIRST", quoted(other))),
    };
    let interleave = Interleave::of(&entries.word("layout"), extension)?;
    let band_row = entries.count("bandrowbytes")?;
    let row_bytes = match interleave {
        Interleave::Line => entries.count("totalrowbytes")?.or(band_row.map(|bytes| bytes * bands)),
        Interleave::Pixel => entries.count("totalrowbytes")?,
        Interleave::Band => band_row,
    };
    Ok(Storage { size, bands, interleave, types, order, skipped_bytes, row_bytes })
}

fn place(entries: &Entries, height: u64) -> Result<Option<Georeference>, String> {
    let steps = (entries.number(&["xdim", "cellsize"])?, entries.number(&["ydim", "cellsize"])?);
    let (Some(across), Some(down)) = steps else { return Ok(None) };
    if across <= 0.0 || down <= 0.0 {
        return Err("its cell size is not above zero".into());
    }
    let edge = |corner, centres: &[&str], step: f64| -> Result<f64, String> {
        let from_centre = entries.number(centres)?.map(|centre| centre - step / 2.0);
        Ok(entries.number(&[corner])?.or(from_centre).unwrap_or(0.0))
    };
    let west = edge("xllcorner", &["ulxmap", "xllcenter"], across)?;
    let north = match entries.number(&["ulymap"])? {
        Some(centre) => centre + down / 2.0,
        None => edge("yllcorner", &["yllcenter"], down)? + height as f64 * down,
    };
    Ok(Some(Georeference::new([west, across, 0.0, north, 0.0, -down])))
}
