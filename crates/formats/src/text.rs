//! Text as editors save it: any line ending, with or without a byte-order mark.

use std::borrow::Cow;

/// A line's number, from 1, and its text.
pub(crate) type Line<'a> = (usize, &'a str);

/// From UTF-8, or from the UTF-16 that Windows editors write.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        Cow::Owned(String::from_utf16_lossy(&Vec::from_iter(
            bytes.as_chunks().0.iter().map(|&pair| unit(pair)),
        )))
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8_lossy(rest),
    };
    if text.is_ascii() { text } else { text.replace('\u{2212}', "-").replace('\u{A0}', " ").into() }
}

/// The lines that hold more than separators.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter(|(_, line)| !line.chars().all(is_gap_or_comma))
}

/// What always separates values. Control characters cover tabs and the end-of-file mark of DOS.
pub(crate) fn is_gap(letter: char) -> bool {
    letter <= ' ' || matches!(letter, ';' | '"' | '|')
}

pub(crate) fn is_gap_or_comma(letter: char) -> bool {
    is_gap(letter) || letter == ','
}

/// A piece of the user's file, short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", String::from_iter(text.trim().chars().take(40)))
}
