//! XYZ files: a point on each line, in any order.

pub(super) mod table;

use super::description::{Description, Values, WGS84_KEYS};
use super::points::{self, Pick};
use super::rows::{Request, Rows};
use crate::FormatError;
use crate::numbers::Notation;
use crate::text::{self, Line, quoted};
use table::{Table, fields, is_numeric, is_remark};

const FORMAT: &str = "XYZ file";
const VOID_WORDS: [&str; 8] = ["", "NA", "N/A", "#N/A", "null", "none", "*", "-"];

pub(super) fn read<'a>(bytes: &[u8], request: &Request<'a, '_>) -> Result<Rows<'a>, FormatError> {
    let text = text::decode(bytes);
    let table = Table::of(&text)
        .ok_or_else(|| FormatError::damaged(FORMAT, "no line near its top has three numbers"))?;
    let points = parse(&text, &table)?;
    let mut description = Description { unit_m: table.height_unit_m(), ..Description::of(Values::Heights) };
    if table.is_in_degrees() {
        description.implied_keys = WGS84_KEYS.into();
    }
    if table.is_of_depths() && 2 * points.iter().filter(|point| point[2] > 0.0).count() > points.len() {
        description.unit_m = Some(-description.unit_m.unwrap_or(1.0));
        description.warnings.push("The values are depths, and were taken to lie below 0.".into());
    }
    let columns = table.filled_columns().count();
    if columns > 3 && !table.is_named() {
        // Surveyors number their points, and put north or east first as they please.
        let has_four_numbers =
            fields(table.first.1, table.separator).filter(|field| is_numeric(field)).count() > 3;
        if has_four_numbers && points.is_sorted_by(|one, next| one[0] < next[0] && next[0].fract() == 0.0) {
            return Err(FormatError::Ambiguous(
                "its first column seems to number the points; name the columns on a first line, such as id,y,x,z".into(),
            ));
        }
        description.warnings.push(format!(
            "The file has {columns} columns; the first three numbers were taken as x, y and height."
        ));
    }
    points::grid(points.iter().copied(), Pick::Mean, description, request)
}

fn parse(text: &str, table: &Table) -> Result<Vec<[f64; 3]>, FormatError> {
    // Files that were joined repeat their header.
    let is_header = |line: &str| table.header == Some(line.trim_start_matches('\u{FEFF}'));
    let body = text::lines(text)
        .filter(|&(number, line)| number >= table.first.0 && !is_remark(line) && !is_header(line));
    let columns = table.columns();
    let words = |line| {
        let mut words = [None; 3];
        for (column, field) in fields(line, table.separator).enumerate() {
            if let Some(axis) = columns.iter().position(|&wanted| wanted == column) {
                words[axis] = Some(field);
            }
        }
        words
    };
    let has_semicolons = table.separator == Some(';');
    let may_have_commas =
        has_semicolons || text.contains(if table.separator == Some(',') { '"' } else { ',' });
    let observed = body.clone().take_while(|_| may_have_commas).flat_map(|(_, line)| words(line)).flatten();
    let notation = Notation::new(has_semicolons).observing(observed);

    let mut points = Vec::new();
    for (number, line) in body {
        let [Some(x), Some(y), Some(z)] = words(line) else {
            return Err(FormatError::damaged(
                FORMAT,
                format!("line {number}, {}, has too few values", quoted(line)),
            ));
        };
        let is_void = VOID_WORDS.iter().any(|void| void.eq_ignore_ascii_case(z));
        let height = if is_void { f64::NAN } else { value((number, z), notation)? };
        points
            .try_reserve(1)
            .map_err(|_| FormatError::Ungriddable("they do not fit in the free memory".into()))?;
        points.push([value((number, x), notation)?, value((number, y), notation)?, height]);
    }
    Ok(points)
}

fn value((line, word): Line, notation: Notation) -> Result<f64, FormatError> {
    let fault = || FormatError::damaged(FORMAT, format!("{} on line {line} is not a number", quoted(word)));
    notation.parse((line, word))?.ok_or_else(fault)
}
