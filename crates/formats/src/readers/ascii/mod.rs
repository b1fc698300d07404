//! ESRI ASCII grids, including those that have been through an editor or a spreadsheet.

mod header;
mod numbers;

use super::rows::{Description, Rows, Scale};
use crate::text;
use crate::{Elevation, FormatError, HeightUnit, ReadOptions};
use header::Header;
use numbers::Commas;

const FORMAT: &str = "ASCII grid";

/// Whether the first few lines give a number of columns and of rows.
pub(super) fn has_header(bytes: &[u8]) -> bool {
    let start = text::decode(&bytes[..bytes.len().min(2048)]);
    Header::take(&mut text::lines(&start).peekable()).has_size()
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Elevation, FormatError> {
    let text = text::decode(bytes);
    let mut body = text::lines(&text).peekable();
    let header = Header::take(&mut body);
    let commas = Commas::survey(header.values(), body.clone())?;
    let size @ [width, height] = header.size(commas)?;
    let mut rows = Rows::new(size, header.void_value(commas)?, options)?;
    let place = header.place(height, commas)?;

    let miscount = |amount: String, reason: &str| {
        let cause =
            format!("it holds {amount} values where its header promises {width} x {height}: {reason}");
        FormatError::damaged(FORMAT, cause)
    };
    let (mut row, mut count) = (Vec::with_capacity(width as usize), 0);
    for (number, line) in body {
        for word in commas.split(line) {
            row.push(commas.parse(word, number)? as f32);
            count += 1;
            if count > width * height {
                return Err(miscount("more".into(), &format!("the extra ones start on line {number}")));
            }
            if row.len() as u64 == width {
                rows.push(&mut row);
                row.clear();
            }
        }
    }
    if count < width * height {
        return Err(miscount(count.to_string(), "it is truncated, or some cells are blank"));
    }
    let scale = Scale::Stated(HeightUnit::Metres(1.0));
    rows.finish(Description { scale, place: place.map(|place| (place, None)), warnings: header.warnings() })
}
