//! World files: six numbers that place the centre of a picture's first pixel.

use crate::numbers::Notation;
use crate::text::{self, is_gap, quoted};

/// GDAL's affine transform.
pub(super) fn transform(text: &str) -> Result<[f64; 6], String> {
    let starts_number = |word: &str| {
        word.starts_with(|first: char| first.is_ascii_digit() || "+-\u{2212}\u{2013}.".contains(first))
    };
    // A title may stand above the numbers, and a remark beside each.
    let words = text::lines(text).filter_map(|(number, line)| {
        Some((number, line.split(is_gap).map(|word| word.trim_matches(',')).find(|word| !word.is_empty())?))
    });
    let words = Vec::from_iter(words.filter(|(_, word)| starts_number(word)));
    let notation = Notation::default().observing(words.iter().map(|&(_, word)| word));
    let number = |&(line, word): &(usize, &str)| {
        let number = notation.parse::<f64>((line, word)).map_err(|error| error.to_string())?;
        let refusal = || format!("{} on line {line} is not a number", quoted(word));
        number.filter(|number| number.is_finite()).ok_or_else(refusal)
    };
    let numbers = words.iter().map(number).collect::<Result<Vec<_>, String>>()?;
    let [x_by_column, y_by_column, x_by_row, y_by_row, x, y] = numbers[..] else {
        return Err(format!("it has {} lines of numbers, and a world file has six", numbers.len()));
    };
    if x_by_column * y_by_row == x_by_row * y_by_column {
        return Err("its cells have no size".into());
    }
    let corner = [x - (x_by_column + x_by_row) / 2.0, y - (y_by_column + y_by_row) / 2.0];
    Ok([corner[0], x_by_column, x_by_row, corner[1], y_by_column, y_by_row])
}
