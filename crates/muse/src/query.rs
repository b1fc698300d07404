//! The lines that only read a document.

use burysu_scene::{Document, Group, Level, ObjectId, tidy, unknown};
use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use crate::environment::Environment;
use crate::error::MuseError;
use crate::landmarks::{find_landmark, spell_landmarks};
use crate::outcome::Outcome;
use crate::places::places;
use crate::step::UndoStep;
use crate::verbs::usage;
use crate::words::{Word, measures, plain};
use crate::{items, lat_lon, range};

fn finding(message: String, value: Value) -> Outcome {
    Outcome { value: Some(value), ..Outcome::saying(message) }
}

/// `get LANDMARK`, `get height at PLACE`, or `get PATH`.
pub(crate) async fn get_line(step: &UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    match words {
        _ if items::names_item(words) => items::get(step.document(), words),
        [word @ Word::Bare(_)] if let Some(point) = find_landmark(step, word).await? => {
            Ok(place(step.document(), point))
        }
        [first, rest @ ..] if first.is("height") => {
            let (spelt, _) = spell_landmarks(step, rest, false).await?;
            height(step.document(), &spelt, step.environment).await
        }
        [first, at, rest @ ..] if first.is("lat_lon") && at.is("at") => match places(step, rest).await?[..] {
            [place] => lat_lon::of_place(step.document(), place),
            _ => Err(usage("get")),
        },
        _ => get(step.document(), words, step.environment).await,
    }
}

fn place(document: &Document, point: Vec3) -> Outcome {
    let [x, y, z] = point.with_y(document.exaggeration().altitude(point.y)).to_array().map(tidy);
    finding(format!("{x} {y} {z}"), json!([x, y, z]))
}

/// The `at X Z` of `get height`.
async fn height(
    document: &Document,
    words: &[Word],
    environment: &dyn Environment,
) -> Result<Outcome, MuseError> {
    let (_, place) = words.split_first().filter(|(at, _)| at.is("at")).ok_or_else(|| usage("get"))?;
    let [x, z] = measures(place, &[2])?[..] else { return Err(usage("get")) };
    let y = environment.height_at(document, Vec2::new(x, z)).await?;
    let y = y.ok_or(MuseError::NoGround { x, z })?;
    let altitude = tidy(document.exaggeration().altitude(y));
    Ok(finding(format!("{altitude} m"), altitude.into()))
}

/// Turns a stored Y into a true altitude, if the parameter is one.
fn show_as_altitude(document: &Document, group: Group, name: &str, value: &mut Value) {
    if group.parameter(name).is_ok_and(|parameter| parameter.altitude)
        && let Some(y) = value.as_f64()
    {
        *value = tidy(document.exaggeration().altitude(y as f32)).into();
    }
}

/// `get GROUP.NAME`, `get #ID.NAME`, `get #ID.GROUP.NAME`, `get GROUP` or `get seed`.
pub(crate) async fn get(
    document: &Document,
    words: &[Word],
    environment: &dyn Environment,
) -> Result<Outcome, MuseError> {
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
    show_as_altitude(document, group, name, &mut value);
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
) -> Result<Outcome, MuseError> {
    let mut values = document.values(group, object)?;
    values.iter_mut().for_each(|(name, value)| show_as_altitude(document, group, name, value));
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
                for (name, value) in
                    place.as_object_mut().filter(|_| !document.is_fixed(each)).into_iter().flatten()
                {
                    show_as_altitude(document, Group::Place, name, value);
                }
                json!({ "id": each.id, "kind": each.kind(), "name": each.name, "place": place })
            })
            .collect(),
    )
}

pub(crate) fn document(document: &Document) -> Outcome {
    finding("the whole document".to_owned(), document.to_value())
}
