//! Binds a sentence's words of change to the things that it names.

use super::clauses::clauses;
use super::tokens::Token;
use super::vocabulary::{Meaning, VOCABULARY};

/// What is to be done with one topic.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Wish {
    pub topic: usize,
    pub is_removal: bool,
    pub is_addition: bool,
    /// Whether it is named as something that is there already: "the lake".
    pub is_definite: bool,
    pub is_kept: bool,
    /// An aspect, and how many steps up or down.
    pub turn: Option<(&'static str, f32)>,
    /// The same for a thing that is also brought in: "thick fog".
    pub quality: Option<(&'static str, f32)>,
    pub degree: Option<f32>,
    pub count: Option<u32>,
    pub is_plural: bool,
    pub stuff: Option<&'static str>,
    pub colour: Option<&'static str>,
    pub landmark: Option<&'static str>,
    pub deed: Option<&'static str>,
}

impl Wish {
    fn says_how(&self) -> bool {
        self.is_removal || self.is_addition || self.is_kept || self.turn.is_some()
    }

    pub fn changes_it(&self) -> bool {
        self.is_removal
            || self.turn.is_some()
            || self.quality.is_some()
            || self.stuff.is_some()
            || self.colour.is_some()
            || self.landmark.is_some()
            || self.deed.is_some()
    }
}

/// In the order in which they are to be granted.
pub(super) fn wishes(tokens: &[Token]) -> Vec<Wish> {
    let (mut all, mut carried) = (Vec::<Wish>::new(), None);
    for clause in &clauses(tokens) {
        let (how, usual) = manner(clause);
        let mut topics = Vec::from_iter(clause.iter().filter_map(|token| {
            if let Meaning::Topic(topic) = token.meaning { Some((topic, token.is_plural)) } else { None }
        }));
        let mut how = described(how, &mut topics, usual);
        // "Remove the trees and the lake", but not "fewer trees and a lake".
        if let Some(Wish { is_removal, is_addition, turn, degree, is_definite, .. }) =
            carried.filter(|_| !how.says_how() && how.quality.is_none())
            && (is_addition
                || (how.is_definite == is_definite && clause[0].meaning != Meaning::Particle("filler")))
        {
            how = Wish { is_removal, is_addition, turn, degree, ..how };
        }
        let is_about_it = clause.iter().any(|token| token.meaning == Meaning::Particle("it"));
        let is_stuff = how.stuff.is_some()
            || how.landmark.is_some()
            || how.deed.is_some()
            || how.turn.is_some_and(|(aspect, _)| aspect == "size" || aspect == "side");
        if topics.is_empty() && how.changes_it() {
            let earlier = all.last().map(|wish| wish.topic).filter(|&topic| {
                let has_dial = how.turn.is_some_and(|(aspect, _)| {
                    aspect != "amount" && !VOCABULARY.topics[topic].dials(aspect).is_empty()
                });
                usual.is_none()
                    || has_dial
                    || (is_about_it
                        && how.turn.is_some_and(|(aspect, _)| aspect != "amount" && aspect != "light"))
            });
            topics.extend(
                earlier
                    .or(usual)
                    .or(VOCABULARY.topic("thing").filter(|_| is_stuff))
                    .map(|topic| (topic, false)),
            );
            how.is_definite = true;
            if topics.first().is_some_and(|(topic, _)| Some(*topic) == earlier) && !how.is_removal {
                // A complaint and its cure ask for one change: "too many trees, thin them out".
                all.pop_if(|wish| wish.turn.is_some() && how.turn.is_some());
            }
        }
        // A change is for the last thing named, except that more or less is of whatever comes next: "less choppy water".
        let after_turn = clause
            .iter()
            .skip_while(|token| !matches!(token.meaning, Meaning::Turn { aspect: "amount", .. }));
        let mut named = after_turn
            .filter_map(|token| topics.iter().position(|&(topic, _)| token.meaning == Meaning::Topic(topic)));
        let subject = named.next().unwrap_or(topics.len().saturating_sub(1));
        for (index, &(topic, is_plural)) in topics.iter().enumerate() {
            let plain = Wish {
                is_definite: how.is_definite,
                is_kept: how.is_kept || how.is_removal || how.turn.is_some(),
                ..Wish::default()
            };
            let is_subject =
                index == subject || (how.is_removal && !VOCABULARY.topics[topic].section.contains("land"));
            all.push(Wish {
                topic,
                is_plural: is_plural || how.is_plural,
                ..if is_subject { how } else { plain }
            });
        }
        carried = Some(how).filter(|_| {
            clause.last().is_some_and(|token| token.meaning == Meaning::Particle("and")) && !topics.is_empty()
        });
    }
    all.retain(|wish| !wish.is_kept);
    in_order(all)
}

pub(super) fn in_order(mut all: Vec<Wish>) -> Vec<Wish> {
    // What stands in for "not night" must not undo the rest.
    let is_stand_in = |wish: &Wish| wish.is_removal && VOCABULARY.topics[wish.topic].is_a_kind();
    all.sort_by_key(|wish| (!is_stand_in(wish), rank(wish.topic), wish.turn.is_some() || wish.is_removal));
    all
}

/// Of two lands the more particular is built last, and so wins.
fn rank(topic: usize) -> usize {
    if VOCABULARY.topics[topic].is_object() { VOCABULARY.topics.len() } else { topic }
}

/// What a clause's words ask, and the topic that they mean if it names none.
fn manner(clause: &[Token]) -> (Wish, Option<usize>) {
    let (mut how, mut meant, mut named_aspect) = (Wish::default(), None, None);
    for token in clause {
        match token.meaning {
            Meaning::Turn { sign, aspect, usual } => {
                // "Less" and "too" turn what follows them round, and "more" leaves it be.
                let earlier = how.turn.filter(|(aspect, _)| *aspect == "amount").map(|(_, sign)| sign);
                let is_particle = earlier.is_some() && aspect == "height";
                how.turn = if is_particle {
                    Some(("amount", sign))
                } else {
                    Some((aspect, sign * earlier.filter(|_| usual.is_some()).unwrap_or(1.0)))
                };
                meant = usual.filter(|_| !is_particle).or(meant);
            }
            Meaning::Quality { sign, aspect } => match how.turn {
                Some(("amount", earlier)) if aspect != "amount" => how.turn = Some((aspect, sign * earlier)),
                _ => how.quality = Some((aspect, sign)),
            },
            Meaning::Degree(degree) => how.degree = Some(degree),
            Meaning::Count(count) => how.count = Some(count),
            Meaning::Stuff(stuff) => how.stuff = Some(stuff),
            Meaning::Colour(colour) => how.colour = Some(colour),
            Meaning::Landmark(name) => how.landmark = Some(name),
            Meaning::Aspect(aspect) => named_aspect = Some(aspect),
            Meaning::Deed(verb) => {
                (how.deed, how.is_removal) = (Some(verb), how.is_removal || verb == "hide")
            }
            // "Not cloudy enough" asks for more, and "enough clouds" for less.
            Meaning::Particle("enough") => {
                let (aspect, sign) = how.quality.take().unwrap_or(("amount", 1.0));
                how.turn = Some((aspect, if how.is_removal { sign } else { -sign }));
            }
            Meaning::Particle("none" | "without") => how.is_removal = true,
            Meaning::Particle("add") => how.is_addition = true,
            Meaning::Particle("the") => how.is_definite = true,
            Meaning::Particle("all") => how.is_plural = true,
            Meaning::Particle("keep" | "sparing") => how.is_kept = true,
            Meaning::Topic(_) | Meaning::Particle(_) => {}
        }
    }
    if let Some((aspect, _)) = &mut how.turn {
        if let Some(named) =
            named_aspect.filter(|named| named != aspect && ["amount", "height"].contains(aspect))
        {
            (*aspect, meant) = (named, meant.filter(|_| named != "amount"));
        }
        how.degree = how.degree.or(how
            .quality
            .take()
            .filter(|(aspect, _)| *aspect == "amount")
            .map(|(_, sign)| if sign > 0.0 { 2.2 } else { 0.45 }));
        how.is_removal = false;
    }
    (how, meant)
}

/// Settles the words that mean one thing beside one topic and another beside the next.
fn described(mut how: Wish, topics: &mut Vec<(usize, bool)>, usual: Option<usize>) -> Wish {
    let name = |topic: usize| VOCABULARY.topics[topic].name;
    let has = |topics: &[(usize, bool)], wanted: &str| topics.iter().any(|&(topic, _)| name(topic) == wanted);
    let is_watery = has(topics, "water") || has(topics, "sea");
    let swap = |topics: &mut Vec<(usize, bool)>, from: &[&str], to: &str| {
        topics.retain(|&(topic, _)| !from.contains(&name(topic)));
        topics.extend(VOCABULARY.topic(to).map(|topic| (topic, false)));
    };
    if topics.iter().any(|&(topic, _)| VOCABULARY.topics[topic].is_object() && name(topic) != "light") {
        how.stuff =
            how.stuff.or(has(topics, "rock").then_some("rock")).or(has(topics, "calm").then_some("mirror"));
        how.stuff = how.stuff.or(how.quality.take_if(|(aspect, _)| *aspect == "clarity").map(|_| "glass"));
        how.colour = how.colour.or(has(topics, "green").then_some("#3c9a40"));
        topics.retain(|&(topic, _)| VOCABULARY.topics[topic].is_object());
    } else if has(topics, "light")
        && !how.is_addition
        && !how.is_removal
        && how.count.is_none()
        && how.colour.is_none()
        && (topics.len() > 1 || how.turn.is_some() || how.stuff.is_some() || how.quality.is_some())
    {
        // "Morning light", "more light" and "golden light" are the sun's, and "light fog" is thin.
        how.quality = how
            .quality
            .or(topics.last().is_some_and(|&(topic, _)| name(topic) != "light").then_some(("amount", -1.0)));
        swap(topics, &["light"], if topics.len() > 1 { "" } else { "exposure" });
    } else if is_watery && (has(topics, "crags") || usual.is_some_and(|topic| name(topic) == "crags")) {
        swap(topics, &["crags", "water", "sea"], "waves");
    } else if is_watery && how.stuff.is_some() {
        swap(topics, &[], "calm");
    } else if is_watery && has(topics, "green") {
        how.colour = Some("#1c6a48");
        swap(topics, &["green"], "");
    } else if let Some(usual) = usual.filter(|_| how.turn.is_some_and(|(aspect, _)| aspect == "amount")) {
        // "Make the valleys foggier" is about fog.
        *topics = vec![(usual, false)];
    } else if how.turn.is_some_and(|(aspect, _)| aspect == "nearness") {
        swap(topics, &Vec::from_iter(topics.iter().map(|&(topic, _)| name(topic))), "camera");
    }
    how
}
