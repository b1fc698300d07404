//! ESRI ASCII grids, including those that have been through an editor or a spreadsheet.

pub(super) mod header;

use super::description::{Description, Values};
use super::rows::{Request, Rows};
use crate::FormatError;
use crate::numbers::Notation;
use crate::text::{self, is_gap};
use header::{FORMAT, Header, value};

pub(super) fn read<'a>(bytes: &[u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    let text = text::decode(bytes);
    let mut body = text::lines(&text).peekable();
    let header = Header::take(&mut body);
    // Commas belong to the numbers if something else is already separating them.
    let has_commas_in_heights = body.clone().filter(|(_, line)| line.contains(',')).any(|(_, line)| {
        words(line, is_gap).nth(1).is_some() && words(line, is_gap).any(|word| word.contains(','))
    });
    let separates = |letter| is_gap(letter) || (letter == ',' && !has_commas_in_heights);
    let has_semicolons = body.peek().is_some_and(|(_, line)| line.contains(';'));
    let heights = body.clone().take_while(|_| has_commas_in_heights || has_semicolons);
    let heights = heights.flat_map(|(_, line)| words(line, is_gap));
    // A program may have written the header with points, whatever a spreadsheet did to the heights.
    let notation = Notation::new(has_semicolons)
        .observing(header.values().filter(|value| value.contains(',')).chain(heights));
    let size @ [width, height] = header.size(notation)?;
    let description = Description {
        void: header.void_value(notation)?,
        place: header.place(height, notation)?,
        warnings: header.warnings(),
        ..Description::of(Values::Heights)
    };
    let mut rows = Rows::new(size, description, request)?;

    let miscount = |amount: String, reason: &str| {
        let cause =
            format!("it holds {amount} values where its header promises {width} x {height}: {reason}");
        FormatError::damaged(FORMAT, cause)
    };
    let mut row = Vec::with_capacity(width as usize);
    let mut count = 0;
    for (number, line) in body {
        for word in words(line, separates) {
            row.push(value((number, word), notation)? as f32);
            count += 1;
            if count > width * height {
                return Err(miscount("more".into(), &format!("the extra ones start on line {number}")));
            }
            if row.len() as u64 == width {
                rows.push(&mut row)?;
                row.clear();
            }
        }
    }
    if count < width * height {
        return Err(miscount(count.to_string(), "it is truncated, or some cells are blank"));
    }
    Ok(rows)
}

fn words(line: &str, separates: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    line.split(separates).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty())
}
