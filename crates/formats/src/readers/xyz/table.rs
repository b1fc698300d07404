//! How a list of points is laid out: what separates its values, and which columns are x, y and the height.

use crate::elevation::crs::named_unit_m;
use crate::text::{self, Line, is_gap};

/// Titles and remarks may come before the first point.
const MOST_HEADER_LINES: usize = 100;
/// The words by which a header names x, y and the height.
const NAMES: [&[&str]; 3] = [
    &["x", "lon", "long", "lng", "longitude", "e", "east", "easting", "rechtswert"],
    &["y", "lat", "latitude", "n", "north", "northing", "hochwert"],
    &["z", "h", "height", "elevation", "elev", "ele", "altitude", "alt", "level", "depth", "höhe", "hoehe"],
];

/// The values on a line. With no `separator`, any run of blanks is one.
pub(super) fn fields(line: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let separates = move |letter: char| {
        is_quoted ^= letter == '"';
        !is_quoted
            && separator.map_or_else(|| letter != '"' && is_blank(letter), |separator| letter == separator)
    };
    line.split(separates)
        .map(|field| field.trim_matches(is_blank))
        .filter(move |field| separator.is_some() || !field.is_empty())
}

fn is_blank(letter: char) -> bool {
    is_gap(letter) || letter.is_whitespace() || letter == '\u{FEFF}'
}

/// Whether it is a number in some notation.
pub(super) fn is_numeric(field: &str) -> bool {
    let is_mark = |letter: char| {
        "+-\u{2212}\u{2013}.,eE'\u{2019}()\u{FF0E}\u{FF0D}".contains(letter) || letter.is_whitespace()
    };
    field.contains(char::is_numeric) && field.chars().all(|letter| letter.is_numeric() || is_mark(letter))
}

/// A point whose first cell is a spreadsheet's error is none.
pub(super) fn is_remark(line: &str) -> bool {
    let starts = |marks: &[&str]| marks.iter().any(|mark| line.trim_start().starts_with(mark));
    starts(&["#", "//", "%"]) && !starts(&["#N/A", "#VALUE!", "#DIV/0!", "#REF!", "#NAME?", "#NUM!"])
}

pub(super) struct Table<'a> {
    pub separator: Option<char>,
    /// The first line that is a point.
    pub first: Line<'a>,
    /// The last line before that which is no remark, or which names the columns.
    pub header: Option<&'a str>,
    /// Of x, y and the height, each with its name in lower case, if the header gives all three.
    named: Option<[(usize, String); 3]>,
}

impl<'a> Table<'a> {
    /// `None` if no line near the top has three numbers.
    pub fn of(text: &'a str) -> Option<Self> {
        let top = text::lines(text).take(MOST_HEADER_LINES);
        let (first, separator) = top.clone().filter(|(_, line)| !is_remark(line)).find_map(|line| {
            // Commas come after blanks, since they may be decimal marks, unless they stand between the blanks.
            let has_list_commas =
                fields(line.1, None).any(|field| field.starts_with(',') || field.ends_with(','));
            let separators =
                [Some(';'), Some('\t'), Some('|'), has_list_commas.then_some(','), None, Some(',')];
            let is_point = |&separator: &Option<char>| {
                fields(line.1, separator).filter(|field| is_numeric(field)).count() >= 3
            };
            Some((line, separators.into_iter().find(is_point)?))
        })?;
        // Points whose heights are missing may come before the first whole one.
        let is_void = |line: &str| {
            !is_remark(line)
                && fields(line, separator).count() >= 3
                && fields(line, separator).filter(|field| is_numeric(field)).count() == 2
        };
        let mut above = Vec::from_iter(top.take_while(|line| line.0 < first.0));
        let first = std::iter::from_fn(|| above.pop_if(|line| is_void(line.1))).last().unwrap_or(first);
        let named = above.iter().rev().find_map(|&(_, line)| Some((line, named_columns(line, separator)?)));
        let unnamed = above.iter().map(|&(_, line)| line).rfind(|line| !is_remark(line));
        let (header, named) = named.unzip();
        Some(Self { separator, first, header: header.or(unnamed), named })
    }

    pub fn is_named(&self) -> bool {
        self.named.is_some()
    }

    /// The columns of the first point that are not empty.
    pub fn filled_columns(&self) -> impl Iterator<Item = usize> {
        fields(self.first.1, self.separator)
            .enumerate()
            .filter(|(_, field)| !field.is_empty())
            .map(|(column, _)| column)
    }

    /// Of x, y and the height.
    pub fn columns(&self) -> [usize; 3] {
        if let Some(named) = &self.named {
            return [named[0].0, named[1].0, named[2].0];
        }
        // A label may come first.
        let mut numbers =
            fields(self.first.1, self.separator).enumerate().filter(|(_, field)| is_numeric(field));
        let x = numbers.next().map_or(0, |(column, _)| column);
        let y = numbers.next().map_or(x + 1, |(column, _)| column);
        [x, y, numbers.next().map_or(y + 1, |(column, _)| column)]
    }

    fn name_words(&self, axis: usize) -> impl Iterator<Item = &str> {
        self.named.iter().flat_map(move |named| words(&named[axis].1))
    }

    pub fn is_in_degrees(&self) -> bool {
        self.name_words(1).any(|word| word.starts_with("lat"))
    }

    pub fn is_of_depths(&self) -> bool {
        self.name_words(2).any(|word| word == "depth")
    }

    /// From a name such as `Elevation (ft)`.
    pub fn height_unit_m(&self) -> Option<f64> {
        self.name_words(2).find_map(named_unit_m)
    }
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

fn named_columns(line: &str, separator: Option<char>) -> Option<[(usize, String); 3]> {
    let line = line.trim_start_matches(['#', '/', '%']).to_lowercase();
    // A header may be written with other separators than the points.
    [separator, Some(','), None].into_iter().find_map(|separator| {
        let mut names: Vec<String> = Vec::new();
        for field in fields(&line, separator) {
            match names.last_mut() {
                Some(name) if separator.is_none() && field.starts_with(['(', '[']) => name.push_str(field),
                _ => names.push(field.into()),
            }
        }
        let [x, y, z] = NAMES.map(|known| {
            let column = |is_named: &dyn Fn(&str) -> bool| names.iter().position(|name| is_named(name));
            let exact = known.iter().find_map(|known| column(&|name| name == *known));
            let column = exact.or_else(|| column(&|name| words(name).any(|word| known.contains(&word))))?;
            Some((column, names[column].clone()))
        });
        let named @ [x, y, z] = &[x?, y?, z?];
        (x.0 != y.0 && y.0 != z.0 && x.0 != z.0).then(|| named.clone())
    })
}

/// Whether a file of any name starts as a list of points: three columns of numbers, or more under their names.
pub(in crate::readers) fn is_points(bytes: &[u8]) -> bool {
    let start = text::decode(&bytes[..bytes.len().min(4096)]);
    let Some(table) = Table::of(&start).filter(|_| !start.contains('\0')) else { return false };
    let is_point = |line: &str| {
        let filled = fields(line, table.separator).filter(|field| !field.is_empty());
        table.is_named() || Vec::from_iter(filled.map(is_numeric)) == [true; 3]
    };
    let body = text::lines(&start).filter(|line| line.0 >= table.first.0);
    body.take(4).filter(|(_, line)| is_point(line)).count() >= 3
}
