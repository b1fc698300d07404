//! Writes a command as the line that does exactly the same.

use std::collections::BTreeMap;

use burysu_scene::{
    Body, Command, CustomLayer, Document, Group, ItemId, List, ObjectId, ObjectKind, Parameter, Place, Stroke,
};
use serde_json::json;

use crate::items::spelt;

/// What `add KIND blank` adds. `None` for a kind that needs a file.
pub(crate) fn blank_object(kind: ObjectKind) -> Option<Command> {
    let name = kind.word()[..1].to_uppercase() + &kind.word()[1..];
    Some(Command::Add { name, place: Place::default(), body: Body::plain(kind)?, assets: Vec::new() })
}

/// The list and the parameters of each item that some commands set, by its terrain and its id. A line begins with
/// the list, and two kinds in it may each have a parameter of one name.
pub(super) type ItemLists = BTreeMap<(Option<ObjectId>, ItemId), (List, Vec<Parameter>)>;

pub(super) fn item_lists(commands: &[Command], document: &Document) -> ItemLists {
    let list = |command: &Command| match *command {
        Command::SetItem { object, item, .. } => {
            // One that is gone was a mask, which had to let go of another before both could be removed.
            let found = document.terrain_at(object).ok()?.item(item);
            Some((
                (object, item),
                found.map_or((List::Mask, Vec::new()), |item| (item.list(), item.declared())),
            ))
        }
        _ => None,
    };
    commands.iter().filter_map(list).collect()
}

/// Lines take true altitudes and commands the scene's Y, which differ where the land `is_exaggerated`.
pub(super) fn line(command: &Command, is_exaggerated: bool, lists: &ItemLists) -> String {
    let list_of = |object, item| lists.get(&(object, item));
    let whose = |object: &Option<ObjectId>| object.map(|id| format!(" {id}")).unwrap_or_default();
    let is_quotable = |name: &str| name.chars().all(|each| each.is_alphanumeric() || " .-_()".contains(each));
    let is_altitude = |group: &Group, name| group.parameter(name).is_ok_and(|parameter| parameter.altitude);
    match command {
        Command::Set { group, object, values }
            if !(is_exaggerated && values.keys().any(|name| is_altitude(group, name))) =>
        {
            let settings = values
                .iter()
                .map(|(name, value)| format!(" {name}={}", spelt(group.parameter(name).ok(), value)));
            format!("{}{}{}", group.word(), whose(object), String::from_iter(settings))
        }
        Command::Add { body, .. } if blank_object(body.kind()).as_ref() == Some(command) => {
            format!("add {} blank", body.kind().word())
        }
        Command::Remove { object } => format!("remove {object}"),
        Command::Rename { object, name } if is_quotable(name) => format!("rename {object} \"{name}\""),
        Command::AddItem { object, kind, name: None, .. } if kind == CustomLayer::WORD => {
            format!("add material{}", whose(object))
        }
        Command::AddItem { object, list, kind, name: None } if *list != List::Material => {
            format!("add {} {kind}{}", list.word(), whose(object))
        }
        Command::SetItem { object, item, values } if let Some((list, declared)) = list_of(*object, *item) => {
            let setting = |(name, value): (&String, _)| {
                format!(" {name}={}", spelt(declared.iter().find(|each| each.name == name), value))
            };
            format!(
                "{}{} {item}{}",
                list.word(),
                whose(object),
                String::from_iter(values.iter().map(setting))
            )
        }
        Command::MoveItem { object, item, position } => {
            format!("move{} {item} to {}", whose(object), position + 1)
        }
        Command::RemoveItem { object, item } => format!("remove{} {item}", whose(object)),
        Command::RenameItem { object, item, name } if is_quotable(name) => {
            format!("rename{} {item} \"{name}\"", whose(object))
        }
        Command::Paint { object, stroke, before_drainage: false } => format!(
            "brush{}{} {} radius={} strength={}{} at{}",
            whose(object),
            stroke.item.map(|item| format!(" {item}")).unwrap_or_default(),
            stroke.brush.word(),
            stroke.radius,
            stroke.strength,
            if stroke.algorithm == Stroke::ALGORITHM {
                String::new()
            } else {
                format!(" algorithm={}", stroke.algorithm)
            },
            String::from_iter(stroke.points.as_flattened().iter().map(|metres| format!(" {metres}")))
        ),
        Command::ClearStrokes { object, only: None, item: None } => format!("brush{} clear", whose(object)),
        Command::Remember { what, slot } => format!("remember {} {slot}", what.word()),
        Command::Forget { what, slot } => format!("forget {} {slot}", what.word()),
        Command::Open { document } if **document == Document::default() => "new blank".to_owned(),
        _ => format!("apply {}", json!(command)),
    }
}
