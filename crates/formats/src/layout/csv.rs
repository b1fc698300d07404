//! Points from CSV, as programs and spreadsheets write it.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::point::LayoutPoint;
use crate::FormatError;
use crate::numbers::Notation;
use crate::text::{is_gap_or_comma, quoted};

const COLUMNS: [&str; 6] = ["x", "y", "z", "nx", "ny", "nz"];
/// The likeliest first, where several fit.
const DELIMITERS: [u8; 5] = *b";\t|, ";
/// How many rows may stand above the header.
const MOST_TITLES: usize = 20;
/// What spreadsheets call a row that sums up the others.
const SUMMARIES: [&str; 7] = ["total", "totals", "grand total", "subtotal", "sum", "average", "mean"];
/// What a row of units may hold.
const METRES: [&str; 6] = ["-", "m", "(m)", "[m]", "metres", "meters"];

pub(super) fn read(text: &str) -> Result<Vec<LayoutPoint>, FormatError> {
    let table = Table::find(text).ok_or(FormatError::Empty)?;
    let mut is_filled = vec![false; table.first.len()];
    table.each_row(|_, fields| {
        is_filled.iter_mut().zip(fields).for_each(|(is_filled, field)| *is_filled |= !field.is_empty());
        Ok(())
    })?;
    let columns = table.columns(&is_filled)?;
    let mut notation = Notation::new(table.delimiter == b';');
    table.each_row(|_, fields| {
        columns.iter().filter_map(|&column| fields.get(column)).for_each(|field| notation.observe(field));
        Ok(())
    })?;

    let mut points = Vec::new();
    table.each_row(|line, fields| {
        let fault = |cause: String| FormatError::damaged("layout", cause);
        let is_number =
            |field: &&str| field.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        if table.delimiter == b',' && fields.iter().skip(table.first.len()).any(is_number) {
            return Err(fault(format!(
                "line {line} has more values than there are columns; a number with a comma in it needs quotes"
            )));
        }
        let field = |column: usize| fields.get(column).copied().unwrap_or_default();
        if points.is_empty() && columns[..3].iter().all(|&column| METRES.contains(&field(column))) {
            return Ok(());
        }
        let mut point = [0.0; 6];
        for ((value, field), name) in point.iter_mut().zip(columns.iter().copied().map(field)).zip(COLUMNS) {
            if field.is_empty() {
                return Err(fault(format!("line {line} has no {name}")));
            }
            let number = notation.parse((line, field))?;
            *value =
                number.ok_or_else(|| fault(format!("{} on line {line} is not a number", quoted(field))))?;
        }
        points.push(point);
        Ok(())
    })?;
    Ok(points)
}

/// How a text is split into fields, and where its points begin.
struct Table<'a> {
    text: &'a str,
    delimiter: u8,
    /// The header in lower case, or else the first point.
    first: Vec<String>,
    has_header: bool,
    /// Rows above the first point.
    skipped: usize,
}

impl<'a> Table<'a> {
    /// The earliest header under any delimiter, or failing that the first row, split as far as it goes.
    fn find(text: &'a str) -> Option<Self> {
        let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
            let rows = reader(text, delimiter).into_records().map_while(Result::ok).enumerate();
            let rows = rows.filter(|(_, record)| !is_blank(record)).take(MOST_TITLES);
            rows.filter_map(move |(index, record)| {
                let first = Vec::from_iter(fields(&record, delimiter).map(str::to_lowercase));
                // Further down, a `#` is a spreadsheet's error and not a remark.
                let is_remark = first.first()?.starts_with('#') || first[0].starts_with("sep=");
                let has_header = first.iter().any(|name| name == "x");
                let skipped = index + usize::from(has_header);
                (!is_remark).then_some(Self { text, delimiter, first, has_header, skipped })
            })
        });
        candidates.min_by_key(|table| {
            let axes =
                COLUMNS[..3].iter().filter(|&axis| table.first.iter().any(|name| name == axis)).count();
            (
                !table.has_header,
                if table.has_header { 3 - axes } else { 0 },
                table.skipped,
                table.first.len() < 3,
            )
        })
    }

    /// Visits each row of points with its line's number.
    fn each_row(
        &self,
        mut visit: impl FnMut(usize, &[&str]) -> Result<(), FormatError>,
    ) -> Result<(), FormatError> {
        let mut reader = reader(self.text, self.delimiter);
        let mut record = StringRecord::new();
        for index in 0.. {
            if !reader.read_record(&mut record).map_err(|error| FormatError::damaged("layout", error))? {
                break;
            }
            if index >= self.skipped && !is_blank(&record) {
                // The reader has passed the record's own line ending, unless the text ends without one.
                let end = reader.position();
                let is_ended = self.text.as_bytes()[..end.byte() as usize].ends_with(b"\n");
                let line = (end.line() as usize - usize::from(is_ended)).max(index + 1);
                let fields = Vec::from_iter(fields(&record, self.delimiter));
                if !is_summary(&fields) {
                    visit(line, &fields)?;
                }
            }
        }
        Ok(())
    }

    /// The columns of the position, and of the normal if there is one.
    fn columns(&self, is_filled: &[bool]) -> Result<Vec<usize>, FormatError> {
        let filled = Vec::from_iter((0..is_filled.len()).filter(|&column| is_filled[column]));
        let columns: [Option<usize>; 6] = std::array::from_fn(|axis| match (self.has_header, filled.len()) {
            (true, _) => (self.first.iter().position(|name| name == COLUMNS[axis]))
                .filter(|&column| axis < 3 || is_filled[column]),
            // With any other number, a blank column may be a coordinate that was lost.
            (false, 3 | 6) => filled.get(axis).copied(),
            (false, _) => Some(axis).filter(|_| axis < 3 || self.first.len() >= 6),
        });
        let needed = if columns[3..].iter().any(Option::is_some) { 6 } else { 3 };
        let missing = |name| FormatError::damaged("layout", format!("it has no column {name}"));
        columns[..needed]
            .iter()
            .zip(COLUMNS)
            .map(|(column, name)| column.ok_or_else(|| missing(name)))
            .collect()
    }
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// A table that was copied from a chat may still have its code fence.
fn is_blank(record: &StringRecord) -> bool {
    record.as_slice().starts_with("```") || record.as_slice().chars().all(is_gap_or_comma)
}

fn is_summary(fields: &[&str]) -> bool {
    let label = fields.iter().find(|field| !field.is_empty()).map_or("", |field| field.trim_end_matches(':'));
    SUMMARIES.iter().any(|summary| summary.eq_ignore_ascii_case(label))
}

/// A run of spaces is one delimiter.
fn fields(record: &StringRecord, delimiter: u8) -> impl Iterator<Item = &str> {
    let is_padding = |letter: char| letter <= ' ' || letter.is_whitespace() || letter == '"';
    let fields = record.iter().map(move |field| field.trim_matches(is_padding));
    fields.filter(move |field| delimiter != b' ' || !field.is_empty())
}
