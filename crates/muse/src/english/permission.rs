//! How far a clause's wording asks for a change of land that the user imported or sculpted.
//!
//! A sentence changes all of the land or none, so any sign that less is meant withholds permission.

use burysu_scene::Terrain;

use super::intent_kind::IntentKind;
use super::phrases::{Clause, Phrase};
use super::qualifiers::{Change, Modifier};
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

/// What a phrase's own words give for its topic. `is_named` says that the topic is the phrase's head, and no guess.
pub(super) fn of_head(
    topic: &Topic,
    kind: IntentKind,
    change: &Change,
    phrase: &Phrase,
    verb: Option<Verb>,
    is_named: bool,
) -> Permission {
    let is_asked = matches!(verb, Some(Verb::Make | Verb::Add | Verb::Remove)) || change.is_alteration();
    let reshapes = is_named
        && is_asked
        && match kind {
            // "More mountains" does not ask for higher ones.
            IntentKind::Adjust => {
                !is_vague(topic) || change.steps().is_none_or(|(aspect, _)| aspect != "amount")
            }
            IntentKind::Add | IntentKind::Remove => !is_vague(topic) && phrase.article() != Some(Word::A),
            IntentKind::AddIfMissing | IntentKind::Show => false,
        };
    if topic.is("deliberate") && kind != IntentKind::Remove {
        Permission::Replace
    } else if reshapes {
        Permission::Reshape
    } else {
        Permission::None
    }
}

/// The same for a word beside the head. Only the land's own words reshape it: "erode it" and "make the hills rougher"
/// do, "make it rougher" and "make the hills dramatic" do not.
pub(super) fn of_modifier(
    modifier: &Modifier,
    head: Option<&Topic>,
    phrase: &Phrase,
    verb: Option<Verb>,
) -> Permission {
    let Modifier { topic, sign, .. } = *modifier;
    let next = phrase.tokens.iter().skip_while(|token| token.index != modifier.token.index).nth(1);
    let is_verb = next.is_some_and(|next| next.is(Word::It));
    // "Finer than the survey" names the land itself.
    let is_of_land = head.map_or(topic.name == "detail", |head| head.section == "land");
    let reshapes = !modifier.is_attributive
        && (sign.is_some() || verb == Some(Verb::Make))
        && (is_of_land || (is_verb && sign.is_none()))
        && modifier.token.meaning().topic().is_none_or(|own| own == topic)
        && !is_vague(topic);
    if reshapes { Permission::Reshape } else { Permission::None }
}

fn is_vague(topic: &Topic) -> bool {
    topic.is("replaces") || topic.is("broad")
}

/// What it takes to go from one shape to another.
pub(super) fn needed_between(before: &Terrain, after: &Terrain) -> Permission {
    let origin = |terrain: &Terrain| {
        let grid = terrain.source.as_ref().map(|source| source.grid.clone());
        (grid, terrain.strokes.len(), terrain.basis.seed, terrain.basis.generator)
    };
    // The land is still the user's with another sea. Rivers cut sculpted land, but leave a survey's samples.
    let dry = |terrain: &Terrain| {
        let rivers = if terrain.source.is_some() { Default::default() } else { terrain.rivers };
        Terrain { sea: None, rivers, ..terrain.clone() }
    };
    match () {
        () if dry(before) == dry(after) => Permission::None,
        () if origin(before) == origin(after) => Permission::Reshape,
        () => Permission::Replace,
    }
}
