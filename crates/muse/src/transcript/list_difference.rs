//! Finds the commands that turn one terrain's lists of items into another's.
//!
//! They come in three rounds, since an item must exist before anything refers to it, and can go only after.

use burysu_scene::{AnyItem, Command, Document, Group, ItemId, Kind, List, ObjectId, PaintedMask, Terrain};
use serde_json::Value;

/// Ids that were given out and lost within one step, as in a Lab, are used up again one by one.
const MOST_SKIPPED_IDS: usize = 64;

pub(super) fn additions(own: &Terrain, wanted: &Terrain, object: Option<ObjectId>) -> Option<Vec<Command>> {
    let ids = own.next_item.0..wanted.next_item.0;
    if ids.len() > wanted.items().count() + MOST_SKIPPED_IDS {
        return None;
    }
    let add = |list, kind: &str| Command::AddItem { object, list, kind: kind.to_owned(), name: None };
    let commands = ids.map(ItemId).flat_map(|item| match wanted.item(item) {
        Ok(new) => vec![add(new.list(), new.word())],
        Err(_) => vec![add(List::Mask, PaintedMask::WORD), Command::RemoveItem { object, item }],
    });
    Some(commands.collect())
}

/// `own` has had its additions.
pub(super) fn changes(
    own: &Terrain,
    wanted: &Terrain,
    object: Option<ObjectId>,
    goal: &Document,
) -> Option<Vec<Command>> {
    let mut commands = Vec::new();
    // Masks first let go of those that they leave, or two that swap places would refer to each other for a moment.
    for present in own.items_in(List::Mask) {
        let next = wanted.item(present.id()).map(AnyItem::values).unwrap_or_default();
        let declared = present.declared();
        let mut values = present.values();
        values.retain(|name, value| {
            let is_reference = declared.iter().any(|each| each.name == name && each.kind == Kind::Mask);
            is_reference && !value.is_null() && next.get(name) != Some(value)
        });
        values.values_mut().for_each(|value| *value = Value::Null);
        commands.extend((!values.is_empty()).then_some(Command::SetItem {
            object,
            item: present.id(),
            values,
        }));
    }
    for next in wanted.items() {
        let item = next.id();
        let present = own.item(item).ok()?;
        let (before, mut values) = (present.values(), next.values());
        let is_released = |value: &Value| value.is_null() && next.list() == List::Mask;
        values.retain(|name, value| before.get(name) != Some(value) && !is_released(value));
        let is_first = own.first_stage(next.word()).is_some_and(|first| first.id == item);
        let group = Group::from_word(next.word())
            .filter(|group| is_first && values.keys().all(|name| group.parameter(name).is_ok()));
        commands.extend((!values.is_empty()).then_some(match group {
            Some(group) => Command::Set { group, object, values },
            None => Command::SetItem { object, item, values },
        }));
        if present.name() != next.name() {
            commands.push(Command::RenameItem { object, item, name: next.name().to_owned() });
        }
        let dropped = present.pictures().keys().filter(|role| !next.pictures().contains_key(role));
        commands.extend(dropped.map(|&role| Command::DropPicture { object, item, role }));
        for (&role, picture) in
            next.pictures().iter().filter(|(role, new)| present.pictures().get(role) != Some(new))
        {
            let asset = goal.asset(&picture.asset)?.clone();
            commands.push(Command::SetPicture { object, item, role, name: picture.name.clone(), asset });
        }
    }
    Some(commands)
}

/// Removes what is gone, and puts the rest in order.
pub(super) fn arrangement(own: &Terrain, wanted: &Terrain, object: Option<ObjectId>) -> Vec<Command> {
    let is_kept = |id: &ItemId| wanted.item(*id).is_ok();
    // Masks go last, when nothing uses them.
    let lists = [List::Stage, List::Material, List::Species, List::Mask];
    let gone =
        lists.into_iter().flat_map(|list| own.items_in(list)).map(AnyItem::id).filter(|id| !is_kept(id));
    let mut commands = Vec::from_iter(gone.map(|item| Command::RemoveItem { object, item }));
    for list in List::ALL {
        let mut order = Vec::from_iter(own.items_in(list).map(AnyItem::id).filter(is_kept));
        for (position, item) in wanted.items_in(list).map(AnyItem::id).enumerate() {
            if order.get(position) != Some(&item) {
                order.retain(|&id| id != item);
                order.insert(position, item);
                commands.push(Command::MoveItem { object, item, position });
            }
        }
    }
    commands
}
