//! The lines that move, turn, scale, hide and lock objects.

use std::collections::BTreeSet;

use burysu_scene::{Assembly, Body, BooleanGroups, Command, Group, Level, ObjectId, ObjectKind, Place, Role};
use glam::Vec3;

use crate::edit::edit;
use crate::error::MuseError;
use crate::landmarks::spell_landmarks;
use crate::outcome::Outcome;
use crate::points;
use crate::select::{listed, names_objects, only_objects, take_objects, take_objects_as_named};
use crate::step::UndoStep;
use crate::verbs::usage;
use crate::words::{Word, measures, nothing_in};

/// `move`. What is sent to a landmark comes to rest on the ground there.
pub(crate) async fn move_objects(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let (spelt, is_grounded) = spell_landmarks(step, words, true).await?;
    if spelt == words {
        return transform(step, "move", words);
    }
    let (mut objects, rest) = take_objects(step, &spelt)?;
    let assemblies = Assembly::all(step.document(), &objects);
    let outcome = transform_all(step, "move", assemblies, rest)?;
    if is_grounded {
        objects.retain(|&id| step.document().object(id).is_ok_and(|object| !object.kind().is_feature()));
        rest_on_ground(step, &objects).await?;
    }
    Ok(outcome)
}

/// `move|rotate|scale OBJECTS to|by NUMBER...`
///
/// A whole boolean group goes as one. But `to` gives shapes that are named their own numbers, as `place` does,
/// which is how a script lays out a group that it has combined.
pub(crate) fn transform(step: &mut UndoStep<'_>, verb: &str, words: &[Word]) -> Result<Outcome, MuseError> {
    let (named, rest) = take_objects_as_named(step, words)?;
    let naming = &words[..words.len() - rest.len()];
    let said = |keyword: &str| naming.iter().any(|word| word.is(keyword));
    let is_placing = rest.first().is_some_and(|how| how.is("to")) && names_objects(naming) && !said("group");
    let assemblies = match is_placing || said("only") {
        true => named.into_iter().map(Assembly::single).collect(),
        false => Assembly::all(step.document(), &take_objects(step, words)?.0),
    };
    transform_all(step, verb, assemblies, rest)
}

fn transform_all(
    step: &mut UndoStep<'_>,
    verb: &str,
    assemblies: Vec<Assembly>,
    rest: &[Word],
) -> Result<Outcome, MuseError> {
    let (how, numbers) =
        rest.split_first().filter(|(how, _)| how.is("to") || how.is("by")).ok_or_else(|| usage(verb))?;
    let is_relative = how.is("by");
    let exaggeration = step.document().exaggeration();
    let mut commands = Vec::new();
    for assembly in &assemblies {
        let object = step.document().object(assembly.root)?;
        if object.kind().is_feature() {
            commands.extend(points::transformed(step.document(), object, verb, is_relative, numbers)?);
            continue;
        }
        let numbers = measures(numbers, &[1, 3])?;
        let place = object.place;
        let angles = Vec3::new(place.heading, place.pitch, place.roll);
        let (present, given) = match (verb, &numbers[..]) {
            ("move", &[x, y, z]) => {
                let y = if is_relative { y * exaggeration.scale as f32 } else { exaggeration.y(y) };
                (place.position(), Vec3::new(x, y, z))
            }
            ("rotate", &[heading]) => (angles, if is_relative { Vec3::ZERO } else { angles }.with_x(heading)),
            ("rotate", &[heading, pitch, roll]) => (angles, Vec3::new(heading, pitch, roll)),
            ("scale", &[all]) => (place.scale(), Vec3::splat(all)),
            ("scale", &[width, height, depth]) => (place.scale(), Vec3::new(width, height, depth)),
            _ => return Err(usage(verb)),
        };
        let sum = if is_relative { present + given } else { given };
        let moved = match verb {
            "move" => place.at(sum),
            "rotate" => {
                Place { heading: sum.x.rem_euclid(360.0), pitch: sum.y % 360.0, roll: sum.z % 360.0, ..place }
            }
            _ => place.scaled_to(if is_relative { present * given } else { given }),
        };
        commands.extend(match &object.body {
            Body::Water { water }
                if verb == "move" && (!is_relative || matches!(water.level, Level::Metres(_))) =>
            {
                let metres = match water.level {
                    Level::Metres(present) if is_relative => present + numbers[1],
                    _ => numbers[1],
                };
                vec![Command::set(Group::Water, [("level", format!("{metres}m").into())])]
            }
            _ => assembly.placed(step.document(), &moved)?,
        });
    }
    step.apply(&commands)?;
    let objects = Vec::from_iter(assemblies.iter().flat_map(Assembly::objects));
    Ok(Outcome::saying(format!("{} {verb}d", listed(&objects))))
}

/// `place group #ID NAME=VALUE...` places a group's first positive shape, which carries the rest along.
pub(crate) async fn place_group(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let settings = words.iter().position(|word| matches!(word, Word::Setting(..))).unwrap_or(words.len());
    let objects = only_objects(step, &words[..settings])?;
    let mut outcome = Outcome::default();
    for assembly in Assembly::all(step.document(), &objects) {
        let before = step.editor.document().clone();
        outcome =
            edit(step, Group::Place, &[&[Word::Id(assembly.root)], &words[settings..]].concat()).await?;
        step.apply(&assembly.placed(&before, &step.document().object(assembly.root)?.place)?)?;
    }
    Ok(outcome)
}

pub(crate) async fn drop_to_ground(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let ending = words
        .iter()
        .position(|word| word.is("to"))
        .filter(|_| words.last().is_some_and(|word| word.is("ground")));
    let objects = only_objects(step, &words[..ending.unwrap_or(words.len())])?;
    rest_on_ground(step, &objects).await?;
    Ok(Outcome::saying(format!("{} dropped to the ground", listed(&objects))))
}

pub(crate) async fn rest_on_ground(step: &mut UndoStep<'_>, objects: &[ObjectId]) -> Result<(), MuseError> {
    for assembly in Assembly::all(step.document(), objects) {
        let rested = step.environment.dropped(step.document(), &assembly).await?;
        step.apply(&assembly.placed(step.document(), &rested)?)?;
    }
    Ok(())
}

pub(crate) fn combine(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let named = words.last().and_then(|word| Role::from_word(word.bare().ok()?));
    let role = named.unwrap_or(Role::Negative);
    let naming = &words[..words.len() - usize::from(named.is_some())];
    let (objects, rest) = if role == Role::Neutral {
        take_objects(step, naming)?
    } else {
        take_objects_as_named(step, naming)?
    };
    nothing_in(rest)?;
    if objects.len() < 2 && role != Role::Neutral {
        return Err(MuseError::TooFewShapes);
    }
    // Shapes that are selected after a whole group join it, and its own shapes keep their roles.
    let first = Assembly::all(step.document(), &objects).swap_remove(0);
    let is_joining = role != Role::Neutral
        && !names_objects(naming)
        && !first.parts.is_empty()
        && first.parts.len() + 1 < objects.len();
    let group = match step.document().object(first.root)?.body.boolean().filter(|_| is_joining) {
        Some(boolean) => boolean.group,
        None => BooleanGroups::of(step.document()).unused_number(),
    };
    let members = BTreeSet::from_iter(first.objects().filter(|_| is_joining));
    let set = |(index, &id): (usize, _)| {
        let role = if index == 0 && role != Role::Neutral { Role::Positive } else { role };
        let values = [("role".to_owned(), role.word().into()), ("group".to_owned(), group.into())];
        Command::Set { group: Group::Boolean, object: Some(id), values: values.into_iter().collect() }
    };
    step.apply(&Vec::from_iter(objects.iter().enumerate().filter(|(_, id)| !members.contains(id)).map(set)))?;
    Ok(Outcome::saying(format!("{} combined as group {group}", listed(&objects))))
}

/// `solo` shows objects, and hides the others of their kinds.
pub(crate) fn set_flag(step: &mut UndoStep<'_>, verb: &str, words: &[Word]) -> Result<Outcome, MuseError> {
    let objects = only_objects(step, words)?;
    let (name, is_on, done) = match verb {
        "hide" => ("hidden", true, "hidden"),
        "lock" => ("locked", true, "locked"),
        "unlock" => ("locked", false, "unlocked"),
        _ => ("hidden", false, "shown"),
    };
    let all = step.document().objects().iter();
    let kinds: Vec<ObjectKind> = all
        .clone()
        .filter(|each| verb == "solo" && objects.contains(&each.id))
        .map(|each| each.kind())
        .collect();
    let others = all.filter(|each| kinds.contains(&each.kind())).map(|each| (each.id, true));
    let set = |(id, is_on): (_, bool)| Command::Set {
        group: Group::Place,
        object: Some(id),
        values: [(name.to_owned(), is_on.into())].into_iter().collect(),
    };
    step.apply(&Vec::from_iter(others.chain(objects.iter().map(|&id| (id, is_on))).map(set)))?;
    Ok(Outcome::saying(format!("{} {done}", listed(&objects))))
}
