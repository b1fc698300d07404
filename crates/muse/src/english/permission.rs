//! How far a clause's wording asks for a change of land that the user imported or sculpted.
//!
//! A sentence changes all of the land or none, so any sign that less is meant withholds permission.

use super::phrases::{Clause, Phrase};
use super::vocabulary::{Link, Meaning, Topic, Verb, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Permission {
    None,
    /// Its heights may change.
    Reshape,
    /// Other land may take its place.
    Replace,
}

/// Whether a phrase names all of the land: "the terrain", "the hills" or "the island", but not "the hill".
pub(super) fn names_all_land(phrase: &Phrase) -> bool {
    let is_all = |topic: &Topic| {
        topic.name == "land"
            || (topic.is("replaces")
                && (topic.there != "always" || phrase.head().is_some_and(|head| head.is_plural)))
    };
    phrase.topic().is_some_and(is_all) && !phrase.has(Word::Part)
}

/// Whether a clause is about the land with no ifs: nothing in it is unknown, and nothing says where.
/// `others` are its linked phrases but for those that say when, or what the land is to become.
pub(super) fn is_unqualified(clause: &Clause, others: &[(Link, &Phrase)]) -> bool {
    let main = &clause.main;
    let points_at_one = main.topic().is_some_and(|topic| topic.there == "always")
        && !names_all_land(main)
        && main.tokens.iter().any(|token| token.is(Word::The) && ["this", "that"].contains(&&*token.text));
    let is_everywhere = |&(link, phrase): &(Link, &Phrase)| {
        matches!(link, Link::At | Link::To | Link::From) && names_all_land(phrase)
    };
    !points_at_one
        && main.verb() != Some(Verb::Show)
        && !main.has(Word::Unknown)
        && !main.has(Word::Part)
        && !main.tokens.iter().any(|token| ["here", "there"].contains(&&*token.text))
        && others.iter().all(is_everywhere)
}

/// For "replace `old` with `new`" and "turn `old` into `new`". `subject` is the topic that `old` stands for.
pub(super) fn to_become(old: &Phrase, subject: Option<&Topic>, new: &Phrase) -> Permission {
    let is_spelt_out = matches!(new.tokens[0].meaning(), Meaning::Link(Link::To | Link::For | Link::By));
    let names_a_side = old.tokens.iter().any(|token| token.is(Word::Generic) && token.text != "scene");
    let replaces = match old.verb() {
        // "Replace it with hills", "start over with an island".
        Some(Verb::Replace) if old.head().is_none() => subject.is_none_or(Topic::is_whole_land),
        Some(Verb::Replace | Verb::Make) => names_all_land(old),
        _ => false,
    };
    if replaces && is_spelt_out && !names_a_side { Permission::Replace } else { Permission::None }
}
