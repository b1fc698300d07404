//! USD's text format.

use std::fmt::{Display, Write};
use std::str::FromStr;

/// A layer that is being written.
#[derive(Default)]
pub(super) struct Layer {
    pub text: String,
    depth: usize,
}

impl Layer {
    pub fn line(&mut self, line: impl Display) {
        let _ = writeln!(self.text, "{:1$}{line}", "", 2 * self.depth);
    }

    /// `head` is such as `def Mesh`, and `name` is ours or an [`identifier`].
    pub fn prim(&mut self, head: &str, name: &str, metadata: &[String], body: impl FnOnce(&mut Self)) {
        match metadata {
            [] => self.line(format_args!("{head} \"{name}\"")),
            _ => self.line(format_args!("{head} \"{name}\" ({})", metadata.join("; "))),
        }
        self.line("{");
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line("}");
    }

    /// `declaration` is its type and its name, and `metadata` goes after it.
    pub fn array<T: Display>(
        &mut self,
        declaration: &str,
        items: impl IntoIterator<Item = T>,
        metadata: &str,
    ) {
        let _ = write!(self.text, "{:1$}{declaration} = [", "", 2 * self.depth);
        for (index, item) in items.into_iter().enumerate() {
            let _ = write!(self.text, "{}{item}", if index > 0 { "," } else { "" });
        }
        let _ = writeln!(self.text, "]{metadata}");
    }
}

/// Numbers in brackets.
pub(super) struct Tuple<const N: usize>(pub [f32; N]);

impl<const N: usize> Tuple<N> {
    /// To four decimals, which is enough for whatever is about a unit long.
    pub fn rounded(numbers: impl Into<[f32; N]>) -> Self {
        Self(numbers.into().map(|number| (number * 1e4).round() / 1e4))
    }
}

impl<const N: usize> Display for Tuple<N> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        for (index, number) in self.0.iter().enumerate() {
            write!(out, "{}{number}", if index > 0 { ',' } else { '(' })?;
        }
        out.write_char(')')
    }
}

/// Any text as a string on one line.
pub(super) fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_ascii_control() => format!("\\x{:02x}", letter as u8),
        _ => letter.to_string(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}

/// A prim's name that is like the user's, and that its number keeps apart from all others.
pub(super) fn identifier(name: &str, number: usize) -> String {
    let plain = String::from_iter(
        name.chars().take(40).map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' }),
    );
    let start = if plain.starts_with(|letter: char| letter.is_ascii_digit()) { "_" } else { "" };
    format!("{start}{plain}_{number}")
}

/// All those in the array on one line, or none if any is wrong.
pub(super) fn numbers_of<T: FromStr>(line: &str) -> Vec<T> {
    let array = line.split_once("= [").and_then(|(_, rest)| rest.split_once(']')).unwrap_or_default().0;
    let words = array.split(['(', ')', ',', ' ']).filter(|word| !word.is_empty());
    words.map(str::parse).collect::<Result<_, _>>().unwrap_or_default()
}
