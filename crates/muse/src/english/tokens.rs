//! Finds the vocabulary's phrases in a sentence, through plurals, letter case and typos.

use super::vocabulary::{Meaning, VOCABULARY};

const LONGEST_PHRASE: usize = 5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub meaning: Meaning,
    pub is_plural: bool,
    /// Whether a typo had to be mended to find it.
    pub is_guess: bool,
}

/// With the words that mean nothing here.
pub(super) fn tokens(sentence: &str) -> (Vec<Token>, Vec<String>) {
    let plain = sentence
        .to_lowercase()
        .replace(['\'', '’'], "")
        .replace("-free", "less")
        .replace([',', '&', '+'], " and ")
        .replace(['.', ';', '!', '?', ':', '\n'], " but ");
    let words = Vec::from_iter(
        plain
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .flat_map(parted)
            .map(spelt),
    );
    let (mut tokens, mut unknown, mut rest) = (Vec::<Token>::new(), Vec::new(), &words[..]);
    while let Some((word, _)) = rest.first() {
        let phrase = |length: usize| {
            let (meaning, is_plural) = look_up(
                &Vec::from_iter(rest.get(..length)?.iter().map(|(word, _)| word.as_str())).join(" "),
            )?;
            // "Fog in the valley" names the valley, where "a cube in the valley" names a place.
            if matches!(meaning, Meaning::Landmark(_) | Meaning::Deed("drop"))
                && !tokens.iter().any(names_a_thing)
            {
                return None;
            }
            // "No trees left" moves nothing.
            if matches!(meaning, Meaning::Turn { aspect: "side", .. }) && !can_go_sideways(&tokens) {
                return None;
            }
            Some((
                length,
                Token { meaning, is_plural, is_guess: rest[..length].iter().any(|(_, is_guess)| *is_guess) },
            ))
        };
        let found = (1..=LONGEST_PHRASE).rev().find_map(phrase);
        match (found, word.parse()) {
            (Some((_, token)), _) => tokens.push(token),
            (None, Ok(count)) => {
                tokens.push(Token { meaning: Meaning::Count(count), is_plural: false, is_guess: false })
            }
            (None, Err(_)) => unknown.push(word.clone()),
        }
        rest = &rest[found.map_or(1, |(length, _)| length)..];
    }
    (tokens, unknown)
}

/// "Treeless" is "without tree".
fn parted(word: &str) -> impl Iterator<Item = &str> {
    let stem = word.strip_suffix("less").filter(|stem| look_up(word).is_none() && look_up(stem).is_some());
    stem.map_or([word, "", ""], |stem| ["without", stem, "but"]).into_iter().filter(|part| !part.is_empty())
}

fn names_a_thing(token: &Token) -> bool {
    matches!(token.meaning, Meaning::Topic(topic) if VOCABULARY.topics[topic].is_object())
}

/// Whether the last thing named is one that is there already, and can be moved across the view.
fn can_go_sideways(tokens: &[Token]) -> bool {
    let is_named = |token: &Token| matches!(token.meaning, Meaning::Topic(_) | Meaning::Particle("it"));
    let Some(last) = tokens.iter().rposition(is_named) else { return false };
    let Meaning::Topic(topic) = tokens[last].meaning else { return true };
    let is_definite = tokens[..last].iter().any(|token| token.meaning == Meaning::Particle("the"));
    ["sun", "camera"].contains(&VOCABULARY.topics[topic].name)
        || (is_definite && names_a_thing(&tokens[last]))
}

fn look_up(phrase: &str) -> Option<(Meaning, bool)> {
    let known = |phrase: &str| VOCABULARY.meanings.get(phrase).copied();
    let singular = || known(phrase.strip_suffix('s')?).or_else(|| known(phrase.strip_suffix("es")?));
    known(phrase).map(|meaning| (meaning, false)).or_else(|| Some((singular()?, true)))
}

/// The word, or else the one of the vocabulary that it is a slip of, and whether it was such a slip.
fn spelt(word: &str) -> (String, bool) {
    let is_in_a_phrase = || {
        VOCABULARY
            .meanings
            .keys()
            .any(|phrase| phrase.len() > word.len() && phrase.split(' ').any(|part| part == word))
    };
    if !(4..=24).contains(&word.len()) || look_up(word).is_some() || is_in_a_phrase() {
        return (word.to_owned(), false);
    }
    let leeway = if word.len() >= 8 { 2 } else { 1 };
    let candidates = VOCABULARY.words.iter().filter(|known| {
        known.as_bytes()[0] == word.as_bytes()[0] && known.len().abs_diff(word.len()) <= leeway + 1
    });
    let forms = candidates
        .flat_map(|known| [(*known).to_owned(), format!("{known}s")])
        .filter(|form| form.len() >= 4 || word.starts_with(form));
    let nearest = forms
        .map(|form| (strsim::osa_distance(word, &form), form))
        .filter(|(slips, _)| *slips <= leeway)
        .min_by_key(|(slips, _)| *slips);
    nearest.map_or((word.to_owned(), false), |(_, form)| (form, true))
}
