//! Finds the vocabulary's phrases in a sentence, through plurals, letter case and typos, and reads its numbers.

use burysu_scene::Quantity;

use super::vocabulary::{Entry, Link, Meaning, Number, VOCABULARY, Word};

pub(super) const LONGEST_SENTENCE: usize = 2000;
const LONGEST_PHRASE: usize = 5;

#[derive(Clone, Debug)]
pub(super) struct Token {
    /// Its place among the sentence's tokens.
    pub index: usize,
    /// As it was typed, in lower case.
    pub text: String,
    pub entry: Entry,
    pub is_plural: bool,
    /// The spelling that was taken for a typo.
    pub corrected: Option<String>,
    /// For a number, the preposition before it.
    pub link: Option<Link>,
}

impl Token {
    pub fn meaning(&self) -> Meaning {
        self.entry.meaning
    }

    pub fn is(&self, word: Word) -> bool {
        self.meaning() == Meaning::Word(word)
    }

    pub fn means(&mut self, meaning: Meaning) {
        self.entry = Entry::of(meaning);
    }

    /// One that the sentence implies, and does not spell out.
    pub fn implied(meaning: Meaning) -> Self {
        let entry = Entry::of(meaning);
        Self { index: usize::MAX, text: String::new(), entry, is_plural: false, corrected: None, link: None }
    }
}

pub(super) fn tokens(sentence: &str) -> Vec<Token> {
    let typed = pieces(&sentence.to_lowercase().replace(['\'', '’'], "").replace("-free", "less"));
    let corrected = Vec::from_iter(typed.iter().map(|word| correct(word)));
    let words = Vec::from_iter(
        typed.iter().zip(&corrected).map(|(word, corrected)| corrected.as_deref().unwrap_or(word)),
    );
    let mut tokens = Vec::new();
    let mut start = 0;
    while start < words.len() {
        let found =
            (1..=LONGEST_PHRASE).rev().find_map(|length| Some((length, phrase(&words[start..], length)?)));
        let (length, (entry, is_plural)) = found.unwrap_or((1, (Entry::of(literal(words[start])), false)));
        let span = start..start + length;
        let token = Token {
            index: start,
            text: typed[span.clone()].join(" "),
            entry,
            is_plural,
            corrected: corrected[span.clone()].iter().any(Option::is_some).then(|| words[span].join(" ")),
            link: None,
        };
        // "Treeless" is "no tree".
        match token.text.strip_suffix("less").and_then(look_up).filter(|_| token.is(Word::Unknown)) {
            Some((entry, _)) if entry.meaning.topic().is_some() => {
                let [stop, no] = [Word::Stop, Word::No].map(|word| Token::implied(Meaning::Word(word)));
                tokens.extend([stop.clone(), no, Token { entry, ..token }, stop]);
            }
            _ => push(&mut tokens, token),
        }
        start += length;
    }
    tokens.dedup_by(|next, first| add_up(first, next));
    tokens
}

/// Words, numbers and marks. A number keeps its sign and its separators, and is parted from its unit.
fn pieces(text: &str) -> Vec<String> {
    let letters = Vec::from_iter(text.chars());
    let is_digit = |index: usize| letters.get(index).is_some_and(char::is_ascii_digit);
    let mut pieces = Vec::new();
    let mut start = 0;
    while let Some(&first) = letters.get(start) {
        let follows_gap = start == 0 || letters[start - 1].is_whitespace();
        let is_number = is_digit(start) || (follows_gap && "-−.".contains(first) && is_digit(start + 1));
        let continues = |index: usize| match letters[index] {
            ',' | '.' | ':' => is_number && is_digit(index + 1),
            ' ' | '\u{a0}' | '\u{202f}' => {
                is_number && (1..=3).all(|n| is_digit(index + n)) && !is_digit(index + 4)
            }
            '/' => matches!(letters[start..index], ['m'] | ['k', 'm']),
            letter if is_number => letter.is_ascii_digit(),
            letter if first == '#' => letter.is_alphanumeric(),
            letter => first.is_alphabetic() && letter.is_alphanumeric(),
        };
        let end = (start + 1..letters.len()).find(|&index| !continues(index)).unwrap_or(letters.len());
        if is_number || first.is_alphanumeric() || "#%°×,&+.;!?:\n".contains(first) {
            pieces.push(String::from_iter(&letters[start..end]));
        }
        start = end;
    }
    pieces
}

/// The meaning of the first so many words, and whether they are a plural.
fn phrase(words: &[&str], length: usize) -> Option<(Entry, bool)> {
    let text = words.get(..length)?.join(" ");
    let next = words.get(length).and_then(|word| look_up(word)).map(|(entry, _)| entry.meaning);
    let has_object = matches!(next, Some(Meaning::Word(Word::The | Word::This | Word::It | Word::All)));
    has_object.then(|| look_up(&format!("{text}+"))).flatten().or_else(|| look_up(&text))
}

fn look_up(phrase: &str) -> Option<(Entry, bool)> {
    let known = |phrase: &str| VOCABULARY.entries.get(phrase).copied();
    let has_plural = |entry: &Entry| {
        matches!(
            entry.meaning,
            Meaning::Noun(_)
                | Meaning::Unit(_)
                | Meaning::Aspect(_)
                | Meaning::Word(Word::Generic | Word::Part | Word::Foreign)
        )
    };
    let singular = |ending| known(phrase.strip_suffix(ending)?).filter(has_plural);
    known(phrase)
        .map(|entry| (entry, false))
        .or_else(|| Some((singular("s").or_else(|| singular("es"))?, true)))
}

/// What is in no table: a mark, a number or a colour's code.
fn literal(word: &str) -> Meaning {
    match word {
        "," | "&" | "+" => Meaning::Word(Word::And),
        "." | ";" | "!" | "?" | ":" | "\n" => Meaning::Word(Word::Stop),
        _ if let Some(code) = word.strip_prefix('#').filter(|code| code.len() == 6) => {
            u32::from_str_radix(code, 16).map_or(Meaning::Word(Word::Unknown), Meaning::Colour)
        }
        // One that cannot be read, such as 18:30, is still a number, and so must be reported.
        _ if word.trim_start_matches(['-', '−', '.']).starts_with(|first: char| first.is_ascii_digit()) => {
            Meaning::Number(match Quantity::parse(word).and_then(|number| number.in_unit("")) {
                Some(value) => Number { value, unit: "count" },
                None => Number { value: 0.0, unit: "other" },
            })
        }
        _ => Meaning::Word(Word::Unknown),
    }
}

/// Adds a token, joining a unit to the number before it.
fn push(tokens: &mut Vec<Token>, mut token: Token) {
    if let Meaning::Unit(unit) = token.meaning() {
        let is_half =
            |token: &Token| token.meaning() == Meaning::Number(Number { value: 0.5, unit: "times" });
        let number = match &tokens[..] {
            [.., half, a] if is_half(half) && a.is(Word::A) => Some((2, 0.5, unit.unit)),
            [.., a] if a.is(Word::A) => Some((1, 1.0, unit.unit)),
            [.., last] => match last.meaning() {
                Meaning::Number(Number { value, unit: "count" }) => Some((1, value, unit.unit)),
                Meaning::Number(Number { unit: "other", .. }) => Some((1, 0.0, "other")),
                _ => None,
            },
            [] => None,
        };
        match number {
            Some((length, value, name)) => {
                let before = Vec::from_iter(tokens.drain(tokens.len() - length..).map(|token| token.text));
                let gap = if token.text.starts_with(['%', '°']) { "" } else { " " };
                token.text = format!("{}{gap}{}", before.join(" "), token.text);
                token.means(Meaning::Number(Number { value: value * unit.value, unit: name }));
                token.is_plural = false;
            }
            None if unit.unit == "count" => token.means(Meaning::Number(unit)),
            None => token.means(Meaning::Word(Word::Unknown)),
        }
    }
    tokens.push(token);
}

/// Joins "two thousand" and "five hundred metres", if that is what these are.
fn add_up(first: &mut Token, next: &Token) -> bool {
    let (Meaning::Number(Number { value: large, unit: "count" }), Meaning::Number(small)) =
        (first.meaning(), next.meaning())
    else {
        return false;
    };
    let is_part = |token: &Token| token.text.starts_with(char::is_alphabetic);
    if !(is_part(first) && is_part(next) && large % 10.0 == 0.0 && small.value < large) {
        return false;
    }
    first.text = format!("{} {}", first.text, next.text);
    first.means(Meaning::Number(Number { value: large + small.value, ..small }));
    true
}

/// The word of the vocabulary that this one is a slip of.
fn correct(word: &str) -> Option<String> {
    let is_word = |part: &str| part == word || Some(part) == word.strip_suffix('s');
    let is_in_a_phrase = || {
        let phrases = VOCABULARY.entries.keys().filter(|phrase| phrase.contains([' ', '+']));
        phrases.flat_map(|phrase| phrase.split([' ', '+'])).any(is_word)
    };
    if !(4..=24).contains(&word.len()) || look_up(word).is_some() || is_in_a_phrase() {
        return None;
    }
    let leeway = if word.len() >= 9 { 2 } else { 1 };
    let candidates = VOCABULARY.words.iter().filter(|known| {
        known.as_bytes()[0] == word.as_bytes()[0] && known.len().abs_diff(word.len()) <= leeway + 1
    });
    let is_ours =
        |form: &str| look_up(form).is_some_and(|(entry, _)| entry.meaning != Meaning::Word(Word::Foreign));
    let forms = candidates
        .flat_map(|known| [(*known).to_owned(), format!("{known}s")])
        .filter(|form| is_likely_slip(word, form) && is_ours(form));
    forms
        .map(|form| (strsim::osa_distance(word, &form), form))
        .filter(|(slips, _)| *slips <= leeway)
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, form)| form)
}

/// One other letter makes most short words into other words: "sheep" is no slip of "steep", nor "inland" of
/// "island". Their letters may only be swapped or doubled, or lack a vowel.
fn is_likely_slip(word: &str, known: &str) -> bool {
    let are_alike = |tidy: fn(&mut Vec<u8>)| {
        let [mut one, mut other] = [word, known].map(|word| word.as_bytes().to_vec());
        tidy(&mut one);
        tidy(&mut other);
        one == other
    };
    known.len() >= 7
        || are_alike(|letters| letters.sort_unstable())
        || are_alike(Vec::dedup)
        || (word.len() == 5
            && known.len() == 6
            && are_alike(|letters| letters.retain(|letter| !b"aeiou".contains(letter))))
}
