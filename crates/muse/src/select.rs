//! The words that say which objects a line means, and the `select` line.

use burysu_scene::{BooleanGroups, ObjectId, ObjectKind, Role, unknown};

use crate::error::MuseError;
use crate::outcome::Outcome;
use crate::step::UndoStep;
use crate::words::{Word, nothing_in};

pub(crate) fn listed(objects: &[ObjectId]) -> String {
    match objects.len() {
        0 => "nothing".to_owned(),
        1..=8 => Vec::from_iter(objects.iter().map(ObjectId::to_string)).join(" "),
        count => format!("{count} objects"),
    }
}

/// Whether these words name any object by its id or its kind.
pub(crate) fn names_objects(words: &[Word]) -> bool {
    words
        .iter()
        .any(|word| matches!(word, Word::Id(_)) || word.bare().ok().and_then(ObjectKind::from_word).is_some())
}

/// Takes the objects off the front of a line: ids, `all`, `selection`, or a kind for the first of that kind.
/// If it names none, the selection is meant.
///
/// A boolean group's first positive shape brings the rest of its group. After `group` any of its shapes does, and
/// after `only` none does.
pub(crate) fn take_objects<'w>(
    step: &UndoStep<'_>,
    words: &'w [Word],
) -> Result<(Vec<ObjectId>, &'w [Word]), MuseError> {
    let (objects, rest) = take_objects_as_named(step, words)?;
    let said = |keyword: &str| words[..words.len() - rest.len()].iter().any(|word| word.is(keyword));
    let is_named = names_objects(&words[..words.len() - rest.len()]);
    let document = step.document();
    let role = |id: &ObjectId| Some(document.object(*id).ok()?.body.boolean()?.role);
    let may_lead = is_named && objects.iter().any(|id| role(id) == Some(Role::Positive));
    if said("only") || !(may_lead || said("group")) {
        return Ok((objects, rest));
    }
    let groups = BooleanGroups::of(document);
    let mut whole = Vec::new();
    let mut seen = std::collections::BTreeSet::new();
    for id in objects {
        if seen.contains(&id) {
            continue;
        }
        let members = groups.members(document.object(id)?);
        let brings = members.first() == Some(&id) || said("group");
        let brought = members.iter().copied().filter(|_| brings).chain([id]);
        whole.extend(brought.filter(|&each| seen.insert(each)));
    }
    Ok((whole, rest))
}

/// Like [`take_objects`], but no shape brings its group.
pub(crate) fn take_objects_as_named<'w>(
    step: &UndoStep<'_>,
    words: &'w [Word],
) -> Result<(Vec<ObjectId>, &'w [Word]), MuseError> {
    let skipped = usize::from(words.first().is_some_and(|word| word.is("only") || word.is("group")));
    let words = &words[skipped..];
    let document = step.document();
    let mut objects = Vec::new();
    let mut rest = words;
    while let [word, after @ ..] = rest {
        let kind = word.bare().ok().and_then(ObjectKind::from_word);
        match (word, kind) {
            (Word::Id(id), _) => objects.push(document.object(*id)?.id),
            (_, Some(kind)) => objects.push(document.main(kind).ok_or(MuseError::NoObjectOfKind(kind))?),
            _ if word.is("all") => objects.extend(
                document.objects().iter().filter(|each| !document.is_fixed(each)).map(|each| each.id),
            ),
            _ if word.is("selection") => objects.extend(step.editor.selection()),
            _ if word.is("the") => {}
            _ => break,
        }
        rest = after;
    }
    if rest.len() == words.len() {
        if let Some(Word::Bare(word)) = words.first().filter(|word| !word.is("to") && !word.is("by")) {
            return Err(unknown(
                "object",
                word,
                ObjectKind::WORDS.iter().copied().chain(["all", "selection"]),
            )
            .into());
        }
        objects = step.editor.selection();
    }
    let mut seen = std::collections::BTreeSet::new();
    objects.retain(|&id| seen.insert(id));
    match objects.is_empty() {
        true => Err(MuseError::NoObjectNamed),
        false => Ok((objects, rest)),
    }
}

/// For a line that holds nothing else.
pub(crate) fn only_objects(step: &UndoStep<'_>, words: &[Word]) -> Result<Vec<ObjectId>, MuseError> {
    let (objects, rest) = take_objects(step, words)?;
    nothing_in(rest).map(|()| objects)
}

pub(crate) fn select(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let objects = match words {
        [] => step.editor.selection(),
        [word] if word.is("none") => Vec::new(),
        _ => only_objects(step, words)?,
    };
    step.editor.select(&objects)?;
    let value = Some(objects.iter().map(|id| id.0).collect());
    Ok(Outcome { value, ..Outcome::saying(format!("{} selected", listed(&objects))) })
}
