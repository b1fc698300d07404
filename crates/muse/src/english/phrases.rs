//! Cuts a sentence into clauses that each ask one thing, and each clause into its phrases.
//!
//! ```text
//! put  a red sphere | on the snowy hills | at dusk ‖ and ‖ lower the lake | by 20 m
//! └───── main ──────┘└─────── linked phrases ──────┘      └────── main, with its number ──────┘
//! ```
//!
//! A phrase is about its head, which is the last noun of its first run of nouns and adjectives. Any word that is
//! not known may be that noun, so that "a mountain goat" is about a goat.

use super::tokens::Token;
use super::vocabulary::{Direction, Entry, Link, Meaning, Number, STRONG, Topic, Verb, Word};

#[derive(Clone, Debug, Default)]
pub(super) struct Phrase {
    pub tokens: Vec<Token>,
}

#[derive(Clone, Debug)]
pub(super) struct Clause {
    /// `And`, `With` or `Stop`: how it follows the clause before it.
    pub conjunction: Word,
    pub main: Phrase,
    pub linked: Vec<(Link, Phrase)>,
}

impl Phrase {
    pub fn has(&self, word: Word) -> bool {
        self.tokens.iter().any(|token| token.is(word))
    }

    pub fn head_index(&self) -> Option<usize> {
        let first = self.tokens.iter().position(is_noun)?;
        let run = self.tokens[first..].iter().take_while(|token| is_nominal(token)).count();
        self.tokens[..first + run].iter().rposition(is_noun)
    }

    pub fn head(&self) -> Option<&Token> {
        self.tokens.get(self.head_index()?)
    }

    pub fn topic(&self) -> Option<&'static Topic> {
        self.head()?.meaning().topic()
    }

    /// Whether it is about something that burysu has no word for.
    pub fn is_foreign(&self) -> bool {
        self.head().is_some() && self.topic().is_none()
    }

    /// `The` or `A`, whichever is nearest before the head.
    pub fn article(&self) -> Option<Word> {
        let before = self.tokens[..self.head_index()?].iter().rev();
        before.filter_map(|token| [Word::The, Word::A].into_iter().find(|&word| token.is(word))).next()
    }

    pub fn is_definite(&self) -> bool {
        self.article() == Some(Word::The)
    }

    pub fn verb(&self) -> Option<Verb> {
        let verb = |token: &Token| if let Meaning::Verb(verb) = token.meaning() { Some(verb) } else { None };
        self.tokens.iter().filter_map(verb).min()
    }

    pub fn text(&self) -> String {
        let words = self.tokens.iter().map(|token| token.text.as_str()).filter(|text| !text.is_empty());
        Vec::from_iter(words).join(" ")
    }
}

/// An unknown word is taken for a noun, unless it ends as an adverb or a participle does.
fn is_noun(token: &Token) -> bool {
    let has_ending = token.text.len() > 4 && (token.text.ends_with("ly") || token.text.ends_with("ed"));
    matches!(token.meaning(), Meaning::Noun(_) | Meaning::Word(Word::Foreign))
        || (token.is(Word::Unknown) && !has_ending)
}

fn describes(token: &Token) -> bool {
    matches!(
        token.meaning(),
        Meaning::Adjective(_) | Meaning::Quality(_) | Meaning::Colour(_) | Meaning::Stuff(_)
    )
}

/// Whether it can stand between an article and its noun.
fn is_nominal(token: &Token) -> bool {
    describes(token)
        || matches!(
            token.meaning(),
            Meaning::Noun(_)
                | Meaning::Aspect(_)
                | Meaning::Degree(_)
                | Meaning::Number(_)
                | Meaning::Word(Word::Generic | Word::Part | Word::Foreign | Word::Unknown | Word::Filler)
        )
}

fn is_article(token: &Token) -> bool {
    matches!(token.meaning(), Meaning::Word(Word::The | Word::A | Word::Some | Word::All))
}

fn is_conjunction(token: &Token) -> bool {
    matches!(token.meaning(), Meaning::Word(Word::And | Word::But | Word::Stop))
}

/// The noun phrase that these begin with, up to its last noun. It is empty if they begin with none.
fn noun_phrase(tokens: &[Token]) -> &[Token] {
    let mut length = 0;
    for (index, token) in tokens.iter().enumerate() {
        let has_noun = tokens[..length].iter().any(is_noun);
        let comes_first = is_article(token) || matches!(token.meaning(), Meaning::Comparative(_));
        if !(is_nominal(token) || (comes_first && !has_noun)) {
            break;
        }
        if is_noun(token) || token.is(Word::Generic) || token.is(Word::Part) {
            length = index + 1;
        }
    }
    &tokens[..length]
}

fn amount(sign: f32) -> Meaning {
    Meaning::Comparative(Direction { aspect: "amount", sign, usual: None })
}

/// Settles the words that take their meaning from their neighbours.
fn disambiguate(tokens: &[Token]) -> Vec<Token> {
    let mut done = Vec::<Token>::new();
    for (index, token) in tokens.iter().enumerate() {
        let mut token = token.clone();
        let rest = &tokens[index + 1..];
        let clause = &done[done.iter().rposition(is_conjunction).map_or(0, |conjunction| conjunction + 1)..];
        let last = clause.iter().rev().find(|token| !token.is(Word::Filler)).cloned();
        let next = rest
            .iter()
            .find(|token| !token.is(Word::Filler) && !matches!(token.meaning(), Meaning::Degree(_)));
        let has_noun = clause.iter().any(is_noun);
        let ahead = Phrase { tokens: noun_phrase(rest).to_vec() };
        let last_is = |test: &dyn Fn(&Token) -> bool| last.as_ref().is_some_and(test);
        let before_article = rest.first().is_some_and(|next| is_article(next) || next.is(Word::This));
        let verb = Phrase { tokens: clause.to_vec() }.verb();
        let meaning = match token.meaning() {
            // "A lift", "a copy".
            Meaning::Verb(_) | Meaning::Action(_) | Meaning::Comparative(_)
                if last_is(&|last| last.is(Word::A))
                    && ahead.tokens.is_empty()
                    && !token.text.ends_with("er") =>
            {
                Meaning::Word(Word::Unknown)
            }
            // "Is the lake deep?"
            Meaning::Verb(Verb::Is) if last.is_none() && ["is", "are"].contains(&&*token.text) => {
                Meaning::Verb(Verb::Keep)
            }
            Meaning::Word(Word::This) if ahead.head().is_some() && !before_article && !has_noun => {
                Meaning::Word(Word::The)
            }
            Meaning::Word(Word::This) if ahead.head().is_some() && last_is(&|last| !is_noun(last)) => {
                Meaning::Word(if before_article { Word::It } else { Word::The })
            }
            Meaning::Word(Word::This) => Meaning::Word(Word::It),
            Meaning::Word(Word::Has) if has_noun => Meaning::Word(Word::With),
            Meaning::Word(Word::Has) => Meaning::Verb(Verb::Add),
            Meaning::Word(Word::Question) if last.is_none() => Meaning::Verb(Verb::Keep),
            Meaning::Word(Word::Question) => Meaning::Word(Word::Aside),
            Meaning::Word(Word::Aside) if last.is_none() && token.text == "so" => Meaning::Word(Word::Filler),
            Meaning::Word(Word::Aside) if token.text == "so" && next.is_some_and(describes) => {
                Meaning::Degree(STRONG)
            }
            Meaning::Word(Word::Sparing) => {
                done.push(Token::implied(Meaning::Word(Word::Stop)));
                Meaning::Verb(Verb::Keep)
            }
            Meaning::Word(Word::Too) if next.is_some_and(describes) => amount(-1.0),
            Meaning::Word(Word::Too) => Meaning::Word(Word::Filler),
            // "Not cloudy enough" asks for more, "cloudy enough" for nothing, and "enough clouds" for fewer.
            Meaning::Word(Word::Enough) if last_is(&describes) => {
                match done
                    .iter_mut()
                    .rev()
                    .nth(1)
                    .filter(|not| not.is(Word::Not) || not.meaning() == amount(-1.0))
                {
                    Some(not) => {
                        not.means(amount(1.0));
                        continue;
                    }
                    None => Meaning::Verb(Verb::Keep),
                }
            }
            Meaning::Word(Word::Enough) => amount(-1.0),
            Meaning::Word(Word::No | Word::Not) => match next.map(Token::meaning) {
                Some(Meaning::Quality(_)) => amount(-1.0),
                Some(Meaning::Adjective(_) | Meaning::Colour(_) | Meaning::Stuff(_)) => {
                    Meaning::Word(Word::Not)
                }
                Some(Meaning::Noun(_) | Meaning::Word(Word::A | Word::Some)) => Meaning::Verb(Verb::Remove),
                // "Raise the water, not the mountains".
                _ => {
                    done.extend(has_noun.then(|| Token::implied(Meaning::Word(Word::Stop))));
                    Meaning::Verb(Verb::Keep)
                }
            },
            Meaning::Word(Word::But) if clause.iter().any(|token| token.is(Word::All)) && before_article => {
                Meaning::Link(Link::Except)
            }
            Meaning::Word(Word::With) if matches!(verb, Some(Verb::Replace | Verb::Fill)) => {
                Meaning::Link(Link::To)
            }
            Meaning::Word(Word::Away) => match verb {
                Some(Verb::Move) => {
                    Meaning::Comparative(Direction { aspect: "nearness", sign: -1.0, usual: None })
                }
                Some(Verb::Make) => Meaning::Verb(Verb::Remove),
                None if token.text == "off" => Meaning::Verb(Verb::Remove),
                _ => Meaning::Word(Word::Filler),
            },
            // "The lower slopes" are a part of the land, and no order to lower it.
            Meaning::Comparative(dial)
                if dial.aspect != "amount"
                    && !before_article
                    && ahead.head().is_some()
                    && (last_is(&|last| last.is(Word::The) || describes(last) && !has_noun)
                        || rest.get(ahead.tokens.len()).is_some_and(describes)) =>
            {
                Meaning::Word(Word::Part)
            }
            // "Walk up the hill", but "bring down the sun".
            Meaning::Comparative(_)
                if ["up", "down"].contains(&&*token.text)
                    && before_article
                    && ahead.head().is_some()
                    && !last_is(&|last| matches!(last.meaning(), Meaning::Verb(Verb::Make))) =>
            {
                Meaning::Link(Link::Past)
            }
            // "Foggier" is "more foggy".
            Meaning::Comparative(Direction { aspect: "amount", sign, usual: Some(topic) }) => {
                done.push(Token::implied(amount(sign)));
                Meaning::Adjective(topic)
            }
            // "Mist covering the hills", but "mountain biking".
            Meaning::Word(Word::Unknown) if token.text.ends_with("ing") && last_is(&is_noun) => {
                let is_compound = last_is(&|last| {
                    !last.is_plural && last.meaning().topic().is_some_and(|topic| topic.section != "sky")
                });
                let has_object =
                    before_article || next.is_some_and(|next| matches!(next.meaning(), Meaning::Link(_)));
                if is_compound && !has_object { token.meaning() } else { Meaning::Link(Link::Past) }
            }
            Meaning::Link(Link::Of) => of(last.as_ref(), &ahead).unwrap_or(Meaning::Word(Word::Filler)),
            // "Zero clouds".
            Meaning::Number(Number { value: 0.0, unit: "count" })
                if next.is_some_and(|next| matches!(next.meaning(), Meaning::Noun(_))) =>
            {
                Meaning::Verb(Verb::Remove)
            }
            // "The red one".
            _ if ["one", "ones"].contains(&&*token.text) && last_is(&describes) => Meaning::Noun("thing"),
            Meaning::Noun(name)
                if Topic::named(name).is_some_and(|topic| topic.is("travels"))
                    && (before_article || ahead.topic().is_some()) =>
            {
                done.extend([token, Token::implied(Meaning::Link(Link::Past))]);
                continue;
            }
            // A topic's word is a verb in "flood the valley" and "erode it".
            Meaning::Noun(name) | Meaning::Adjective(name)
                if clause
                    .iter()
                    .all(|token| token.is(Word::Filler) || matches!(token.meaning(), Meaning::Verb(_)))
                    && rest.first().is_some_and(|next| {
                        matches!(next.meaning(), Meaning::Word(Word::The | Word::This | Word::It | Word::All))
                    }) =>
            {
                done.push(Token::implied(Meaning::Verb(Verb::Make)));
                Meaning::Adjective(name)
            }
            meaning => meaning,
        };
        if meaning != token.meaning() {
            token.means(meaning);
        }
        done.push(token);
    }
    done
}

/// What "of" means between these. It means nothing where they make one phrase, as "lots of trees" does.
fn of(left: Option<&Token>, right: &Phrase) -> Option<Meaning> {
    let left = left.filter(|left| is_noun(left))?;
    Some(match (left.meaning().topic(), right.topic()) {
        (None, _) => Meaning::Link(Link::Of),
        (Some(_), _) if right.is_definite() => Meaning::Link(Link::At),
        // "A cube of glass", "a mountain of books".
        (Some(_), None) => return None,
        (Some(left), Some(_)) if left.is_object() => Meaning::Link(Link::Of),
        (Some(_), Some(_)) => Meaning::Word(Word::With),
    })
}

pub(super) fn clauses(tokens: &[Token]) -> Vec<Clause> {
    let tokens = disambiguate(tokens);
    let mut clauses = Vec::new();
    let mut conjunction = Word::Stop;
    let mut words = Vec::<Token>::new();
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index + 1..];
        let so_far = Phrase { tokens: words.clone() };
        let names_something = noun_phrase(rest).iter().any(is_noun);
        let (next_conjunction, first) = match token.meaning() {
            // "A green and white house" is one phrase.
            Meaning::Word(Word::And)
                if so_far.head().is_none()
                    && !so_far.has(Word::It)
                    && words.last().is_some_and(describes)
                    && rest.first().is_some_and(is_nominal)
                    && names_something =>
            {
                words.push(Token { entry: Entry::of(Meaning::Word(Word::Filler)), ..token.clone() });
                continue;
            }
            Meaning::Word(word @ (Word::And | Word::With | Word::Stop)) => (word, None),
            Meaning::Word(Word::But) => (Word::Stop, None),
            Meaning::Word(Word::Without) => (Word::With, Some(Token::implied(Meaning::Verb(Verb::Remove)))),
            // Speech has no commas: "more trees less fog".
            Meaning::Verb(Verb::Add | Verb::Make | Verb::Remove | Verb::Replace | Verb::Show)
            | Meaning::Comparative(_)
                if so_far.head().is_some()
                    && (so_far.topic().is_some() || so_far.article().is_none())
                    && !words.last().is_some_and(|last| {
                        is_article(last) || matches!(last.meaning(), Meaning::Link(_))
                    })
                    && so_far.verb() != Some(Verb::Keep)
                    && noun_phrase(rest).iter().any(|token| matches!(token.meaning(), Meaning::Noun(_))) =>
            {
                (Word::Stop, Some(token.clone()))
            }
            _ => {
                words.push(token.clone());
                continue;
            }
        };
        if !words.is_empty() {
            clauses.push(clause(conjunction, &words));
            conjunction = next_conjunction;
        } else if next_conjunction != Word::And {
            conjunction = next_conjunction;
        }
        words = Vec::from_iter(first);
    }
    clauses.extend((!words.is_empty()).then(|| clause(conjunction, &words)));
    clauses
}

/// What follows a linked phrase belongs to the main one again: "make the trees by the lake taller".
fn clause(conjunction: Word, mut rest: &[Token]) -> Clause {
    let mut clause = Clause { conjunction, main: Phrase::default(), linked: Vec::new() };
    while let Some((token, after)) = rest.split_first() {
        let has_head = clause.main.head().is_some();
        let follows_verb =
            clause.main.tokens.last().is_some_and(|last| matches!(last.meaning(), Meaning::Verb(_)));
        let (link, length) = match token.meaning() {
            Meaning::Word(Word::Aside) => (Link::Of, 1 + after.len()),
            Meaning::Link(Link::Except) => (Link::Except, 1 + after.len()),
            Meaning::Link(link) => {
                let is_number = |token: &Token| matches!(token.meaning(), Meaning::Number(_));
                let lead = after.iter().take_while(|token| token.is(Word::Filler)).count();
                let object = noun_phrase(after);
                let is_counted = matches!(after.get(lead).map(Token::meaning), Some(Meaning::Number(number)) if number.unit == "count");
                if let Some(number) =
                    after.get(lead).filter(|token| is_number(token) && (!is_counted || object.is_empty()))
                {
                    clause.main.tokens.push(Token { link: Some(link), ..number.clone() });
                    rest = &after[lead + 1..];
                    continue;
                }
                let is_pronoun = object.is_empty() && after.first().is_some_and(|next| next.is(Word::It));
                (link, 1 + object.len() + usize::from(is_pronoun))
            }
            // "Make the land a desert" has "into" left out.
            _ if has_head && (is_article(token) || follows_verb) && noun_phrase(rest).iter().any(is_noun) => {
                (Link::To, noun_phrase(rest).len())
            }
            _ => {
                clause.main.tokens.push(token.clone());
                rest = after;
                continue;
            }
        };
        if length > 1 || !matches!(token.meaning(), Meaning::Link(_)) {
            clause.linked.push((link, Phrase { tokens: rest[..length].to_vec() }));
        }
        rest = &rest[length..];
    }
    clause
}
