//! Works out what a file's commas mean, from the whole file, and refuses to guess.

use super::FORMAT;
use crate::FormatError;
use crate::text::{Line, is_gap, is_gap_or_comma, quoted};

const VOID_WORDS: [&str; 5] = ["NA", "N/A", "#N/A", "null", "*"];

#[derive(Clone, Copy, Default)]
pub(super) struct Commas {
    separate_heights: bool,
    /// Inside a number a comma is the decimal mark; otherwise it groups thousands.
    are_decimal: bool,
}

impl Commas {
    pub(super) fn survey<'a>(
        header_values: impl Iterator<Item = Line<'a>>,
        body: impl Iterator<Item = Line<'a>> + Clone,
    ) -> Result<Self, FormatError> {
        let body = body.filter(|(_, line)| line.contains(','));
        let words = |line| Self::default().split(line);
        // Commas belong to the numbers if something else is already separating them.
        let within_numbers = body
            .clone()
            .any(|(_, line)| words(line).nth(1).is_some() && words(line).any(|word| word.contains(',')));
        let heights =
            body.filter(|_| within_numbers).flat_map(|(at, line)| words(line).map(move |word| (at, word)));

        let mut doubtful = None;
        for (number, word) in header_values.chain(heights) {
            let Some(comma) = word.rfind(',') else { continue };
            let groups = word.rfind('.').is_some_and(|point| point > comma) || word.find(',') != Some(comma);
            if groups || !is_grouped(word, ',') {
                return Ok(Self { separate_heights: !within_numbers, are_decimal: !groups });
            }
            doubtful.get_or_insert((number, word));
        }
        match doubtful {
            Some((number, word)) => Err(ambiguous(word, number, ',')),
            None => Ok(Self { separate_heights: !within_numbers, are_decimal: false }),
        }
    }

    pub(super) fn split(self, line: &str) -> impl Iterator<Item = &str> {
        let separates =
            move |letter| if self.separate_heights { is_gap_or_comma(letter) } else { is_gap(letter) };
        line.split(separates).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty())
    }

    /// A number, or NaN for a word that means a void.
    pub(super) fn parse(self, word: &str, line: usize) -> Result<f64, FormatError> {
        if self.are_decimal && word.contains('.') && is_grouped(word, '.') {
            return Err(ambiguous(word, line, '.'));
        }
        let localised = || {
            let (mark, grouping) = if self.are_decimal { (',', '.') } else { ('.', ',') };
            let (whole, fraction) = word.split_once(mark).unwrap_or((word, ""));
            let is_sound = !whole.contains(grouping) || is_grouped(whole, grouping);
            format!("{}.{fraction}", whole.replace(grouping, "")).parse().ok().filter(|_| is_sound)
        };
        let void = || is_void_word(word).then_some(f64::NAN);
        let cause =
            || FormatError::damaged(FORMAT, format!("{} on line {line} is not a number", quoted(word)));
        word.parse().ok().or_else(localised).or_else(void).ok_or_else(cause)
    }
}

/// Whether a line that starts with this word is one of heights.
pub(super) fn is_height(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_ascii_digit() || "+-.".contains(letter))
        && word.contains(|letter: char| letter.is_ascii_digit())
        || word.parse::<f64>().is_ok()
        || is_void_word(word)
}

fn is_void_word(word: &str) -> bool {
    VOID_WORDS.iter().any(|void| void.eq_ignore_ascii_case(word))
}

/// Whether this could be a whole number with its thousands set apart, such as `1,234`.
fn is_grouped(word: &str, separator: char) -> bool {
    let mut groups = word.trim_start_matches(['+', '-']).split(separator);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

fn ambiguous(word: &str, line: usize, mark: char) -> FormatError {
    FormatError::Unclear(format!(
        "{} on line {line} is ambiguous: '{mark}' could mark decimals or thousands; save the grid with decimal points and no thousands separators",
        quoted(word),
    ))
}
