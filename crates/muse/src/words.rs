//! Splits scripts into lines and lines into words, forgiving what editors and word processors do to text.

use burysu_scene::{ObjectId, SceneError, quoted};
use serde_json::Value;

const LONGEST_LINE: usize = 1 << 20;
/// An `apply` line may carry a whole document.
const LONGEST_COMMAND: usize = 256 << 20;

/// One word of a line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Word {
    /// A plain word, or text that was in quotes.
    Bare(String),
    /// `name=value`, with the name in lower case.
    Setting(String, String),
    /// `#3`.
    Id(ObjectId),
}

impl Word {
    pub fn bare(&self) -> Result<&str, SceneError> {
        match self {
            Self::Bare(text) => Ok(text),
            _ => Err(self.unexpected()),
        }
    }

    /// Whether it is this plain word, in any letter case.
    pub fn is(&self, text: &str) -> bool {
        self.bare().is_ok_and(|word| word.eq_ignore_ascii_case(text))
    }

    pub fn unexpected(&self) -> SceneError {
        let text = match self {
            Self::Bare(text) => text.clone(),
            Self::Setting(name, value) => format!("{name}={value}"),
            Self::Id(id) => id.to_string(),
        };
        SceneError(format!("{} does not belong here; 'help' shows how lines are written", quoted(&text)))
    }
}

/// The lines of a script that hold more than a comment, each with its number, counted from 1.
pub(crate) fn script_lines(script: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = script.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    let is_blank = |line: &str| matches!(line.trim_start_matches(is_gap).chars().next(), None | Some('#'));
    (1..).zip(lines).filter(move |(_, line)| !is_blank(line))
}

pub(crate) fn split(line: &str) -> Result<Vec<Word>, SceneError> {
    if let Some((verb, json)) = line.trim_start_matches(is_gap).split_once(is_gap)
        && verb.eq_ignore_ascii_case("apply")
        && json.len() <= LONGEST_COMMAND
    {
        return Ok(vec![Word::Bare(verb.to_owned()), Word::Bare(json.trim_end_matches(is_gap).to_owned())]);
    }
    if line.len() > LONGEST_LINE {
        return Err(SceneError(format!(
            "the line is {} bytes long; the limit is {LONGEST_LINE}",
            line.len()
        )));
    }
    let mut rest = line.trim_start_matches(is_gap);
    let mut words = Vec::new();
    while !rest.is_empty() && !starts_comment(rest, words.is_empty()) {
        let was_quoted = rest.starts_with(is_quote);
        let text = take_text(&mut rest, |character| character == '=')?;
        words.push(if let Some(after) = rest.strip_prefix('=') {
            rest = after.trim_start_matches(is_gap);
            Word::Setting(text.to_lowercase(), take_text(&mut rest, |_| false)?)
        } else {
            let id = text.strip_prefix('#').filter(|_| !was_quoted).and_then(|digits| digits.parse().ok());
            id.map_or(Word::Bare(text), |id| Word::Id(ObjectId(id)))
        });
    }
    Ok(words)
}

/// After the first word, `#3` is an object and only a `#` with no digit behind it begins a comment.
fn starts_comment(rest: &str, is_first: bool) -> bool {
    rest.strip_prefix('#')
        .is_some_and(|after| is_first || !after.starts_with(|next: char| next.is_ascii_digit()))
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn is_quote(character: char) -> bool {
    is_double_quote(character) || matches!(character, '\'' | '‘' | '’')
}

fn is_double_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„')
}

/// Takes one quoted or plain piece of text, and the gap behind it.
fn take_text(rest: &mut &str, also_ends: impl Fn(char) -> bool) -> Result<String, SceneError> {
    let (text, after) = match rest.chars().next().filter(|&first| is_quote(first)) {
        Some(opening) => {
            let inside = &rest[opening.len_utf8()..];
            let closes =
                |character| is_quote(character) && is_double_quote(character) == is_double_quote(opening);
            inside
                .split_once(closes)
                .ok_or_else(|| SceneError(format!("the quote in {} is not closed", quoted(rest))))?
        }
        None => rest.split_at(rest.find(|next| is_gap(next) || also_ends(next)).unwrap_or(rest.len())),
    };
    *rest = after.trim_start_matches(is_gap);
    Ok(text.to_owned())
}

/// A finite number, with the minus sign that word processors put in.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.replacen(['−', '–'], "-", 1).parse().ok().filter(|number: &f64| number.is_finite())
}

/// The JSON for a typed value: a number if it is one, with or without the parameter's unit, and otherwise text.
pub(crate) fn literal(text: &str, unit: &str) -> Value {
    let lowered = text.to_lowercase();
    number(lowered.strip_suffix(unit).unwrap_or(&lowered)).map_or_else(|| text.into(), Value::from)
}

/// A length, an angle or a factor, with or without its unit and a comma.
pub(crate) fn measure(text: &str) -> Result<f32, SceneError> {
    let parsed = number(text.trim_end_matches(['m', 'M', '°', ',']));
    parsed.map(|number| number as f32).ok_or_else(|| SceneError(format!("{} is not a number", quoted(text))))
}
