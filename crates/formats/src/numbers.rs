//! Numbers as people and spreadsheets write them. What a comma means is worked out from the whole file, never guessed.

use std::borrow::Cow;
use std::str::FromStr;

use burysu_scene::is_grouped;

use crate::FormatError;
use crate::text::{Line, quoted};

/// They set thousands apart in any notation.
const GROUPING_MARKS: [char; 6] = [' ', '\u{A0}', '\u{2009}', '\u{202F}', '\'', '\u{2019}'];

/// What a file's numbers have shown about its marks. Spreadsheets leave text cells alone, so a file may show several.
#[derive(Clone, Copy, Default)]
pub(crate) struct Notation {
    has_decimal_commas: bool,
    has_decimal_points: bool,
    has_grouping_points: bool,
    /// Spreadsheets put semicolons between values where the comma is the decimal mark.
    has_semicolons: bool,
}

impl Notation {
    /// For values that are set apart by semicolons, or by something else.
    pub fn new(has_semicolons: bool) -> Self {
        Self { has_semicolons, ..Self::default() }
    }

    pub fn observing<'a>(mut self, words: impl Iterator<Item = &'a str>) -> Self {
        words.for_each(|word| self.observe(word));
        self
    }

    pub fn observe(&mut self, word: &str) {
        let word = plain(word);
        match evident_decimal_mark(&word) {
            Some(',') => {
                self.has_decimal_commas = true;
                self.has_grouping_points |= word.contains('.');
            }
            Some(_) => self.has_decimal_points = true,
            None => {}
        }
    }

    /// `None` if the word is no number, and an error if it could be either of two.
    pub fn parse<T: FromStr>(self, (line, word): Line) -> Result<Option<T>, FormatError> {
        let Self { has_decimal_commas, has_decimal_points, has_grouping_points, has_semicolons } = self;
        let trusts_points = !has_decimal_commas && (has_decimal_points || !has_semicolons);
        if trusts_points && let Ok(number) = word.parse() {
            return Ok(Some(number));
        }
        let plain = plain(word);
        let decimal = match (evident_decimal_mark(&plain), plain.contains(',')) {
            (Some(mark), _) => mark,
            (None, true) if has_decimal_commas && !has_decimal_points => ',',
            (None, true) if has_decimal_points && !has_decimal_commas => '.',
            (None, true) => return Err(ambiguous(word, line, ',')),
            (None, false) if trusts_points || !plain.contains('.') => '.',
            (None, false) if has_grouping_points && !has_decimal_points => ',',
            (None, false) => return Err(ambiguous(word, line, '.')),
        };
        let (whole, fraction) = plain.split_at(plain.find(decimal).unwrap_or(plain.len()));
        let is_grouping = |letter| GROUPING_MARKS.contains(&letter) || matches!(letter, ',' | '.');
        let is_sound = !whole.contains(is_grouping) || is_grouped(whole, is_grouping);
        let plain = whole.replace(is_grouping, "") + &fraction.replacen(decimal, ".", 1);
        Ok(plain.parse().ok().filter(|_| is_sound))
    }
}

/// With ASCII for full-width digits and typeset minus signs, and `-5` for an accountant's `(5)` or `5-`.
fn plain(word: &str) -> Cow<'_, str> {
    if word.is_ascii() && !word.ends_with([')', '-']) {
        return word.into();
    }
    let word = String::from_iter(word.chars().map(|letter| match letter {
        '\u{2212}' | '\u{2013}' => '-',
        '\u{FF01}'..='\u{FF5E}' => char::from((u32::from(letter) - 0xFEE0) as u8),
        _ => letter,
    }));
    let negated =
        word.strip_prefix('(').and_then(|inside| inside.strip_suffix(')')).or(word.strip_suffix('-'));
    negated.map(|size| format!("-{size}")).unwrap_or(word).into()
}

/// The decimal mark of the notation that a word must be in. `None` if it has no mark, or is like `1,234`.
fn evident_decimal_mark(word: &str) -> Option<char> {
    let last = word.rfind([',', '.'])?;
    let (mark, other) = if word[last..].starts_with(',') { (',', '.') } else { ('.', ',') };
    match word[..last].contains(mark) {
        true => Some(other),
        false => (!is_grouped(word, |letter| letter == mark)).then_some(mark),
    }
}

fn ambiguous(word: &str, line: usize, mark: char) -> FormatError {
    FormatError::Ambiguous(format!(
        "{} on line {line} is ambiguous: '{mark}' could mark decimals or thousands; save the file with decimal points and no thousands separators",
        quoted(word),
    ))
}
