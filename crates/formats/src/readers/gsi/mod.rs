//! The text tiles of the Geospatial Information Authority of Japan: 256 lines of 256 heights.

pub(super) mod tile;

use super::description::{Description, Values};
use super::rows::{Request, Rows};
use crate::{FormatError, text};
use tile::SIDE;

const FORMAT: &str = "GSI tile";

pub(super) fn read<'a>(path: &str, bytes: &[u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    let description = Description { place: tile::place(path), ..Description::of(Values::Metres) };
    let mut rows = Rows::new([SIDE as u64; 2], description, request)?;
    let text = text::decode(bytes);
    let count = text::lines(&text).count();
    if count != SIDE {
        return Err(FormatError::damaged(
            FORMAT,
            format!("it has {count} lines, and a whole tile has {SIDE}"),
        ));
    }
    for (number, line) in text::lines(&text) {
        let heights: Option<Vec<f32>> = line.split(',').map(tile::height).collect();
        let fault = || FormatError::damaged(FORMAT, format!("line {number} is not {SIDE} heights"));
        rows.push(&mut heights.filter(|heights| heights.len() == SIDE).ok_or_else(fault)?)?;
    }
    Ok(rows)
}
