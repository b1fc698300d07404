//! Points from CSV, as programs and spreadsheets write it.

use std::collections::BTreeSet;

use super::LayoutPoint;
use crate::FormatError;
use crate::text::{Line, lines, quoted};

const COLUMNS: [&str; 6] = ["x", "y", "z", "nx", "ny", "nz"];

pub(super) fn read(text: &str) -> Result<Vec<LayoutPoint>, FormatError> {
    // Further down, a `#` is a spreadsheet's error and not a remark.
    let is_remark = |line: &str| line.starts_with('#') || line.starts_with("sep=");
    let is_header = |line: &str| {
        !is_remark(line) && fields(line, separator_of(line)).any(|name| name.eq_ignore_ascii_case("x"))
    };
    let titles = lines(text).take(20).position(|(_, line)| is_header(line)).unwrap_or(0);
    let mut lines = lines(text).skip(titles).skip_while(|(_, line)| is_remark(line)).peekable();
    let &(_, first) = lines.peek().ok_or(FormatError::Empty)?;
    let separator = separator_of(first);
    let names = Vec::from_iter(fields(first, separator).map(str::to_lowercase));
    let has_header = names.iter().any(|name| name == "x");
    let rows = lines.skip(usize::from(has_header));
    let filled = filled_columns(rows.clone(), separator, names.len());
    let columns: [Option<usize>; 6] = std::array::from_fn(|axis| match (has_header, filled.len()) {
        (true, _) => (names.iter().position(|name| name == COLUMNS[axis]))
            .filter(|column| axis < 3 || filled.contains(column)),
        // With any other number, a blank column may be a coordinate that was lost.
        (false, 3 | 6) => filled.get(axis).copied(),
        (false, _) => Some(axis).filter(|_| axis < 3 || names.len() >= 6),
    });
    let needed = if columns[3..].iter().any(Option::is_some) { 6 } else { 3 };
    if let Some(missing) = columns[..needed].iter().position(Option::is_none) {
        return Err(FormatError::damaged("layout", format!("it has no column {}", COLUMNS[missing])));
    }
    let point = |(number, line): (usize, &str)| {
        let fields = Vec::from_iter(fields(line, separator));
        let mut point = [0.0; 6];
        for (value, column) in point.iter_mut().zip(columns.into_iter().flatten()) {
            let field = fields.get(column).copied().unwrap_or_default();
            // A comma within a field can only be a decimal one.
            let parsed = field.replace(',', ".").parse();
            *value = parsed.map_err(|_| {
                FormatError::damaged("layout", format!("{} on line {number} is not a number", quoted(field)))
            })?;
        }
        Ok(point)
    };
    rows.map(point).collect()
}

/// Those of the first `count` columns that hold something in any row.
fn filled_columns<'a>(rows: impl Iterator<Item = Line<'a>>, separator: char, count: usize) -> Vec<usize> {
    let mut filled = BTreeSet::new();
    for (_, line) in rows {
        let fields = (0..count).zip(fields(line, separator));
        filled.extend(fields.filter(|(_, field)| !field.is_empty()).map(|(column, _)| column));
        if filled.len() == count {
            break;
        }
    }
    Vec::from_iter(filled)
}

fn separator_of(line: &str) -> char {
    [';', '\t', '|', ','].into_iter().find(|&each| line.contains(each)).unwrap_or(' ')
}

fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let fields = line.split(move |letter| {
        is_quoted ^= letter == '"';
        letter == separator && !is_quoted
    });
    fields
        .map(|field| field.trim_matches(|letter| letter <= ' ' || letter == '"'))
        .filter(move |field| separator != ' ' || !field.is_empty())
}
