//! Points from CSV, as programs and spreadsheets write it.

use super::LayoutPoint;
use crate::FormatError;
use crate::text::{lines, quoted};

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
    let columns: [Option<usize>; 6] = std::array::from_fn(|axis| match has_header {
        true => names.iter().position(|name| name == COLUMNS[axis]),
        false => Some(axis).filter(|_| axis < 3 || names.len() >= 6),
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
    lines.skip(usize::from(has_header)).map(point).collect()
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
