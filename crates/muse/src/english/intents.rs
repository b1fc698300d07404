//! Works out what a sentence's clauses ask for, and of which topics.
//!
//! Only a clause's main phrase is an order. A linked phrase is one if it says when ("at dusk") or what something
//! is to become ("into an island"). If it says where, or if it hangs on a thing that is not known, it orders nothing.

use burysu_scene::{Document, ObjectKind, quoted};

pub(super) use super::intent_kind::IntentKind;
use super::located::{Located, take_located};
use super::permission::{self, Permission, names_all_land};
use super::phrases::{Clause, Phrase, clauses};
use super::qualifiers::{Appearance, Change, Measure, Modifier, Qualifiers};
use super::tokens::{Token, tokens};
use super::vocabulary::{Direction, Link, Meaning, Topic, Verb, Word};

/// What is to be done with one topic.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Intent {
    pub topic: &'static Topic,
    pub kind: IntentKind,
    pub change: Change,
    pub which: Appearance,
    pub count: Option<(u32, String)>,
    pub is_plural: bool,
    pub place: Option<Location>,
    pub permission: Permission,
}

/// Where a sentence wants something.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Location {
    pub link: Link,
    pub topic: Option<&'static Topic>,
    pub text: String,
    /// Whether an order is meant for this part of the scene and no other.
    pub is_exclusive: bool,
}

/// All that was made of a sentence.
#[derive(Debug, Default)]
pub(super) struct Interpretation {
    pub intents: Vec<Intent>,
    pub located: Vec<Located>,
    /// The topics that it names without ordering them.
    pub mentioned: Vec<&'static Topic>,
    /// Those that it says to keep.
    pub kept: Vec<&'static Topic>,
    pub unknown: Vec<String>,
    /// Typos that were corrected, and phrases that were left out.
    pub notes: Vec<String>,
    /// Numbers and colours that no intent holds.
    pub unmet: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    /// None is named, or the whole scene is.
    Scene,
    Topic(&'static Topic),
    Foreign,
}

struct IntentParser<'a> {
    document: &'a Document,
    has_selection: bool,
    reading: Interpretation,
    /// What "it" would mean.
    referent: Subject,
    /// The colours that ask for nothing, by their tokens' indices.
    idle: Vec<usize>,
}

impl Intent {
    pub fn new(topic: &'static Topic, kind: IntentKind) -> Self {
        let (change, which) = Default::default();
        Self {
            topic,
            kind,
            change,
            which,
            count: None,
            is_plural: false,
            place: None,
            permission: Permission::None,
        }
    }

    /// The words of the numbers and the colours that it holds.
    pub fn particulars(&self) -> impl Iterator<Item = &str> {
        let colours = [&self.change.look.colour, &self.which.colour, &self.count].into_iter().flatten();
        self.change
            .measures
            .iter()
            .map(|measure| measure.text.as_str())
            .chain(colours.map(|(_, text)| text.as_str()))
    }
}

pub(super) fn read(sentence: &str, document: &Document, has_selection: bool) -> Interpretation {
    let mut tokens = tokens(sentence);
    let located = take_located(&mut tokens);
    let count = |test: &dyn Fn(&Token) -> bool| tokens.iter().filter(|token| test(token)).count();
    let sure = count(&|token| token.meaning().topic().is_some() && token.corrected.is_none());
    let strange = count(&|token| token.is(Word::Unknown));
    // Among words that mean nothing here, one that is nearly known is more likely not.
    for token in tokens.iter_mut().filter(|_| sure == 0 && strange > 0) {
        if token.corrected.take().is_some() {
            token.means(Meaning::Word(Word::Unknown));
        }
    }
    let mut parser = IntentParser {
        document,
        has_selection,
        reading: Interpretation { located, ..Interpretation::default() },
        referent: Subject::Scene,
        idle: Vec::new(),
    };
    let clauses = coordinated(clauses(&tokens));
    // A sentence with far more unknown words than topics is about something else.
    if strange <= 2 * sure + 2 {
        let mut is_heeded = true;
        for clause in &clauses {
            is_heeded = parser.read_clause(clause, is_heeded || clause.conjunction != Word::With);
        }
    }

    let IntentParser { mut reading, idle, .. } = parser;
    let phrases = clauses
        .iter()
        .flat_map(|clause| clause.linked.iter().map(|(_, phrase)| phrase).chain([&clause.main]));
    let mut spoken = Vec::from_iter(phrases.flat_map(|phrase| &phrase.tokens));
    spoken.sort_by_key(|token| token.index);
    for token in spoken {
        let is_held = |text: &str| text == token.text || text.ends_with(&format!(" {}", token.text));
        match token.entry.beside(None) {
            Meaning::Word(Word::Unknown | Word::Foreign) if !reading.unknown.contains(&token.text) => {
                reading.unknown.push(token.text.clone())
            }
            Meaning::Number(_) | Meaning::Colour(_)
                if token.text != "one"
                    && !idle.contains(&token.index)
                    && !reading.intents.iter().flat_map(Intent::particulars).any(is_held) =>
            {
                reading.unmet.push(token.text.clone())
            }
            _ => {}
        }
        let corrected = token.corrected.as_ref();
        reading
            .notes
            .extend(corrected.map(|word| format!("{} was read as {}", quoted(&token.text), quoted(word))));
    }
    reading.mentioned.retain(|&topic| reading.intents.iter().all(|intent| intent.topic != topic));
    reading
}

/// Gives clauses that "and" joins the words that they share.
fn coordinated(clauses: Vec<Clause>) -> Vec<Clause> {
    let is_comparative =
        |token: &&Token| matches!(token.meaning(), Meaning::Comparative(_) | Meaning::Action(_));
    let is_bare = |phrase: &Phrase| {
        phrase.verb().is_none() && !phrase.tokens.iter().any(|token| is_comparative(&token))
    };
    let mut done = Vec::<Clause>::new();
    for mut clause in clauses {
        let Some((last, head)) =
            done.last_mut().zip(clause.main.head_index()).filter(|_| clause.conjunction == Word::And)
        else {
            done.push(clause);
            continue;
        };
        let article = clause.main.article();
        let is_land =
            clause.main.topic().is_none_or(|topic| !matches!(topic.section, "sky" | "camera" | "objects"));
        let is_plain = is_bare(&clause.main) && clause.linked.is_empty();
        // "Sheep on the hills and the shore".
        if let Some((link, place)) = last.linked.last()
            && (is_plain && is_land && place.article() == article && !matches!(link, Link::To | Link::Like))
            && place.topic().is_none_or(|topic| topic.section != "sky")
        {
            last.linked.push((*link, clause.main));
            continue;
        }
        let is_alike = last.main.article() == article && article != Some(Word::A);
        if is_plain && is_alike && last.conjunction == Word::With {
            clause.conjunction = Word::With;
        }
        let predicate = &clause.main.tokens[head + 1..];
        let ends_at_head = last.main.head_index().is_some_and(|head| head + 1 == last.main.tokens.len());
        if is_alike
            && ends_at_head
            && clause.main.verb().is_none()
            && last.main.verb() == Some(Verb::Make)
            && !predicate.is_empty()
        {
            // "Make the trees and the hills taller".
            last.main.tokens.extend_from_slice(predicate);
            clause.main.tokens.insert(0, Token::implied(Meaning::Verb(Verb::Make)));
        } else if is_bare(&clause.main) && predicate.is_empty() {
            // "Remove the trees and the lake", but not "fewer trees and a lake".
            let has_quality =
                clause.main.tokens.iter().any(|token| matches!(token.meaning(), Meaning::Quality(_)));
            let is_shared = |token: &&Token| match token.meaning() {
                Meaning::Verb(Verb::Add | Verb::Keep | Verb::Show) => true,
                Meaning::Verb(Verb::Remove) => is_alike && !has_quality,
                _ => is_alike && !has_quality && is_comparative(token) && !token.text.is_empty(),
            };
            let lead = &last.main.tokens[..last.main.head_index().unwrap_or(0)];
            clause.main.tokens.splice(..0, lead.iter().filter(is_shared).cloned());
        }
        done.push(clause);
    }
    done
}

impl IntentParser<'_> {
    /// Gives whether what follows it after "with" is an order too. `is_heeded` is that of the clause before.
    fn read_clause(&mut self, clause: &Clause, is_heeded: bool) -> bool {
        let main = &clause.main;
        let verb = clause.main.verb();
        let phrases = || [main].into_iter().chain(clause.linked.iter().map(|(_, phrase)| phrase));
        if verb == Some(Verb::Keep) {
            phrases().for_each(|phrase| self.mention(phrase));
            // "Don't flatten the hills" forbids one thing, and "keep the hills" all.
            let forbids = |token: &Token| {
                matches!(
                    token.meaning(),
                    Meaning::Comparative(_) | Meaning::Adjective(_) | Meaning::Verb(Verb::Add)
                )
            };
            self.reading.kept.extend(main.topic().filter(|_| !main.tokens.iter().any(forbids)));
            return false;
        }
        let subject = self.subject(main);
        let mut result = None;
        let mut old = None;
        let mut others = Vec::new();
        for (link, phrase) in &clause.linked {
            if result.is_none() && is_result(*link, phrase, main, subject) {
                result = Some((*link, phrase));
            } else if *link == Link::InsteadOf {
                old = Some(phrase);
            } else if verb != Some(Verb::Remove)
                && says_when(*link, phrase, verb.is_none() && subject != Subject::Foreign)
            {
                self.read_phrase(phrase, phrase.topic(), None, None, Permission::None);
            } else {
                // After an unknown word, this may be its object and no place: "obliterate the trees".
                if matches!(phrase.tokens[0].meaning(), Meaning::Link(_)) || main.article().is_some() {
                    self.mention(phrase);
                }
                // One who asks for "sunset over a volcano" should hear why there is none.
                if subject != Subject::Foreign
                    && main.topic().is_none_or(|topic| !topic.is("travels"))
                    && !phrase.is_definite()
                    && phrase.topic().is_some()
                    && !matches!(link, Link::Like | Link::Of)
                {
                    self.reading
                        .notes
                        .push(format!("{} says only where, and adds nothing", quoted(&phrase.text())));
                }
                others.push((*link, phrase));
            }
        }

        let has_exception =
            verb == Some(Verb::Remove) && clause.linked.iter().any(|(link, _)| *link == Link::Except);
        let is_foreign = subject == Subject::Foreign || result.is_some_and(|(_, phrase)| phrase.is_foreign());
        if is_foreign || has_exception || !is_heeded {
            self.leave_out(clause);
            self.referent = Subject::Foreign;
            return false;
        }
        let topic = if let Subject::Topic(topic) = subject { Some(topic) } else { None };
        let place = others
            .iter()
            .find_map(|&(link, phrase)| Location::of(link, phrase, main))
            .or(Location::within(main));
        let first = self.reading.intents.len();
        match result {
            Some((link, phrase)) => self.becomes(main, topic, link, phrase, place),
            // Nothing is taken away until it is known what comes in its place.
            None if matches!(verb, Some(Verb::Replace | Verb::Fill)) => self.mention(main),
            // "Take me to the lake".
            None if subject == Subject::Scene
                && main.tokens.iter().all(|token| {
                    token.is(Word::Filler)
                        || matches!(token.meaning(), Meaning::Verb(Verb::Make | Verb::Move))
                })
                && let Some(Location { link: Link::To, topic: Some(goal), .. }) = place =>
            {
                self.reading.intents.push(Intent::new(goal, IntentKind::Show))
            }
            None => {
                let permission =
                    if old.is_some_and(names_all_land) { Permission::Replace } else { Permission::None };
                self.read_phrase(main, topic, verb, place, permission);
                self.displace(old.and_then(Phrase::topic), first);
            }
        }
        if !permission::is_unqualified(clause, &others) {
            self.reading
                .intents
                .iter_mut()
                .skip(first)
                .for_each(|intent| intent.permission = Permission::None);
        }
        if let Some(intent) =
            self.reading.intents[first..].last().filter(|_| main.head().is_some() || result.is_some())
        {
            self.referent = Subject::Topic(topic.filter(|_| result.is_none()).unwrap_or(intent.topic));
        }
        verb != Some(Verb::Remove) || clause.conjunction == Word::With
    }

    fn subject(&self, main: &Phrase) -> Subject {
        if let Some(head) = main.head() {
            return head
                .meaning()
                .topic()
                .map_or(Subject::Foreign, |topic| Subject::Topic(self.sense(topic, main)));
        }
        if main.has(Word::Part) || (main.has(Word::Generic) && main.has(Word::The) && !main.has(Word::It)) {
            return Subject::Scene;
        }
        let meanings = || main.tokens.iter().map(Token::meaning);
        let suits_an_object = matches!(main.verb(), Some(Verb::Move | Verb::Remove | Verb::Add))
            || meanings().any(|meaning| match meaning {
                Meaning::Comparative(direction) | Meaning::Quality(direction) => {
                    !matches!(direction.aspect, "amount" | "light")
                }
                _ => matches!(meaning, Meaning::Stuff(_) | Meaning::Colour(_) | Meaning::Action(_)),
            });
        // The weather, the time and the view are the scene's, whatever was named last.
        let is_of_scene = meanings()
            .filter_map(Meaning::topic)
            .any(|topic| topic.is("weather") || topic.is("time") || topic.section == "camera");
        let is_about_it = main.has(Word::It)
            || meanings().any(|meaning| matches!(meaning, Meaning::Stuff(_) | Meaning::Action(_)));
        // With nothing selected, "it" is the newest object only for what nothing but an object can do.
        let needs_an_object = meanings().any(|meaning| match meaning {
            Meaning::Comparative(direction) => direction.usual.is_none() && direction.aspect != "amount",
            _ => matches!(meaning, Meaning::Stuff(_) | Meaning::Action(_)),
        });
        match self.referent {
            _ if is_of_scene => Subject::Scene,
            Subject::Scene if is_about_it && suits_an_object && (self.has_selection || needs_an_object) => {
                Topic::named("thing").map_or(Subject::Scene, Subject::Topic)
            }
            Subject::Topic(_)
                if !is_about_it
                    && meanings().any(|meaning| {
                        matches!(meaning, Meaning::Comparative(Direction { usual: Some(_), .. }))
                    }) =>
            {
                Subject::Scene
            }
            referent => referent,
        }
    }

    /// "Light" is a lamp where one is counted, added or there to be meant, and otherwise the sun's.
    fn sense(&self, topic: &'static Topic, phrase: &Phrase) -> &'static Topic {
        let of_sky = phrase.tokens.iter().any(|token| {
            token.meaning().topic().is_some_and(|topic| topic.section == "sky" && topic.is("time"))
        });
        let is_lamp = match phrase.article() {
            Some(Word::The) => self.document.main(ObjectKind::Light).is_some(),
            Some(_) => true,
            None => phrase.verb() == Some(Verb::Add) && phrase.tokens.len() == 2,
        };
        let is_daylight = phrase.head().is_some_and(|head| head.text == "light") && (of_sky || !is_lamp);
        Topic::named("lighting").filter(|_| is_daylight).unwrap_or(topic)
    }

    fn mention(&mut self, phrase: &Phrase) {
        self.reading
            .mentioned
            .extend(phrase.tokens.iter().filter_map(|token| token.entry.beside(None).topic()));
        let is_colour = |token: &&Token| matches!(token.meaning(), Meaning::Colour(_));
        self.idle.extend(phrase.tokens.iter().filter(is_colour).map(|token| token.index));
    }

    fn leave_out(&mut self, clause: &Clause) {
        // An unknown word with no article may be a verb or an adjective, which a model can make out.
        if clause.main.article() == Some(Word::A)
            || clause.main.has(Word::Foreign)
            || clause.conjunction == Word::With
        {
            self.mention(&clause.main);
        }
        let is_known = |token: &Token| {
            matches!(
                token.meaning(),
                Meaning::Noun(_) | Meaning::Adjective(_) | Meaning::Colour(_) | Meaning::Number(_)
            )
        };
        self.idle.extend(
            clause
                .main
                .tokens
                .iter()
                .filter(|token| matches!(token.meaning(), Meaning::Colour(_)))
                .map(|token| token.index),
        );
        if clause.main.tokens.iter().any(is_known) {
            let linked = clause.linked.iter().filter(|(link, _)| matches!(link, Link::To | Link::Except));
            let text = Vec::from_iter(
                [&clause.main].into_iter().chain(linked.map(|(_, phrase)| phrase)).map(Phrase::text),
            );
            self.reading.notes.push(format!("{} was left out", quoted(&text.join(" "))));
        }
    }

    /// "Turn the land into an island", "replace the sphere with a cube", "cover the hills with snow".
    fn becomes(
        &mut self,
        main: &Phrase,
        old: Option<&'static Topic>,
        link: Link,
        new: &Phrase,
        place: Option<Location>,
    ) {
        let verb = main.verb();
        let first = self.reading.intents.len();
        // A hill cannot be made of the lake alone.
        let shapes_a_part =
            old.is_some_and(|old| old.section != "land") && new.topic().is_some_and(Topic::shapes_land);
        let part = shapes_a_part.then(|| Location {
            link,
            topic: old,
            text: format!("the {}", old.map_or("", |old| old.label)),
            is_exclusive: true,
        });
        // What is said of the scene on the way still holds: "make it a misty island".
        let qualifiers = Qualifiers::of(main, old, verb);
        self.read_modifiers(&qualifiers, old, main, verb, None);
        self.mention(main);
        self.idle.retain(|&index| main.tokens.iter().all(|token| token.index != index));
        self.read_phrase(new, new.topic(), None, part.or(place), permission::to_become(main, old, new));
        if let Some(intent) = self.reading.intents[first..].last_mut().filter(|_| verb == Some(Verb::Fill))
            && intent.topic.is("single")
        {
            intent.change.comparative = Some(Direction { aspect: "amount", sign: 1.0, usual: None });
        }
        let are_objects = old.zip(new.topic()).is_some_and(|(old, new)| old.is_object() && new.is_object());
        if verb == Some(Verb::Replace) || (are_objects && verb == Some(Verb::Make) && link == Link::To) {
            self.displace(old, first);
        }
    }

    /// Removes what the intents from `first` on take the place of. New land takes the old one's by itself.
    fn displace(&mut self, old: Option<&'static Topic>, first: usize) {
        let new = &self.reading.intents[first..];
        let is_displaced = |old: &&Topic| {
            !new.is_empty() && new.iter().all(|new| !new.topic.shapes_land() && new.topic != *old)
        };
        if let Some(old) = old.filter(|old| !old.shapes_land()).filter(is_displaced) {
            self.reading.intents.insert(first, Intent::new(old, IntentKind::Remove));
        }
    }

    /// The intents of one phrase: its modifiers', then its head's.
    fn read_phrase(
        &mut self,
        phrase: &Phrase,
        head: Option<&'static Topic>,
        verb: Option<Verb>,
        place: Option<Location>,
        permission: Permission,
    ) {
        let mut qualifiers = Qualifiers::of(phrase, head, verb);
        let first = self.reading.intents.len();
        self.read_modifiers(&qualifiers, head, phrase, verb, place.as_ref());
        hand_out_measures(&mut qualifiers, &mut self.reading.intents[first..], head);
        // "Replace the land with alpine terrain".
        if head.is_some_and(|head| head.section == "land") {
            for intent in &mut self.reading.intents[first..] {
                intent.permission = intent.permission.max(permission);
            }
        }

        let change = &qualifiers.change;
        let direction =
            change.comparative.or(change.quality.filter(|_| verb.is_some() || phrase.has(Word::It)));
        let Some(topic) = topic_meant(phrase, head, verb, change, direction) else { return };
        let Some(kind) = kind_of_intent(phrase, topic, verb, &qualifiers, place.is_some(), permission) else {
            return;
        };
        if kind == IntentKind::Show {
            self.mention(phrase);
            // A shot that is asked for by name is not turned away again.
            if self.reading.intents[first..].iter().any(|intent| intent.topic.section == "camera") {
                return;
            }
        }
        // A complaint and its cure ask for one change: "too many trees, thin them out".
        if phrase.head().is_none() && change.comparative.is_some() {
            self.reading.intents.pop_if(|last| {
                last.topic == topic
                    && last.change.steps().map(|(aspect, _)| aspect)
                        == direction.map(|direction| direction.aspect)
                    && last.kind == IntentKind::Adjust
            });
        }

        let is_plural = phrase.has(Word::All)
            || phrase
                .head()
                .map_or(phrase.tokens.iter().any(|token| token.text == "them"), |head| head.is_plural);
        let Qualifiers { change, count, which, .. } = qualifiers;
        let is_named = Some(topic) == head;
        let permission = permission.max(permission::of_head(topic, kind, &change, phrase, verb, is_named));
        self.reading.intents.push(Intent { topic, kind, change, which, count, is_plural, place, permission });
    }

    /// Adds an intent for each word beside the head that is an order of its own.
    fn read_modifiers(
        &mut self,
        qualifiers: &Qualifiers,
        head: Option<&'static Topic>,
        phrase: &Phrase,
        verb: Option<Verb>,
        place: Option<&Location>,
    ) {
        for modifier in &qualifiers.modifiers {
            let Modifier { topic, sign, .. } = *modifier;
            if !applies(modifier, head, phrase) {
                self.reading.mentioned.push(topic);
                if !phrase.is_definite() || !modifier.is_attributive {
                    let of = head.map_or("scene", |head| head.label);
                    self.reading.notes.push(format!(
                        "{} was not taken as an order for the {of}",
                        quoted(&modifier.token.text)
                    ));
                }
                continue;
            }
            let kind = match sign {
                _ if modifier.is_negated || (verb == Some(Verb::Remove) && head.is_none()) => {
                    IntentKind::Remove
                }
                Some(_) => IntentKind::Adjust,
                None => IntentKind::Add,
            };
            let mut intent = Intent::new(topic, kind);
            intent.change.comparative = sign.map(|sign| Direction { aspect: "amount", sign, usual: None });
            intent.change.degree = qualifiers.change.degree.filter(|_| qualifiers.change.steps().is_none());
            intent.permission = permission::of_modifier(modifier, head, phrase, verb);
            intent.place = place.filter(|_| !modifier.is_attributive).cloned();
            self.reading.intents.push(intent);
        }
    }
}

/// A number goes to the word that can take it: to "flood" in "flood the valley to 900 m". `intents` are those of the
/// phrase's modifiers, and what they leave is the head's.
fn hand_out_measures(qualifiers: &mut Qualifiers, intents: &mut [Intent], head: Option<&Topic>) {
    for intent in intents {
        let is_attributive = qualifiers
            .modifiers
            .iter()
            .any(|modifier| modifier.topic == intent.topic && modifier.is_attributive);
        let is_its_own = |measure: &mut Measure| {
            let is_heads = is_attributive && head.is_some_and(|head| measure.path(head).is_some());
            let is_factor = measure.unit == "times" && intent.change.comparative.is_some();
            (measure.path(intent.topic).is_some() && !is_heads) || is_factor
        };
        let measures = Vec::from_iter(qualifiers.change.measures.extract_if(.., is_its_own));
        intent.change.measures = measures;
    }
}

/// The phrase's head, or else the topic that its comparative or its unit is usually about.
fn topic_meant(
    phrase: &Phrase,
    head: Option<&'static Topic>,
    verb: Option<Verb>,
    change: &Change,
    direction: Option<Direction>,
) -> Option<&'static Topic> {
    let by_unit = change.measures.iter().find_map(|measure| match (measure.unit, measure.aspect) {
        ("mm", _) => Some("camera"),
        (_, "light") => Some("exposure"),
        (_, "height" | "length") => Some("land"),
        _ => None,
    });
    let usual = direction.and_then(|direction| direction.usual).or(by_unit).and_then(Topic::named);
    // "An island, and make it darker" is not about the island, nor "a wider view of the valley" about the valley.
    let is_other = head.zip(direction).is_some_and(|(head, direction)| {
        let lacks_it = !head.is_object() && head.dials_for(direction.aspect).is_empty();
        (lacks_it && (phrase.head().is_none() || direction.aspect == "nearness"))
            || (verb == Some(Verb::Show) && direction.usual == Some("camera"))
    });
    head.filter(|_| !is_other || usual.is_none()).or(usual)
}

/// `None` if the phrase asks nothing of its head, as "make the hills snowy" asks nothing of the hills.
fn kind_of_intent(
    phrase: &Phrase,
    topic: &Topic,
    verb: Option<Verb>,
    Qualifiers { change, modifiers, .. }: &Qualifiers,
    has_place: bool,
    permission: Permission,
) -> Option<IntentKind> {
    let is_predicated = modifiers.iter().any(|modifier| !modifier.is_attributive || modifier.is_negated);
    let has_predicate = phrase.head_index().is_some_and(|head| head + 1 < phrase.tokens.len());
    let is_definite = phrase.is_definite()
        || phrase.head().is_none()
        || (phrase.article().is_none() && has_predicate && matches!(verb, Some(Verb::Make | Verb::Is)));
    let kind = match verb {
        Some(Verb::Remove) if change.comparative.is_none() => IntentKind::Remove,
        Some(Verb::Add) if topic.is_object() && !is_definite => IntentKind::Add,
        // "Drop a sphere".
        None if topic.is_object() && phrase.article() == Some(Word::A) && change.action.is_none() => {
            IntentKind::Add
        }
        _ if change.is_alteration() || (is_definite && !change.is_empty()) => IntentKind::Adjust,
        _ if is_predicated
            && (is_definite
                || modifiers.iter().any(|modifier| modifier.sign.is_some() || modifier.is_negated)) =>
        {
            return None;
        }
        // The sunset is shown by bringing it about.
        Some(Verb::Show) if is_definite && topic.section != "sky" => IntentKind::Show,
        Some(Verb::Move | Verb::Make | Verb::Add)
            if is_definite && has_place && (topic.is_object() || topic.name == "camera") =>
        {
            IntentKind::Adjust
        }
        Some(Verb::Is | Verb::Move) => return None,
        _ if phrase.head().is_none() => return None,
        _ if is_definite && permission != Permission::Replace => IntentKind::AddIfMissing,
        _ => IntentKind::Add,
    };
    Some(kind)
}

/// Whether a word beside a head is an order of its own. "Misty" is in "misty lake"; "mountain" is not in
/// "mountain lake", nor "rugged" in "rugged trees".
fn applies(modifier: &Modifier, head: Option<&Topic>, phrase: &Phrase) -> bool {
    let topic = modifier.topic;
    let is_noun = matches!(modifier.token.meaning(), Meaning::Noun(_));
    // "Make the picture sharper" is not about the land.
    let is_of_picture = phrase.has(Word::Generic) && phrase.has(Word::The) && !topic.is("replaces");
    let Some(head) = head else { return !(is_of_picture && topic.shapes_land()) };
    if topic.shapes_land() {
        let says_which = modifier.is_attributive && phrase.is_definite();
        return !says_which
            && (head.section == "land" || (matches!(head.section, "ground" | "camera") && !is_noun));
    }
    if head.is_object() {
        return !modifier.is_attributive && (topic.section == "sky" || topic.section == "camera");
    }
    !topic.is_object()
        && (topic.is("time")
            || topic.is("weather")
            || topic.section == "camera"
            || topic.section == head.section
            || matches!(head.section, "land" | "ground")
            || (topic.section == "water" && head.section == "sky" && !is_noun))
}

/// Whether a linked phrase says what the main one is to become.
fn is_result(link: Link, phrase: &Phrase, main: &Phrase, subject: Subject) -> bool {
    let verb = main.verb();
    let is_scene = subject == Subject::Scene;
    let moves = main.tokens.iter().any(|token| matches!(token.meaning(), Meaning::Comparative(_)));
    let is_ground = matches!(subject, Subject::Topic(topic) if matches!(topic.section, "land" | "ground"));
    phrase.head().is_some()
        && !moves
        && match (link, verb) {
            (Link::To | Link::For | Link::By, Some(Verb::Replace))
            | (Link::To | Link::At, Some(Verb::Fill)) => true,
            (Link::Like, _) => {
                phrase.topic().is_some()
                    && (is_scene || is_ground)
                    && !["as", "than"].contains(&&*phrase.tokens[0].text)
            }
            (Link::To, Some(Verb::Remove | Verb::Move)) => false,
            (Link::To, _) => {
                let is_implied = !matches!(phrase.tokens[0].meaning(), Meaning::Link(_));
                let is_camera = matches!(subject, Subject::Topic(topic) if topic.name == "camera");
                !phrase.is_definite() && !is_camera && (is_scene || is_implied || verb == Some(Verb::Make))
                    || (is_camera && phrase.topic().is_some_and(|topic| topic.section == "camera"))
            }
            _ => false,
        }
}

/// Whether a linked phrase gives the time, the weather or the shot: "at dusk" and "in thick fog" do, and "above the
/// clouds" does not.
fn says_when(link: Link, phrase: &Phrase, is_description: bool) -> bool {
    let Some(topic) = phrase.topic() else { return false };
    match link {
        Link::From | Link::At if topic.section == "camera" => !topic.add.is_empty() && !phrase.is_definite(),
        Link::At | Link::Under | Link::Past | Link::By | Link::Near | Link::For if topic.is("time") => true,
        Link::At | Link::Under | Link::Past if topic.is("weather") => {
            !phrase.is_definite() || (is_description && topic.section == "sky" && link != Link::Past)
        }
        _ => false,
    }
}

impl Location {
    fn of(link: Link, phrase: &Phrase, main: &Phrase) -> Option<Self> {
        let topic = phrase.topic();
        let is_whole = topic.is_some_and(|topic| matches!(topic.name, "sky" | "middle" | "land"))
            && !phrase.has(Word::Part);
        let is_order = main.verb().is_some()
            || main.tokens.iter().any(|token| matches!(token.meaning(), Meaning::Comparative(_)));
        let names_a_place = phrase.head().is_some() || phrase.has(Word::Part);
        (names_a_place && !matches!(link, Link::For | Link::Like | Link::Of)).then(|| Self {
            link,
            topic,
            text: phrase.text(),
            is_exclusive: is_order && !is_whole && (phrase.article() != Some(Word::A) || main.is_definite()),
        })
    }

    /// For an order that names a part: "flatten the top of the hill".
    fn within(main: &Phrase) -> Option<Self> {
        let part = main.tokens.iter().position(|token| token.is(Word::Part))?;
        let named = main.tokens.get(part..=main.head_index().unwrap_or(part).max(part))?;
        let text = format!("the {}", Phrase { tokens: named.to_vec() }.text());
        let is_adjusted = main.is_definite() && main.topic().is_none_or(|topic| !topic.is_object());
        (is_adjusted || main.head().is_none()).then_some(Self {
            link: Link::At,
            topic: None,
            text,
            is_exclusive: true,
        })
    }
}
