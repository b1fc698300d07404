//! Splits scripts into lines and lines into words, forgiving what editors and word processors do to text.

use burysu_scene::{ObjectId, Quantity};
use serde_json::Value;

use crate::error::MuseError;

pub(crate) const MOST_SCRIPT_LINES: usize = 100_000;
pub(crate) const LONGEST_LINE: usize = 1 << 20;
/// An `apply` line may carry a whole document.
const LONGEST_COMMAND: usize = burysu_scene::LARGEST_SCENE_FILE;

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
    pub fn bare(&self) -> Result<&str, MuseError> {
        match self {
            Self::Bare(text) => Ok(text),
            _ => Err(self.unexpected()),
        }
    }

    /// Whether it is this plain word, in any letter case.
    pub fn is(&self, text: &str) -> bool {
        self.bare().is_ok_and(|word| word.eq_ignore_ascii_case(text))
    }

    pub fn unexpected(&self) -> MuseError {
        let text = match self {
            Self::Bare(text) => text.clone(),
            Self::Setting(name, value) => format!("{name}={value}"),
            Self::Id(id) => id.to_string(),
        };
        MuseError::UnexpectedWord(text)
    }
}

/// The lines of a script that hold more than a comment, each with its number, counted from 1.
pub(crate) fn script_lines(script: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = script.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    let is_blank = |line: &str| matches!(line.trim_start_matches(is_gap).chars().next(), None | Some('#'));
    (1..).zip(lines).filter(move |(_, line)| !is_blank(line))
}

pub(crate) fn first_word(line: &str) -> Result<String, MuseError> {
    take_text(&mut line.trim_start_matches(is_gap), |_| false)
}

pub(crate) fn split(line: &str) -> Result<Vec<Word>, MuseError> {
    if let Some((verb, json)) = line.trim_start_matches(is_gap).split_once(is_gap)
        && verb.eq_ignore_ascii_case("apply")
        && json.len() <= LONGEST_COMMAND
    {
        return Ok(vec![Word::Bare(verb.to_owned()), Word::Bare(json.trim_end_matches(is_gap).to_owned())]);
    }
    if line.len() > LONGEST_LINE {
        return Err(MuseError::LineTooLong { length: line.len(), limit: LONGEST_LINE });
    }
    let mut rest = line.trim_start_matches(is_gap);
    let mut words = Vec::new();
    while !rest.is_empty() && !starts_comment(rest, words.is_empty()) {
        let was_quoted = rest.starts_with(is_quote);
        let text = take_text(&mut rest, |character| character == '=')?;
        if !was_quoted && !rest.starts_with('=') && join_unit(words.last_mut(), &text) {
            continue;
        }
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

/// Makes one word of `1,400 m`, and says whether it did.
fn join_unit(last: Option<&mut Word>, unit: &str) -> bool {
    let Some(Word::Bare(text) | Word::Setting(_, text)) = last else { return false };
    let is_joined = Quantity::is_unit(unit.trim_end_matches(','))
        && text.ends_with(|last: char| last.is_ascii_digit())
        && Quantity::parse(text).is_some();
    if is_joined {
        text.push_str(unit);
    }
    is_joined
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
fn take_text(rest: &mut &str, also_ends: impl Fn(char) -> bool) -> Result<String, MuseError> {
    let (text, after) = match rest.chars().next().filter(|&first| is_quote(first)) {
        Some(opening) => {
            let inside = &rest[opening.len_utf8()..];
            let closes =
                |character| is_quote(character) && is_double_quote(character) == is_double_quote(opening);
            inside.split_once(closes).ok_or_else(|| MuseError::UnclosedQuote((*rest).to_owned()))?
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

/// The JSON for a typed value: a number if it is one, in the parameter's unit, and otherwise text.
pub(crate) fn literal(text: &str, unit: &str) -> Value {
    Quantity::parse(text).and_then(|quantity| quantity.in_unit(unit)).map_or_else(|| text.into(), Value::from)
}

/// A length in metres, an angle or a factor, with or without its unit and a comma after it.
pub(crate) fn measure(text: &str) -> Result<f32, MuseError> {
    let quantity = Quantity::parse(text.trim_end_matches(','));
    let number = quantity.and_then(|quantity| ["m", "°", ""].iter().find_map(|unit| quantity.in_unit(unit)));
    number.map(|number| number as f32).ok_or_else(|| MuseError::NotANumber(text.to_owned()))
}

/// The numbers of some words, in one of the `counts` if that can be had. Commas may part them or their thousands.
pub(crate) fn measures(words: &[Word], counts: &[usize]) -> Result<Vec<f32>, MuseError> {
    let texts = words.iter().map(Word::bare).collect::<Result<Vec<_>, _>>()?;
    let parts = texts.iter().flat_map(|text| text.split(',')).filter(|text| !text.is_empty());
    match parts.map(measure).collect::<Result<Vec<_>, _>>() {
        Ok(numbers) if counts.contains(&numbers.len()) => Ok(numbers),
        _ => texts.into_iter().filter(|text| *text != ",").map(measure).collect(),
    }
}

/// Refuses any word that is left over.
pub(crate) fn nothing_in(rest: &[Word]) -> Result<(), MuseError> {
    rest.first().map_or(Ok(()), |extra| Err(extra.unexpected()))
}

/// Takes every `name=` out of a line's words, and gives the last one's value.
pub(crate) fn take_setting(words: &mut Vec<Word>, name: &str) -> Option<String> {
    match words.extract_if(.., |word| matches!(word, Word::Setting(own, _) if own == name)).last()? {
        Word::Setting(_, text) => Some(text),
        _ => None,
    }
}

/// Takes a leading `#3` off a line's words.
pub(crate) fn target(words: &[Word]) -> (Option<ObjectId>, &[Word]) {
    match words {
        [Word::Id(id), rest @ ..] => (Some(*id), rest),
        _ => (None, words),
    }
}

/// A value as it would be typed.
pub(crate) fn plain(value: &Value) -> String {
    match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.to_owned(),
        (_, Some(number)) => number.to_string(),
        _ if value.is_null() => "none".to_owned(),
        _ => value.to_string(),
    }
}
