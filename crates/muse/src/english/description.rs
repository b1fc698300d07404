//! Tells a description of a place, such as "an autumn wood by a lake", from an order, and gathers what it names.
//!
//! In an order, a phrase that says where adds nothing. In a description every part belongs to the picture, so its
//! grammar hardly matters: each word goes with the noun that follows it, and unknown words are passed over.

use burysu_scene::quoted;

use super::intents::{Intent, IntentKind, Interpretation};
use super::tokens::{Token, tokens};
use super::vocabulary::{Link, Meaning, Topic, Verb, Word};

/// Verbs that may bring in a description: "show me a waterfall".
const OPENERS: [&str; 12] = [
    "create",
    "draw",
    "paint",
    "build",
    "generate",
    "imagine",
    "design",
    "give",
    "want",
    "id like",
    "would like",
    "make",
];
/// Nouns that name a parameter more often than a place.
const PARAMETER_NOUNS: [&str; 8] =
    ["water", "waters", "water level", "sea level", "lake level", "tide", "waterline", "greenery"];

/// In the singular, these are one tree, and their mention's text is [`LONE_TREE`].
const TREES: [&str; 8] = ["tree", "oak", "pine", "birch", "beech", "spruce", "willow", "maple"];
pub(super) const LONE_TREE: &str = "lone tree";

/// Topics that fill a view, and so are places by themselves.
const FIELDS: [&str; 8] =
    ["sandstorm", "heather", "rapeseed", "lavender", "wheat", "sunflowers", "poppies", "blossom"];

/// Kinds of hills or of water that a scene is not taken to have already, even after "the".
const SPECIAL_PLACES: [&str; 12] = [
    "moor",
    "moors",
    "moorland",
    "uplands",
    "highlands",
    "pond",
    "marsh",
    "swamp",
    "bog",
    "wetlands",
    "estuary",
    "glacier",
];

/// One topic that a description names.
pub(super) struct Mention {
    pub intent: Intent,
    pub text: String,
    /// The topic of the noun that it describes, or its own.
    pub head: &'static Topic,
    pub is_noun: bool,
    /// Whether it is spoken of as if it were there already, with "the" and no more.
    pub is_definite: bool,
}

pub(super) struct Description {
    pub mentions: Vec<Mention>,
    /// What is to stand in the view: "a glass sphere on a beach".
    pub objects: Vec<Intent>,
    /// Whether it only names what is to grow on the land as it is: "pine forest".
    pub is_planting: bool,
    pub notes: Vec<String>,
}

impl Mention {
    /// Whether it names something for the camera to look at.
    pub fn is_sight(&self) -> bool {
        let topic = self.intent.topic;
        (self.is_noun || topic.subject == "sky" || topic.subject == "wood" && topic.section == "plants")
            && !topic.subject.is_empty()
            && self.intent.kind != IntentKind::Remove
            && !PARAMETER_NOUNS.contains(&&*self.text)
    }
}

impl Description {
    /// Adds what a language model made of the words that are unknown here, unless it would change the land.
    pub fn add_model_intents(&mut self, from_model: Vec<Intent>) {
        for intent in from_model {
            let topic = intent.topic;
            if !topic.shapes_land()
                && !topic.is_object()
                && self.mentions.iter().all(|own| own.intent.topic != topic)
            {
                self.mentions.push(Mention {
                    intent,
                    text: String::new(),
                    head: topic,
                    is_noun: false,
                    is_definite: false,
                });
            }
        }
    }
}

fn is_known_noun(token: &Token) -> bool {
    matches!(token.meaning(), Meaning::Noun(_))
}

/// Whether it may stand within a noun phrase.
fn is_nominal(token: &Token) -> bool {
    match token.meaning() {
        Meaning::Word(Word::Unknown | Word::Filler) => !token.text.ends_with("ing"),
        Meaning::Word(word) => matches!(word, Word::Foreign | Word::Generic | Word::Part),
        Meaning::Link(_) | Meaning::Verb(_) | Meaning::Comparative(_) => false,
        _ => true,
    }
}

/// What a thing does adds nothing to the scene, as in "a river winds through meadows".
fn pass_over_verbs(tokens: &mut [Token]) {
    /// These are nouns too.
    const VERBS: [&str; 6] = ["winds", "ripple", "ripples", "waves", "wave", "bubbles"];
    for index in 1..tokens.len().saturating_sub(1) {
        let [before, own, next] = [index - 1, index, index + 1].map(|at| &tokens[at]);
        let agrees = before.is_plural != own.text.ends_with('s');
        let is_at_sea = before.meaning().topic().is_some_and(|topic| matches!(topic.subject, "sea" | "lake"));
        let is_verb = VERBS.contains(&&*own.text) && matches!(next.meaning(), Meaning::Link(_)) && !is_at_sea;
        if is_known_noun(before) && agrees && is_verb {
            tokens[index].means(Meaning::Word(Word::Filler));
        }
    }
}

/// Whether any word asks for a change, or for something exact.
fn gives_an_order(tokens: &[Token]) -> bool {
    let first_noun = tokens.iter().position(is_known_noun).unwrap_or(tokens.len());
    let is_indefinite = !tokens[..first_noun]
        .iter()
        .any(|token| matches!(token.meaning(), Meaning::Word(Word::The | Word::This | Word::It)));
    let opens_clause = |token: &Token| ["where", "as", "while", "when"].contains(&&*token.text);
    let is_relative =
        |index: usize| is_indefinite && tokens[first_noun.min(index)..index].iter().any(opens_clause);
    tokens.iter().enumerate().any(|(index, token)| {
        let before = tokens[..index].iter().rev().find(|token| !token.is(Word::Filler));
        let begins_clause = before.is_none_or(|before| {
            matches!(before.meaning(), Meaning::Word(Word::And | Word::But | Word::Stop))
        });
        let leads_on =
            tokens[index + 1..].iter().take(2).any(|next| matches!(next.meaning(), Meaning::Link(_)));
        let is_opener = |token: &Token| {
            is_indefinite
                && OPENERS.contains(&&*token.text)
                && (token.text != "make"
                    || tokens[index..first_noun.max(index)].iter().any(|token| token.is(Word::A)))
        };
        match token.meaning() {
            // "Ridges fade into the haze", "peaks are mirrored in a lake".
            Meaning::Verb(_) | Meaning::Comparative(_) | Meaning::Action(_)
                if is_indefinite && index > first_noun && !begins_clause && leads_on =>
            {
                false
            }
            Meaning::Verb(Verb::Show) => index < first_noun && !is_indefinite && !token.text.ends_with(" of"),
            Meaning::Verb(_) if index < first_noun && is_opener(token) => false,
            // "Flowers where the snow is melting", "a half frozen creek".
            Meaning::Verb(Verb::Is) | Meaning::Comparative(_) if is_relative(index) => false,
            Meaning::Number(_) if token.text == "half" && before.is_some_and(|before| before.is(Word::A)) => {
                false
            }
            Meaning::Verb(Verb::Keep | Verb::Replace | Verb::Remove | Verb::Is) | Meaning::Action(_) => true,
            Meaning::Verb(_) => {
                begins_clause || (index < first_noun && !before.is_some_and(|before| before.is(Word::A)))
            }
            Meaning::Comparative(direction) => {
                begins_clause || direction.aspect == "amount" || token.text.ends_with("er")
            }
            Meaning::Number(number) => number.unit != "count" || number.value > 3.0,
            Meaning::Word(Word::Too | Word::Enough | Word::Not | Word::Sparing)
            | Meaning::Link(Link::InsteadOf | Link::Except) => true,
            Meaning::Word(Word::Question) if token.text == "where" => false,
            Meaning::Word(Word::Question | Word::No | Word::Without | Word::It) => index < first_noun,
            // "Obliterate the trees".
            Meaning::Word(Word::Unknown) => {
                index < first_noun
                    && begins_clause
                    && tokens.get(index + 1).is_some_and(|next| next.is(Word::The))
            }
            // "Flood the valley", "fly over the hills".
            Meaning::Noun(_) | Meaning::Adjective(_) => {
                let has_object = tokens.get(index + 1).is_some_and(|next| {
                    matches!(next.meaning(), Meaning::Word(Word::The | Word::It | Word::All))
                });
                (begins_clause && has_object)
                    || token.meaning().topic().is_some_and(|topic| {
                        topic.is("travels") && begins_clause
                            || topic.is("deliberate")
                            || topic.name == "another"
                    })
            }
            _ => false,
        }
    })
}

/// `None` for an order, and for a sentence about something that burysu cannot make. `reading` is it read as an order.
pub(super) fn read(sentence: &str, reading: &Interpretation) -> Option<Description> {
    let mut tokens = tokens(sentence);
    pass_over_verbs(&mut tokens);
    if gives_an_order(&tokens) {
        return None;
    }
    let mut mentions = Vec::<Mention>::new();
    let mut notes = Vec::new();
    let mut start = 0;
    while start < tokens.len() {
        let follows_noun = |index: usize| index > start && is_known_noun(&tokens[index - 1]);
        let ends = |&index: &usize| {
            let token = &tokens[index];
            let is_noun = is_known_noun(token)
                || matches!(token.meaning(), Meaning::Word(Word::Foreign | Word::Generic | Word::Part));
            !is_nominal(token) || (follows_noun(index) && !is_noun)
        };
        let phrase = &tokens[start..(start..tokens.len()).find(ends).unwrap_or(tokens.len())];
        let before = tokens[..start].iter().rev().find(|token| !token.is(Word::A) && !token.is(Word::Some));
        start += phrase.len().max(1);
        let is_foreign = phrase
            .iter()
            .rfind(|token| is_known_noun(token) || token.is(Word::Foreign))
            // "Clouds building".
            .is_some_and(|token| {
                token.is(Word::Foreign) && !(token.text == "building" && phrase.iter().any(is_known_noun))
            });
        // "Reflections of peaks" are about the peaks, and "a cabin in a wood" is about the cabin.
        let is_of_next = tokens.get(start).is_some_and(|next| next.meaning() == Meaning::Link(Link::Of));
        let is_light = phrase.iter().any(|token| {
            ["shadow", "reflection", "clearing", "path", "trail"]
                .iter()
                .any(|word| token.text.starts_with(word))
        });
        if is_foreign && mentions.is_empty() && !is_of_next && !is_light {
            return None;
        }
        if !is_foreign || is_light {
            read_phrase(phrase, before, &mut mentions, &mut notes);
        }
    }
    let first = tokens.iter().find(|token| is_known_noun(token))?.meaning().topic()?;
    let is_shape = |intent: &&Intent| {
        intent.topic == first && first.is_object() && intent.kind == IntentKind::Add && first.name != "light"
    };
    let objects = Vec::from_iter(
        reading.intents.iter().filter(is_shape).map(|intent| Intent { place: None, ..intent.clone() }),
    );

    let sights = Vec::from_iter(mentions.iter().filter(|mention| mention.is_sight()));
    let has_article = tokens.iter().any(|token| token.is(Word::A));
    let is_all_plants = mentions.iter().all(|mention| mention.intent.topic.section == "plants");
    let is_wood =
        |mention: &&Mention| ["forest", "wood", "grove"].iter().any(|word| mention.text.contains(word));
    let is_field = sights.iter().any(|own| FIELDS.contains(&own.intent.topic.name));
    let is_a_place = match sights[..] {
        [] => false,
        // "Fog over the hills" and "a cube by the lake" are about the scene as it is.
        _ if sights.iter().all(|sight| sight.is_definite) => {
            let is_about_view = first.section == "sky" || first == sights[0].intent.topic;
            is_about_view
                && sights
                    .iter()
                    .any(|sight| !matches!(sight.intent.topic.name, "mountains" | "hills" | "valleys"))
        }
        _ if is_field => true,
        // "A mountain of books".
        [_] if mentions.len() == 1
            && matches!(&tokens[..], [.., before, last] if last.is(Word::Unknown) && (before.text == "of" || is_known_noun(before))) =>
        {
            false
        }
        _ if is_all_plants && !has_article => sights.iter().any(is_wood),
        // "Cliffs" and "big waves" ask for more of them.
        [only] if mentions.len() == 1 && !has_article => {
            let topic = only.intent.topic;
            topic.is("replaces") || topic.is("sight") || !only.intent.is_plural && topic.subject != "sky"
        }
        _ => true,
    };
    let is_planting = is_all_plants && !has_article && !is_field;
    notes.extend(reading.notes.iter().filter(|note| note.contains("was read as")).cloned());
    is_a_place.then_some(Description { mentions, objects, is_planting, notes })
}

/// `before` is the word that leads up to the phrase.
fn read_phrase(
    phrase: &[Token],
    before: Option<&Token>,
    mentions: &mut Vec<Mention>,
    notes: &mut Vec<String>,
) {
    // In a landscape, a tower or a pool is no object, and light is the sun's.
    let names =
        |token: &Token| token.meaning().topic().filter(|topic| is_known_noun(token) && !topic.is_object());
    let is_denied = before.is_some_and(|before| before.is(Word::No) || before.is(Word::Without));
    let has_adjective = phrase.iter().any(|token| matches!(token.meaning(), Meaning::Adjective(_)));
    let is_definite = before.is_some_and(|before| before.is(Word::The) || before.is(Word::This))
        && !has_adjective
        && !phrase.iter().any(|token| SPECIAL_PLACES.contains(&&*token.text));
    let (mut colour, mut quality) = (None, None);
    for (index, token) in phrase.iter().enumerate() {
        let head = phrase[index..].iter().rev().find_map(names);
        match token.entry.beside(head.filter(|_| !is_known_noun(token))) {
            Meaning::Colour(code) => colour = Some((code, token.text.clone())),
            Meaning::Quality(direction) => quality = Some(direction),
            Meaning::Number(_) if token.text != "one" => {
                notes.push(format!("{} was not met: a description cannot set a count", quoted(&token.text)))
            }
            meaning @ (Meaning::Noun(_) | Meaning::Adjective(_))
                if let Some(topic) = meaning.topic().filter(|topic| !topic.is_object()) =>
            {
                let is_noun = matches!(meaning, Meaning::Noun(_));
                // Clouds roll as hills do, and a lake is as flat as a plain.
                let is_of_land = head.is_some_and(|head| matches!(head.section, "land" | "ground"));
                if !is_noun
                    && topic.shapes_land()
                    && !is_of_land
                    && !matches!(topic.name, "alps" | "coast" | "fjord" | "moonscape")
                {
                    continue;
                }
                // "Snow falls".
                if token.text == "falls"
                    && index > 0
                    && names(&phrase[index - 1])
                        .is_some_and(|before| before.is("weather") || before.is("time"))
                {
                    continue;
                }
                let kind = match () {
                    () if is_denied => IntentKind::Remove,
                    () if is_definite => IntentKind::AddIfMissing,
                    () => IntentKind::Add,
                };
                let mut intent = Intent { is_plural: token.is_plural, ..Intent::new(topic, kind) };
                if is_noun && head == Some(topic) && !is_denied {
                    intent.change.look.colour = colour.take();
                    intent.change.quality =
                        quality.take().filter(|quality| !topic.dials_for(quality.aspect).is_empty());
                }
                let is_tree = is_noun
                    && head == Some(topic)
                    && TREES.contains(&token.text.rsplit(' ').next().unwrap_or_default());
                // In "moonlight on still water" it is a place after all.
                let is_lake = token.text == "water"
                    && !is_definite
                    && mentions.iter().all(|own| !own.is_sight())
                    && before.is_some_and(|before| {
                        matches!(before.meaning(), Meaning::Link(Link::At | Link::Over))
                    });
                let text = if is_tree {
                    LONE_TREE
                } else if is_lake {
                    "lake"
                } else {
                    &token.text
                };
                mentions.push(Mention {
                    intent,
                    text: text.to_owned(),
                    head: head.unwrap_or(topic),
                    is_noun,
                    is_definite,
                });
            }
            _ => {}
        }
    }
}
