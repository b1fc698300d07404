//! Text as editors save it: any line ending, with or without a byte-order mark.

use std::borrow::Cow;

/// A line's number, from 1, and its text.
pub(crate) type Line<'a> = (usize, &'a str);

/// UTF-8, or the UTF-16 that a byte-order mark announces.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// For a parser that ends lines only at LF, where classic Mac OS wrote a bare CR.
pub(crate) fn decode_with_line_feeds(bytes: &[u8]) -> Cow<'_, str> {
    let text = decode(bytes);
    let has_bare_return = text.split('\r').skip(1).any(|rest| !rest.starts_with('\n'));
    if has_bare_return { text.replace('\r', "\n").into() } else { text }
}

/// The lines that hold more than separators.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter(|(_, line)| !line.chars().all(is_gap_or_comma))
}

/// What always separates values. Control characters cover tabs and the end-of-file mark of DOS.
pub(crate) fn is_gap(letter: char) -> bool {
    letter <= ' ' || matches!(letter, ';' | '"' | '|' | '\u{A0}')
}

pub(crate) fn is_gap_or_comma(letter: char) -> bool {
    is_gap(letter) || letter == ','
}

/// A piece of the user's file, short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", String::from_iter(text.trim().chars().take(40)))
}

/// The first few names, and how many more there are.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names = Vec::from_iter(names);
    match names[..] {
        [first, second, third, _, _, ..] => {
            format!("{first}, {second}, {third} and {} more", names.len() - 3)
        }
        _ => names.join(", "),
    }
}
