//! The closed vocabulary of sentences, read from the two tables beside this file.

use std::collections::HashMap;
use std::sync::LazyLock;

use burysu_scene::{Group, Parameter, Parameters, SpeciesOptions};

pub(super) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::read);

/// The steps that "a little" and "a lot" stand for, as in `grammar.txt`. A plain "more" is one.
pub(super) const SLIGHT: f32 = 0.45;
pub(super) const STRONG: f32 = 2.2;

pub(super) struct Vocabulary {
    pub topics: Vec<Topic>,
    pub entries: HashMap<&'static str, Entry>,
    /// The phrases of one word, in the tables' order.
    pub words: Vec<&'static str>,
}

/// The parameter at `GROUP.NAME` or at `species.SPECIES.NAME`, as the topics write them.
pub(super) fn parameter(path: &str) -> Option<&'static Parameter> {
    match path.split_once('.')? {
        ("species", rest) => {
            let (_, name) = rest.split_once('.')?;
            SpeciesOptions::default().declared().iter().find(|option| option.name == name)
        }
        (group, name) => Group::from_word(group)?.parameter(name).ok(),
    }
}

/// Something that a sentence can name. `topics.txt` explains the fields.
#[derive(Debug, Default)]
pub(super) struct Topic {
    /// Its place in the table.
    pub rank: usize,
    pub name: &'static str,
    pub section: &'static str,
    pub nouns: &'static str,
    pub adjectives: &'static str,
    flags: &'static str,
    pub there: &'static str,
    pub add: &'static str,
    pub remove: &'static str,
    dials: &'static str,
    numbers: &'static str,
    beside: &'static str,
    pub landmark: &'static str,
    pub subject: &'static str,
    pub label: &'static str,
    pub says: &'static str,
}

/// What a word or a fixed phrase means.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub meaning: Meaning,
    /// Its other meanings, as `NAME = MEANING, ...`.
    beside: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    /// Each names a topic.
    Noun(&'static str),
    Adjective(&'static str),
    /// "Higher", "fewer".
    Comparative(Direction),
    /// "High", "few".
    Quality(Direction),
    Aspect(&'static str),
    Action(&'static str),
    Degree(f32),
    Number(Number),
    /// A unit, as the number that one of it is.
    Unit(Number),
    Stuff(&'static str),
    /// sRGB, `0xRRGGBB`.
    Colour(u32),
    Verb(Verb),
    Link(Link),
    Word(Word),
}

/// One way along an aspect, such as `height`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Direction {
    pub aspect: &'static str,
    pub sign: f32,
    /// The topic that is meant if the sentence names none.
    pub usual: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Number {
    pub value: f64,
    /// As `grammar.txt` writes it. A bare number is a `count`.
    pub unit: &'static str,
}

/// Of two verbs in a clause, the earlier here rules: "I want to see", "don't remove".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verb {
    /// Asks for no change, as a question or a prohibition does.
    Keep,
    Replace,
    Remove,
    Show,
    /// Its object is only where: "cover the hills with snow".
    Fill,
    Move,
    Make,
    Add,
    Is,
}

/// A preposition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Link {
    At,
    Near,
    Over,
    Under,
    /// Any other that says where.
    Past,
    To,
    UpTo,
    From,
    By,
    For,
    Like,
    InsteadOf,
    Except,
    Of,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Word {
    The,
    /// Either an article or a pronoun.
    This,
    A,
    Some,
    It,
    All,
    And,
    But,
    /// Ends a clause, which lends nothing to the next.
    Stop,
    With,
    Has,
    Without,
    /// "Without changing".
    Sparing,
    /// Begins a reason or a condition, which is no order.
    Aside,
    Question,
    No,
    Not,
    Too,
    Enough,
    Away,
    /// A noun that stands for the scene, or for the noun beside it.
    Generic,
    /// A noun for a part of something.
    Part,
    /// A noun for something that burysu cannot make.
    Foreign,
    Filler,
    Unknown,
}

const VERBS: [(&str, Verb); 9] = [
    ("keep", Verb::Keep),
    ("replace", Verb::Replace),
    ("remove", Verb::Remove),
    ("show", Verb::Show),
    ("fill", Verb::Fill),
    ("move", Verb::Move),
    ("make", Verb::Make),
    ("add", Verb::Add),
    ("is", Verb::Is),
];

const LINKS: [(&str, Link); 13] = [
    ("at", Link::At),
    ("near", Link::Near),
    ("over", Link::Over),
    ("under", Link::Under),
    ("past", Link::Past),
    ("to", Link::To),
    ("upto", Link::UpTo),
    ("from", Link::From),
    ("by", Link::By),
    ("for", Link::For),
    ("like", Link::Like),
    ("instead", Link::InsteadOf),
    ("except", Link::Except),
];

const WORDS: [(&str, Word); 25] = [
    ("the", Word::The),
    ("this", Word::This),
    ("a", Word::A),
    ("some", Word::Some),
    ("it", Word::It),
    ("all", Word::All),
    ("and", Word::And),
    ("but", Word::But),
    ("stop", Word::Stop),
    ("with", Word::With),
    ("has", Word::Has),
    ("without", Word::Without),
    ("sparing", Word::Sparing),
    ("aside", Word::Aside),
    ("question", Word::Question),
    ("no", Word::No),
    ("not", Word::Not),
    ("too", Word::Too),
    ("enough", Word::Enough),
    ("away", Word::Away),
    ("generic", Word::Generic),
    ("part", Word::Part),
    ("foreign", Word::Foreign),
    ("filler", Word::Filler),
    ("unknown", Word::Unknown),
];

fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
}

impl Meaning {
    /// From the way that the tables write it.
    fn parse(text: &'static str) -> Option<Self> {
        let dial = |is_up: bool, aspect, usual: &[&'static str]| Direction {
            aspect,
            sign: if is_up { 1.0 } else { -1.0 },
            usual: usual.first().copied(),
        };
        Some(match Vec::from_iter(text.split(' '))[..] {
            [way @ ("more" | "less"), aspect, ref usual @ ..] => {
                Self::Comparative(dial(way == "more", aspect, usual))
            }
            [way @ ("much" | "little"), aspect, ref usual @ ..] => {
                Self::Quality(dial(way == "much", aspect, usual))
            }
            ["topic", name] => Self::Adjective(name),
            ["aspect", aspect] => Self::Aspect(aspect),
            ["action", word] => Self::Action(word),
            ["degree", number] => Self::Degree(number.parse().ok()?),
            ["number", value, unit] => Self::Number(Number { value: value.parse().ok()?, unit }),
            ["unit", unit, size] => Self::Unit(Number { value: size.parse().ok()?, unit }),
            ["stuff", word] => Self::Stuff(word),
            ["colour", code] => Self::Colour(u32::from_str_radix(code.strip_prefix('#')?, 16).ok()?),
            ["verb", name] => Self::Verb(named(&VERBS, name)?),
            ["link", name] => Self::Link(named(&LINKS, name)?),
            ["of"] => Self::Link(Link::Of),
            [name] => Self::Word(named(&WORDS, name)?),
            _ => return None,
        })
    }

    pub fn topic(self) -> Option<&'static Topic> {
        match self {
            Self::Noun(name) | Self::Adjective(name) => Topic::named(name),
            _ => None,
        }
    }
}

impl Entry {
    pub fn of(meaning: Meaning) -> Self {
        Self { meaning, beside: meaning.topic().map_or("", |topic| topic.beside) }
    }

    /// Its other meanings, each with the topic or section beside which it holds.
    fn senses(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.beside.split(", ").filter_map(|sense| sense.split_once(" = "))
    }

    /// What it means when it describes this topic, or nothing at all.
    pub fn beside(self, head: Option<&Topic>) -> Meaning {
        let fits = |name| head.map_or(name == "none", |head| name == head.name || name == head.section);
        let sense = self.senses().find(|(name, _)| fits(*name));
        sense.and_then(|(_, meaning)| Meaning::parse(meaning)).unwrap_or(self.meaning)
    }
}

fn rows(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

impl Vocabulary {
    /// The tables are part of the program, and a test reads them.
    fn read() -> Self {
        let topics = read_topics();
        let mut phrases = Vec::new();
        for topic in &topics {
            phrases.push((topic.nouns, Meaning::Noun(topic.name), topic.beside));
            phrases.push((topic.adjectives, Meaning::Adjective(topic.name), topic.beside));
        }
        for row in rows(include_str!("grammar.txt")) {
            let mut fields = row.split(" | ");
            let meaning =
                fields.next().and_then(Meaning::parse).expect("grammar.txt has a row of no meaning");
            phrases.push((fields.next().unwrap_or_default(), meaning, fields.next().unwrap_or_default()));
        }
        let mut own = Self { topics, entries: HashMap::new(), words: Vec::new() };
        for (list, meaning, beside) in phrases {
            for phrase in list.split(", ").filter(|phrase| !phrase.is_empty()) {
                let earlier = own.entries.insert(phrase, Entry { meaning, beside });
                debug_assert!(earlier.is_none(), "'{phrase}' is in the tables twice");
                own.words.extend(Some(phrase).filter(|phrase| !phrase.contains([' ', '+'])));
            }
        }
        own
    }
}

fn read_topics() -> Vec<Topic> {
    let mut topics = Vec::<Topic>::new();
    let mut section = "";
    for row in rows(include_str!("topics.txt")) {
        if row.starts_with('[') {
            section = row.trim_matches(['[', ']']);
        } else if let Some((field, topic)) = row.strip_prefix("  ").zip(topics.last_mut()) {
            let (key, value) = field.split_once(' ').unwrap_or_default();
            *match key {
                "adjectives" => &mut topic.adjectives,
                "is" => &mut topic.flags,
                "there" => &mut topic.there,
                "add" => &mut topic.add,
                "remove" => &mut topic.remove,
                "dials" => &mut topic.dials,
                "numbers" => &mut topic.numbers,
                "beside" => &mut topic.beside,
                "landmark" => &mut topic.landmark,
                "subject" => &mut topic.subject,
                "label" => &mut topic.label,
                "says" => &mut topic.says,
                _ => panic!("topics.txt has an unknown field"),
            } = value.trim();
        } else {
            let (name, nouns) = row.split_once(": ").expect("topics.txt has a topic without nouns");
            topics.push(Topic { rank: topics.len(), name, section, nouns, label: name, ..Topic::default() });
        }
    }
    topics
}

impl PartialEq for Topic {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl Topic {
    pub fn named(name: &str) -> Option<&'static Self> {
        VOCABULARY.topics.iter().find(|topic| topic.name == name)
    }

    pub fn is(&self, flag: &str) -> bool {
        self.flags.split(' ').any(|own| own == flag)
    }

    /// Whether its business is the land's heights.
    pub fn shapes_land(&self) -> bool {
        self.is("replaces") || self.is("reshapes")
    }

    /// Whether it can stand for all of the land, as "the mountains" can and "the valley" cannot.
    pub fn is_whole_land(&self) -> bool {
        self.is("replaces") || self.name == "land"
    }

    pub fn is_object(&self) -> bool {
        self.section == "objects"
    }

    /// The paths and steps of exactly this aspect; `amount` is the dials that name none.
    pub fn dials(&self, aspect: &str) -> Vec<(&'static str, f32)> {
        let dial = |text: &'static str| {
            let (own, rest) = text.split_once(':').unwrap_or(("amount", text));
            let (path, step) = rest.split_once(' ').filter(|_| own == aspect)?;
            Some((path, step.parse().ok()?))
        };
        self.dials.split(", ").filter_map(dial).collect()
    }

    /// The dials that an aspect turns. Deeper or bigger fog is more of it, but a darker lake is not less of one.
    pub fn dials_for(&self, aspect: &str) -> Vec<(&'static str, f32)> {
        let aspect = if aspect == "length" { "height" } else { aspect };
        let is_extent =
            aspect == "height" || (["size", "depth", "width"].contains(&aspect) && self.section != "land");
        Some(self.dials(aspect))
            .filter(|dials| !dials.is_empty() || !is_extent)
            .unwrap_or_else(|| self.dials("amount"))
    }

    /// Where a number can go: its aspects, split by `/`, its unit and its path.
    pub fn numbers(&self) -> impl Iterator<Item = [&'static str; 3]> {
        self.numbers.split(", ").filter_map(|entry| Vec::from_iter(entry.split(' ')).try_into().ok())
    }
}

/// The topics and their words, as Markdown.
pub(crate) fn reference() -> String {
    let rows = VOCABULARY.topics.iter().map(|topic| {
        let words = format!("{}, {}", topic.nouns, topic.adjectives).replace('+', "");
        format!("| {} | {} | {} |\n", topic.section, topic.name, words.trim_end_matches(", "))
    });
    format!(
        "\n## Sentences\n\nWhat [a sentence](console.md#plain-english) can name.\n\n| Subject | Topic | Words |\n|---|---|---|\n{}",
        String::from_iter(rows)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_name_only_what_exists() {
        let is_name = |name: &str| {
            name == "none"
                || VOCABULARY.topics.iter().any(|topic| topic.name == name || topic.section == name)
        };
        for (phrase, entry) in &VOCABULARY.entries {
            let senses = entry.senses().map(|(name, sense)| {
                assert!(is_name(name), "{phrase}: {name}");
                Meaning::parse(sense).expect(sense)
            });
            for meaning in senses.chain([entry.meaning]) {
                if let Meaning::Adjective(name)
                | Meaning::Comparative(Direction { usual: Some(name), .. })
                | Meaning::Quality(Direction { usual: Some(name), .. }) = meaning
                {
                    assert!(Topic::named(name).is_some(), "{phrase}: {name}");
                }
            }
        }
        for topic in &VOCABULARY.topics {
            for dial in topic.dials.split(", ").filter(|dial| !dial.is_empty()) {
                let path = dial.split([':', ' ']).find(|part| part.contains('.')).expect(dial);
                assert!(parameter(path).is_some(), "{dial}");
            }
            assert_eq!(
                topic.numbers().count(),
                topic.numbers.split_terminator(", ").count(),
                "{}",
                topic.name
            );
        }
    }
}
