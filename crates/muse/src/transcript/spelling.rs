//! Writes a command as the line that does exactly the same.

use burysu_scene::{Body, Command, Document, Group, ObjectId, ObjectKind, Place, Stroke};
use serde_json::json;

use crate::query::plain;

/// What `add KIND blank` adds. `None` for a kind that needs a file.
pub(crate) fn blank_object(kind: ObjectKind) -> Option<Command> {
    let name = kind.word()[..1].to_uppercase() + &kind.word()[1..];
    Some(Command::Add { name, place: Place::default(), body: Body::plain(kind)?, assets: Vec::new() })
}

/// Lines take true altitudes and commands the scene's Y, which differ where the land `is_exaggerated`.
pub(super) fn line(command: &Command, is_exaggerated: bool) -> String {
    let whose = |object: &Option<ObjectId>| object.map(|id| format!(" {id}")).unwrap_or_default();
    let is_quotable = |name: &str| name.chars().all(|each| each.is_alphanumeric() || " .-_()".contains(each));
    let is_altitude = |group: &Group, name| group.parameter(name).is_ok_and(|parameter| parameter.altitude);
    match command {
        Command::Set { group, object, values }
            if !(is_exaggerated && values.keys().any(|name| is_altitude(group, name))) =>
        {
            let settings = values.iter().map(|(name, value)| format!(" {name}={}", plain(value)));
            format!("{}{}{}", group.word(), whose(object), String::from_iter(settings))
        }
        Command::Add { body, .. } if blank_object(body.kind()).as_ref() == Some(command) => {
            format!("add {} blank", body.kind().word())
        }
        Command::Remove { object } => format!("remove {object}"),
        Command::Rename { object, name } if is_quotable(name) => format!("rename {object} \"{name}\""),
        Command::Paint { object, stroke } => format!(
            "brush{} {} radius={} strength={}{} at{}",
            whose(object),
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
        Command::ClearStrokes { object, only: None } => format!("brush{} clear", whose(object)),
        Command::Remember { what, slot } => format!("remember {} {slot}", what.word()),
        Command::Forget { what, slot } => format!("forget {} {slot}", what.word()),
        Command::Open { document } if **document == Document::default() => "new blank".to_owned(),
        _ => format!("apply {}", json!(command)),
    }
}
