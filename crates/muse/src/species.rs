//! The `species` line, which names wild species by their own words instead of as items of their list.

use burysu_scene::{
    AnyItem, Command, ItemId, Kinds, List, NamedSpecies, ObjectId, Parameters, SpeciesName, SpeciesOptions,
    Terrain,
};
use serde_json::json;

use crate::error::MuseError;
use crate::items::{self, ItemPath};
use crate::outcome::Outcome;
use crate::step::UndoStep;
use crate::verbs::usage;
use crate::words::Word;

/// `species [NAME]... [off|reset] [NAME=VALUE]...`
pub(crate) fn species(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let mut names = Vec::new();
    let mut settings = Vec::new();
    for word in words.iter().filter(|word| !word.is("reset")) {
        match word {
            Word::Setting(..) => settings.push(word.clone()),
            _ if word.is("off") => settings.push(Word::Setting("amount".to_owned(), "0".to_owned())),
            _ if SpeciesOptions::default().declared().iter().any(|option| word.is(option.name)) => {
                settings.push(word.clone())
            }
            _ => names.push(SpeciesName::from_word(word.bare()?)?),
        }
    }
    match (words.iter().any(|word| word.is("reset")), names.is_empty(), settings.is_empty()) {
        (true, _, true) => reset(step, None, &names),
        (false, true, true) => items::list(step.document(), &[Word::Bare("species".to_owned())]),
        (false, false, _) => {
            let mut lines = Vec::new();
            let mut ids = Vec::new();
            for name in names {
                let item = name_one(step, name, &settings)?;
                lines.push(items::described(step.document().terrain().item(item)?));
                ids.push(item);
            }
            Ok(Outcome { value: Some(json!(ids)), ..Outcome::saying(lines.join("\n")) })
        }
        _ => Err(usage("species")),
    }
}

/// The entry that a line about this species and this mask means.
pub(crate) fn entry(terrain: &Terrain, name: SpeciesName, mask: Option<ItemId>) -> Option<&NamedSpecies> {
    terrain.species.iter().rfind(|entry| entry.kind == name && entry.options.mask == mask)
}

/// Changes the species' entry, or adds one. A new amount puts the entry last, so that the amount is met.
fn name_one(step: &mut UndoStep<'_>, name: SpeciesName, settings: &[Word]) -> Result<ItemId, MuseError> {
    let object = None;
    let terrain = step.document().terrain();
    let mut wanted = NamedSpecies::new(terrain.next_item, name.word(), name);
    let mut values = items::typed_values(terrain, &wanted, settings)?;
    wanted.set_all(&values)?;
    let Some(item) = entry(terrain, name, wanted.options.mask).map(|entry| entry.id) else {
        let kind = name.word().to_owned();
        step.apply(&[Command::AddItem { object, list: List::Species, kind, name: None }])?;
        return items::set(step, ItemPath { object, item: wanted.id }, settings).map(|_| wanted.id);
    };
    let last = terrain.species.len() - 1;
    let moves = values.contains_key("amount").then_some(Command::MoveItem { object, item, position: last });
    values.entry("bypass").or_insert(false.into());
    step.apply(&Vec::from_iter([Command::SetItem { object, item, values }].into_iter().chain(moves)))?;
    Ok(item)
}

/// Removes the entries of these species, or all of them if none is given.
pub(crate) fn reset(
    step: &mut UndoStep<'_>,
    object: Option<ObjectId>,
    names: &[SpeciesName],
) -> Result<Outcome, MuseError> {
    let entries = step.document().terrain_at(object)?.species.iter();
    let going = entries.filter(|entry| names.is_empty() || names.contains(&entry.kind));
    let removals = Vec::from_iter(going.map(|entry| Command::RemoveItem { object, item: entry.id }));
    step.apply(&removals)?;
    let which = Vec::from_iter(names.iter().map(Kinds::word)).join(", ");
    Ok(Outcome::saying(format!(
        "left to nature: {}",
        if names.is_empty() { "every species" } else { &which }
    )))
}
