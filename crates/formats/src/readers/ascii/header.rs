//! The `ncols 240` lines at the top of an ASCII grid, and the words that count as numbers.

use std::iter::Peekable;

use crate::FormatError;
use crate::elevation::georeference::Georeference;
use crate::numbers::Notation;
use crate::text::{self, Line, is_gap_or_comma, quoted};

pub(super) const FORMAT: &str = "ASCII grid";
const VOID_WORDS: [&str; 5] = ["NA", "N/A", "#N/A", "null", "*"];

/// Keys are compared in lower case, without underscores.
const KEYS: [&str; 13] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "xllcentre",
    "yllcentre",
    "cellsize",
    "dx",
    "dy",
    "nodatavalue",
    "nodata",
];

#[derive(Default)]
pub(super) struct Header<'a> {
    /// Each key with the line and text of its value.
    entries: Vec<(&'static str, Line<'a>)>,
    /// The first line among the keys that meant nothing. A title above them needs no remark.
    ignored: Option<Line<'a>>,
}

impl<'a> Header<'a> {
    /// Consumes the lines before the first height.
    pub(super) fn take(lines: &mut Peekable<impl Iterator<Item = Line<'a>>>) -> Self {
        let is_padding = |letter| is_gap_or_comma(letter) || letter == '=' || letter == ':';
        let mut header = Self::default();
        while let Some(&(number, line)) = lines.peek() {
            let trimmed = line.trim_matches(is_padding);
            let (word, value) = trimmed.split_once(is_padding).unwrap_or((trimmed, ""));
            if is_height(word) && !header.entries.is_empty() {
                break;
            }
            let spelling = word.to_ascii_lowercase().replace('_', "");
            let value = value.trim_matches(is_padding);
            match KEYS.into_iter().find(|&key| key == spelling) {
                Some(key) => header.entries.push((key, (number, value))),
                None if header.entries.is_empty() => {}
                None => header.ignored = header.ignored.or(Some((number, line))),
            }
            lines.next();
        }
        header
    }

    pub(super) fn has_size(&self) -> bool {
        self.has("ncols") && self.has("nrows")
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &'a str> {
        self.entries.iter().map(|&(_, (_, value))| value)
    }

    pub(super) fn size(&self, notation: Notation) -> Result<[u64; 2], FormatError> {
        let side = |key| match self.number(&[key], notation)? {
            Some(side) if side >= 0.0 && side.fract() == 0.0 => Ok(side as u64),
            Some(side) => Err(FormatError::damaged(FORMAT, format!("{key} is {side}, which is not a count"))),
            None => Err(FormatError::damaged(FORMAT, format!("its header has no {key} line"))),
        };
        Ok([side("ncols")?, side("nrows")?])
    }

    pub(super) fn void_value(&self, notation: Notation) -> Result<Option<f64>, FormatError> {
        self.number(&["nodatavalue", "nodata"], notation)
    }

    pub(super) fn place(&self, height: u64, notation: Notation) -> Result<Option<Georeference>, FormatError> {
        let steps =
            (self.number(&["dx", "cellsize"], notation)?, self.number(&["dy", "cellsize"], notation)?);
        let (Some(across), Some(down)) = steps else { return Ok(None) };
        if across <= 0.0 || down <= 0.0 {
            return Err(FormatError::damaged(FORMAT, "its cell size is not above zero"));
        }
        let edge = |corner, centre: [&str; 2], step: f64| -> Result<f64, FormatError> {
            let from_centre = self.number(&centre, notation)?.map(|centre| centre - step / 2.0);
            Ok(self.number(&[corner], notation)?.or(from_centre).unwrap_or(0.0))
        };
        let west = edge("xllcorner", ["xllcenter", "xllcentre"], across)?;
        let south = edge("yllcorner", ["yllcenter", "yllcentre"], down)?;
        let transform = [west, across, 0.0, south + height as f64 * down, 0.0, -down];
        Ok(Some(Georeference::new(transform)))
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let remark = |(number, line)| format!("Line {number} of the header, {}, was ignored.", quoted(line));
        Vec::from_iter(self.ignored.map(remark))
    }

    fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|entry| entry.0 == key)
    }

    /// The value of the first of these keys that the header has.
    fn number(&self, keys: &[&str], notation: Notation) -> Result<Option<f64>, FormatError> {
        let key = keys.iter().find(|key| self.has(key));
        let mut entries = self.entries.iter().filter(|entry| Some(&entry.0) == key);
        let Some(&(key, (line, text))) = entries.next() else { return Ok(None) };
        match entries.find(|(_, (_, other))| *other != text) {
            Some((_, (again, _))) => {
                Err(FormatError::Ambiguous(format!("lines {line} and {again} disagree about {key}")))
            }
            None => value((line, text), notation).map(Some),
        }
    }
}

/// Whether the first few lines give a number of columns and of rows.
pub(in crate::readers) fn has_header(bytes: &[u8]) -> bool {
    let start = text::decode(&bytes[..bytes.len().min(2048)]);
    Header::take(&mut text::lines(&start).peekable()).has_size()
}

/// A number, or NaN for a word that means a void.
pub(super) fn value((line, word): Line, notation: Notation) -> Result<f64, FormatError> {
    let number = notation.parse((line, word))?.or_else(|| is_void_word(word).then_some(f64::NAN));
    number.ok_or_else(|| {
        FormatError::damaged(FORMAT, format!("{} on line {line} is not a number", quoted(word)))
    })
}

/// Whether a line that starts with this word is one of heights.
fn is_height(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_ascii_digit() || "+-\u{2212}\u{2013}.".contains(letter))
        && word.contains(|letter: char| letter.is_ascii_digit())
        || word.parse::<f64>().is_ok()
        || is_void_word(word)
}

fn is_void_word(word: &str) -> bool {
    VOID_WORDS.iter().any(|void| void.eq_ignore_ascii_case(word))
}
