//! The closed vocabulary of sentences, read from the two tables beside this file.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Something that a sentence can name.
pub(super) struct Topic {
    pub name: &'static str,
    pub section: &'static str,
    pub words: &'static str,
    /// Lines, split by `;`.
    pub with: &'static str,
    pub without: &'static str,
    dials: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    /// An index into [`Vocabulary::topics`].
    Topic(usize),
    Turn {
        sign: f32,
        aspect: &'static str,
        usual: Option<usize>,
    },
    Quality {
        sign: f32,
        aspect: &'static str,
    },
    Aspect(&'static str),
    Deed(&'static str),
    Degree(f32),
    Count(u32),
    Stuff(&'static str),
    Colour(&'static str),
    Landmark(&'static str),
    /// One of the table's meanings that have no value, such as `none` or `but`.
    Particle(&'static str),
}

pub(super) struct Vocabulary {
    pub topics: Vec<Topic>,
    pub meanings: HashMap<&'static str, Meaning>,
    /// The phrases of one word, in the tables' order, for mending typos.
    pub words: Vec<&'static str>,
}

pub(super) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::read);

fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| line.split('|').map(str::trim).collect())
}

impl Vocabulary {
    fn read() -> Self {
        let (mut own, mut section) =
            (Self { topics: Vec::new(), meanings: HashMap::new(), words: Vec::new() }, "");
        for row in rows(include_str!("topics.txt")) {
            if let [name, words, with, without, dials] = row[..] {
                own.learn(words, Meaning::Topic(own.topics.len()));
                own.topics.push(Topic { name, section, words, with, without, dials });
            } else {
                section = row[0].trim_matches(['[', ']']);
            }
        }
        for row in rows(include_str!("grammar.txt")) {
            let meaning = match Vec::from_iter(row[0].split(' '))[..] {
                [way @ ("more" | "less"), aspect, ref usual @ ..] => Meaning::Turn {
                    sign: if way == "more" { 1.0 } else { -1.0 },
                    aspect,
                    usual: usual.first().and_then(|name| own.topic(name)),
                },
                [way @ ("much" | "little"), aspect] => {
                    Meaning::Quality { sign: if way == "much" { 1.0 } else { -1.0 }, aspect }
                }
                ["degree", number] => Meaning::Degree(number.parse().unwrap_or(1.0)),
                ["count", number] => Meaning::Count(number.parse().unwrap_or(1)),
                ["aspect", aspect] => Meaning::Aspect(aspect),
                ["deed", verb] => Meaning::Deed(verb),
                ["stuff", word] => Meaning::Stuff(word),
                ["landmark", name] => Meaning::Landmark(name),
                ["colour", code] => Meaning::Colour(code),
                _ => Meaning::Particle(row[0]),
            };
            own.learn(row[1], meaning);
        }
        own
    }

    /// A phrase keeps its first meaning.
    fn learn(&mut self, phrases: &'static str, meaning: Meaning) {
        for phrase in phrases.split(", ") {
            self.meanings.entry(phrase).or_insert(meaning);
            self.words.extend(Some(phrase).filter(|phrase| !phrase.contains(' ')));
        }
    }

    pub fn topic(&self, name: &str) -> Option<usize> {
        self.topics.iter().position(|topic| topic.name == name)
    }
}

impl Topic {
    /// The paths and steps of exactly this aspect; `amount` is the dials that name none.
    pub fn dials(&self, aspect: &str) -> Vec<(&'static str, f32)> {
        let dial = |text: &'static str| {
            let (own, rest) = text.split_once(':').unwrap_or(("amount", text));
            let (path, step) = rest.split_once(' ').filter(|_| own == aspect)?;
            Some((path, step.parse().ok()?))
        };
        self.dials.split(", ").filter_map(dial).collect()
    }

    /// Whether taking it away puts a whole land, material or sky in its place.
    pub fn is_a_kind(&self) -> bool {
        self.section != "water" && !self.without.contains('=')
    }

    pub fn is_object(&self) -> bool {
        self.section == "objects"
    }
}
