//! The lines that only read a document.

use burysu_scene::{Document, Group, Level, ObjectId, SceneError, tidy, unknown};
use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use crate::Environment;
use crate::console::Outcome;
use crate::help::usage;
use crate::range;
use crate::words::{Word, measures};

/// A value as it would be typed.
pub(crate) fn plain(value: &Value) -> String {
    match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.to_owned(),
        (_, Some(number)) => number.to_string(),
        _ => value.to_string(),
    }
}

fn finding(message: String, value: Value) -> Outcome {
    Outcome { value: Some(value), ..Outcome::saying(message) }
}

pub(crate) fn place(document: &Document, point: Vec3) -> Outcome {
    let [x, y, z] = point.with_y(document.exaggeration().altitude(point.y)).to_array().map(tidy);
    finding(format!("{x} {y} {z}"), json!([x, y, z]))
}

/// The `at X Z` of `get height`.
pub(crate) async fn height(
    document: &Document,
    words: &[Word],
    environment: &impl Environment,
) -> Result<Outcome, SceneError> {
    let (_, place) = words.split_first().filter(|(at, _)| at.is("at")).ok_or_else(|| usage("get"))?;
    let [x, z] = measures(place, &[2])?[..] else { return Err(usage("get")) };
    let y = environment.height_at(document, Vec2::new(x, z)).await?;
    let y = y.ok_or_else(|| SceneError(format!("there is no ground at {x} {z}")))?;
    let altitude = tidy(document.exaggeration().altitude(y));
    Ok(finding(format!("{altitude} m"), altitude.into()))
}

/// Gives the `y` among a group's values as a true altitude.
fn make_true(document: &Document, y: Option<&mut Value>) {
    if let Some(y) = y
        && let Some(number) = y.as_f64()
    {
        *y = tidy(document.exaggeration().altitude(number as f32)).into();
    }
}

/// `get GROUP.NAME`, `get #ID.NAME`, `get #ID.GROUP.NAME`, `get GROUP` or `get seed`.
pub(crate) async fn get(
    document: &Document,
    words: &[Word],
    environment: &impl Environment,
) -> Result<Outcome, SceneError> {
    let path = match words {
        [Word::Bare(path)] if path.eq_ignore_ascii_case("seed") => "terrain.seed".to_owned(),
        [Word::Bare(path)] => path.to_lowercase(),
        [Word::Id(id)] => id.to_string(),
        _ => return Err(usage("get")),
    };
    let mut parts: Vec<&str> = path.split('.').collect();
    let object = parts[0].strip_prefix('#').and_then(|digits| digits.parse().ok()).map(ObjectId);
    if let Some(id) = object {
        let object = document.object(id)?;
        let mut own = Group::ALL.iter().filter(|&&group| document.has(object, group));
        let usual = own
            .clone()
            .next()
            .filter(|group| !matches!(group, Group::Finish | Group::Boolean))
            .unwrap_or(&Group::Place);
        let holder = own.find(|group| parts.get(1).is_some_and(|name| group.parameter(name).is_ok()));
        let names_group =
            holder.is_none() && parts.get(1).is_some_and(|word| Group::from_word(word).is_some());
        parts.splice(..1, (!names_group).then_some(holder.unwrap_or(usual).word()));
    }
    let known = Group::ALL.iter().map(|group| group.word());
    let group = Group::from_word(parts[0]).ok_or_else(|| unknown("group", parts[0], known))?;
    let name = match parts[1..] {
        [] => return self::group(document, group, object),
        [name] => name,
        _ => return Err(usage("get")),
    };
    let mut value = match range::end_named(group, name) {
        Some(end) => tidy(range::ends(document, object, environment).await?[end]).into(),
        None => document.get(group, object, name)?,
    };
    make_true(document, (name == "y").then_some(&mut value));
    if (group, name) == (Group::Water, "level")
        && let level @ Level::Metres(_) = document.water_at(object)?.level
    {
        value = tidy(level.fraction(environment.datum(document).await?)).into();
    }
    Ok(finding(format!("{}.{name} = {}", group.word(), plain(&value)), value))
}

pub(crate) fn group(
    document: &Document,
    group: Group,
    object: Option<ObjectId>,
) -> Result<Outcome, SceneError> {
    let mut values = document.values(group, object)?;
    make_true(document, values.get_mut("y"));
    let settings: Vec<String> =
        values.iter().map(|(name, value)| format!("{name}={}", plain(value))).collect();
    Ok(finding(format!("{} {}", group.word(), settings.join(" ")), values.into()))
}

pub(crate) fn list(document: &Document) -> Outcome {
    let objects = document.objects().iter();
    let lines: Vec<String> =
        objects.clone().map(|each| format!("{} {} {:?}", each.id, each.kind().word(), each.name)).collect();
    finding(
        lines.join("\n"),
        objects
            .map(|each| {
                let mut place = json!(each.place);
                make_true(document, place.get_mut("y").filter(|_| !document.is_fixed(each)));
                json!({ "id": each.id, "kind": each.kind(), "name": each.name, "place": place })
            })
            .collect(),
    )
}

pub(crate) fn document(document: &Document) -> Outcome {
    finding("the whole document".to_owned(), document.to_value())
}
