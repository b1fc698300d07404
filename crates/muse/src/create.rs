//! The lines that add, copy, name and remove objects.

use burysu_scene::{
    Assembly, Body, BooleanGroups, Command, Group, Object, ObjectId, ObjectKind, Place, quoted, unknown,
};

use crate::arrange::{drop_to_ground, rest_on_ground, transform};
use crate::camera::frame_objects;
use crate::draw::VARIANTS;
use crate::edit::edit;
use crate::environment::SpawnRequest;
use crate::error::MuseError;
use crate::landmarks::spell_landmarks;
use crate::outcome::Outcome;
use crate::select::{listed, only_objects, take_objects, take_objects_as_named};
use crate::shape_masks::following;
use crate::step::UndoStep;
use crate::transcript::blank_object;
use crate::verbs::usage;
use crate::words::{Word, measure, nothing_in};

/// The file, which is the first plain word with a dot in it.
fn take_file(words: &mut Vec<Word>) -> Option<String> {
    let index = words
        .iter()
        .position(|word| word.bare().is_ok_and(|text| text.contains('.') && measure(text).is_err()))?;
    words.remove(index).bare().ok().map(str::to_owned)
}

/// Takes out a keyword and so many words after it.
fn take_phrase(words: &mut Vec<Word>, keyword: &str, count: usize) -> Option<Vec<Word>> {
    let index = words.iter().position(|word| word.is(keyword))?;
    Some(words.drain(index..words.len().min(index + 1 + count)).skip(1).collect())
}

/// `add KIND ["FILE"] [on #ID] [at X Y Z] [WORD]... [NAME=VALUE]...`
///
/// What is added at a landmark comes to rest on the ground there.
pub(crate) async fn add(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let (words, is_grounded) = spell_landmarks(step, words, true).await?;
    let (word, rest) = words.split_first().ok_or_else(|| usage("add"))?;
    let name = word.bare()?;
    let mut rest = rest.to_vec();
    let kind = ObjectKind::from_word(if word.is("layout") { "layer" } else { name });
    let kind = kind.ok_or_else(|| {
        unknown(
            "kind of object",
            name,
            ObjectKind::WORDS.iter().copied().chain(["layout"]).chain(VARIANTS.map(|(word, _)| word)),
        )
    })?;
    let position = take_phrase(&mut rest, "at", 3);
    let is_filed = matches!(kind, ObjectKind::Model | ObjectKind::Layer);
    let file = is_filed.then(|| take_file(&mut rest)).flatten();
    let on = match (kind == ObjectKind::Layer).then(|| take_phrase(&mut rest, "on", 1)).flatten() {
        Some(host) => Some(only_objects(step, &host)?[0])
            .filter(|&id| Some(id) != step.document().main(ObjectKind::Terrain)),
        None if kind == ObjectKind::Layer => usual_host(step),
        None => None,
    };
    let is_row = rest.iter().any(|word| matches!(word, Word::Setting(name, _) if name == "along"));
    let request = match (kind, file.as_deref()) {
        (ObjectKind::Model, Some(file)) => SpawnRequest::Model(file),
        (ObjectKind::Layer, Some(file)) if word.is("layout") => SpawnRequest::Layout { file, on },
        (ObjectKind::Layer, file) if !word.is("layout") => SpawnRequest::Layer { file, on, is_row },
        _ if is_filed => return Err(MuseError::Usage(format!("add {name} \"FILE\""))),
        (ObjectKind::Water, _) if step.document().main(kind).is_some() => {
            SpawnRequest::Plain(ObjectKind::Pool)
        }
        _ => SpawnRequest::Plain(kind),
    };
    let is_blank = file.is_none() && take_phrase(&mut rest, "blank", 0).is_some();
    let (commands, warnings) = match is_blank {
        true => (Vec::from_iter(blank_object(kind)), Vec::new()),
        false => step.environment.spawn(step.document(), request).await?,
    };
    step.apply(&commands)?;
    let id = *step.created.last().ok_or_else(|| usage("add"))?;
    step.editor.select(&[id])?;
    let is_placed = is_blank || position.is_some();
    if let Some(position) = position {
        transform(step, "move", &[&[Word::Bare("to".to_owned())], &position[..]].concat())?;
    }
    apply_settings(step, id, &rest).await?;
    if kind == ObjectKind::Terrain && !is_placed {
        // It stays in the air if there is no ground under it.
        drop_to_ground(step, &[]).await.ok();
    }
    let mut message = format!("{} added as {id}", step.document().object(id)?.kind().word());
    if kind == ObjectKind::Layer {
        message += &format!(" ({})", step.environment.tally(step.document(), id).await?);
    }
    if is_grounded {
        rest_on_ground(step, &[id]).await?;
    }
    Ok(Outcome { warnings, ..Outcome::saying(message) })
}

/// The model that a new layer stands on if none is named: the one being viewed, where the terrain is hidden.
fn usual_host(step: &UndoStep<'_>) -> Option<ObjectId> {
    if step.document().shows_terrain() {
        return None;
    }
    let is_model =
        |id: &ObjectId| step.document().object(*id).is_ok_and(|object| object.kind() == ObjectKind::Model);
    let selected = step.editor.selection().into_iter().find(is_model);
    selected.or_else(|| step.document().main(ObjectKind::Model))
}

/// Gives each word to the first of an object's groups that knows it.
async fn apply_settings(step: &mut UndoStep<'_>, id: ObjectId, words: &[Word]) -> Result<(), MuseError> {
    let object = step.document().object(id)?;
    let groups =
        Vec::from_iter(Group::ALL.iter().copied().filter(|&group| step.document().has(object, group)));
    let knows = |group: &Group, word: &Word| match word {
        Word::Setting(name, _) => group.parameter(name).is_ok(),
        _ => group.parameters().iter().flat_map(|parameter| parameter.options).any(|option| word.is(option)),
    };
    let mut lines = Vec::from_iter(groups.iter().map(|_| vec![Word::Id(id)]));
    for word in words {
        match (word, groups.iter().position(|group| knows(group, word))) {
            (Word::Setting(name, text), None) if name == "size" => {
                transform(
                    step,
                    "scale",
                    &[Word::Id(id), Word::Bare("to".to_owned()), Word::Bare(text.clone())],
                )?;
            }
            (_, group) => lines[group.unwrap_or(0)].push(word.clone()),
        }
    }
    for (group, line) in groups.into_iter().zip(lines).filter(|(_, line)| line.len() > 1) {
        edit(step, group, &line).await?;
    }
    Ok(())
}

pub(crate) async fn view_mesh(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let [Word::Bare(file)] = words else { return Err(usage("view")) };
    let (commands, warnings) = step.environment.spawn(step.document(), SpawnRequest::View(file)).await?;
    step.apply(&commands)?;
    let model = Vec::from_iter(step.document().main(ObjectKind::Model));
    frame_objects(step, &Vec::from_iter(model.iter().copied().map(Word::Id))).await?;
    step.editor.select(&[])?;
    Ok(Outcome { warnings, ..Outcome::saying(format!("viewing {} as {}", quoted(file), listed(&model))) })
}

/// Each copy stands a little to the right of its original, as the camera sees it.
/// A whole boolean group is copied as a new group.
pub(crate) fn duplicate(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let document = step.editor.document().clone();
    let mut commands = Vec::new();
    let mut unused_groups = BooleanGroups::of(&document).unused_number()..;
    for Assembly { root, parts } in Assembly::all(&document, &only_objects(step, words)?) {
        let object = document.object(root)?;
        let mut place = object.place;
        let mut body = object.body.clone();
        let view = document.camera();
        match &mut body {
            Body::Layer(layer) => layer.rules.seed = layer.rules.seed.wrapping_add(1),
            Body::Terrain(terrain) if document.is_fixed(object) => {
                place = place
                    .at(view.forward().with_y(0.0).normalize_or(glam::Vec3::X) * terrain.basis.size * 0.8);
                terrain.basis.resolution = terrain.basis.resolution.min(513);
            }
            drawn if object.kind().is_feature() => {
                let step = view.right() * document.terrain().basis.size * 0.05;
                for point in drawn.points_mut().into_iter().flatten() {
                    point.x += step.x.round();
                    point.z += step.z.round();
                }
            }
            _ => {
                let step = view.eye().distance(place.position()) * view.half_view(1.0).x * 0.12;
                place = place
                    .at((place.position() + view.right() * step)
                        .map(|metres| (metres * 100.0).round() / 100.0));
            }
        }
        let group = if parts.is_empty() { None } else { unused_groups.next() };
        let mut copy = |original: &Object, place: Place, mut body: Body| {
            if let (Some(boolean), Some(group)) = (body.boolean_mut(), group) {
                boolean.group = group;
            }
            let place = Place { locked: false, ..place };
            commands.push(Command::Add { name: original.name.clone(), place, body, assets: Vec::new() });
        };
        copy(object, place, body);
        for part in parts {
            let part = document.object(part)?;
            copy(part, part.place.carried(&object.place, &place), part.body.clone());
        }
    }
    step.apply(&commands)?;
    let copies = step.created[step.created.len() - commands.len()..].to_vec();
    step.editor.select(&copies)?;
    Ok(Outcome::saying(format!("copied as {}", listed(&copies))))
}

pub(crate) fn remove(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    if words
        .split_last()
        .is_some_and(|(last, rest)| last.is("plants") && rest.iter().all(|word| word.is("all")))
    {
        let layers = step.document().objects().iter().filter(|object| object.kind() == ObjectKind::Layer);
        let removals = layers.map(|layer| Command::Remove { object: layer.id });
        step.apply(&Vec::from_iter(removals.chain([Command::set(Group::Plants, [("density", 0.into())])])))?;
        return Ok(Outcome::saying("plants removed"));
    }
    // A transcript removes shapes one by one, so an id alone takes no group with it.
    let is_whole = words.first().is_some_and(|word| word.is("group"));
    let (objects, rest) =
        if is_whole { take_objects(step, words)? } else { take_objects_as_named(step, words)? };
    nothing_in(rest)?;
    // Layers come after the models that take them along.
    let mut newest_first = objects.clone();
    newest_first.sort_by(|one, other| other.cmp(one));
    // A mask that follows one of them goes with it, and says so if it is still in use.
    let masks = objects.iter().flat_map(|&id| following(step.document(), id));
    let masks = Vec::from_iter(masks.map(|mask| Command::RemoveItem { object: None, item: mask.id }));
    step.apply(&Vec::from_iter(
        masks.into_iter().chain(newest_first.into_iter().map(|object| Command::Remove { object })),
    ))?;
    Ok(Outcome::saying(format!("{} removed", listed(&objects))))
}

pub(crate) fn rename(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let [word, Word::Bare(name), rest @ ..] = words else { return Err(usage("rename")) };
    nothing_in(rest)?;
    let object = only_objects(step, std::slice::from_ref(word))?[0];
    step.apply(&[Command::Rename { object, name: name.clone() }])?;
    Ok(Outcome::saying(format!("{object} is now {}", quoted(name))))
}
