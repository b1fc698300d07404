//! The lines that read and change the points of what is drawn on the land.

use burysu_scene::{
    Body, Command, ControlPoint, Document, Group, Object, ObjectId, SceneError, tidy, unknown,
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::{Value, json};

use crate::error::MuseError;
use crate::outcome::Outcome;
use crate::places::{check_on_land, places};
use crate::step::UndoStep;
use crate::verbs::usage;
use crate::words::{Word, measure, measures, nothing_in};

fn points_of(object: &Object) -> Result<&[ControlPoint], SceneError> {
    object.body.points().ok_or(SceneError::NoPoints(object.id))
}

/// `point #ID N [insert] [to|at PLACE] [altitude=M|auto] [width=M|auto]`, or `point #ID N remove`.
pub(crate) async fn point(step: &mut UndoStep<'_>, words: &[Word]) -> Result<Outcome, MuseError> {
    let [Word::Id(id), Word::Bare(number), rest @ ..] = words else { return Err(usage("point")) };
    let object = step.document().object(*id)?;
    let (kind, mut points) = (object.kind(), points_of(object)?.to_vec());
    let is_new = rest.first().is_some_and(|word| word.is("insert"));
    let most = points.len() + usize::from(is_new);
    let index = match number.to_lowercase().as_str() {
        "first" => Some(1),
        "last" => Some(most),
        digits => digits.parse().ok(),
    };
    let index = index.filter(|index| (1..=most).contains(index)).ok_or_else(|| MuseError::BadValue {
        name: format!("the point of {id}"),
        text: number.clone(),
        takes: format!("1 to {most}, first or last"),
    })? - 1;
    let message = if let Some((_, after)) = rest.split_first().filter(|(word, _)| word.is("remove")) {
        nothing_in(after)?;
        if points.len() == 1 {
            return Err(
                SceneError::NotApplicable(format!("{id} has one point; 'remove {id}' removes it")).into()
            );
        }
        points.remove(index);
        format!("point {} of {id} removed", index + 1)
    } else {
        let (settings, place): (Vec<Word>, Vec<Word>) =
            rest[usize::from(is_new)..].iter().cloned().partition(|word| matches!(word, Word::Setting(..)));
        match (&places(step, &place).await?[..], is_new) {
            (&[place], true) => points.insert(index, ControlPoint::at(place)),
            (&[place], false) => [points[index].x, points[index].z] = place.into(),
            ([], false) if place.is_empty() => {}
            _ => return Err(usage("point")),
        }
        settings.iter().try_for_each(|word| set(&mut points[index], word))?;
        format!("point {} of {id}: {}", index + 1, described(&points[index]))
    };
    if rest.is_empty() {
        return Ok(Outcome { value: Some(as_json(&points[index])), ..Outcome::saying(message) });
    }
    check_on_land(step.document(), kind, &points)?;
    step.apply(&[Command::SetPoints { object: *id, points }])?;
    step.drawn.push(*id);
    Ok(Outcome::saying(message))
}

fn set(point: &mut ControlPoint, word: &Word) -> Result<(), MuseError> {
    let Word::Setting(name, text) = word else { return Err(word.unexpected()) };
    let value = if text.eq_ignore_ascii_case("auto") { None } else { Some(measure(text)?) };
    match name.as_str() {
        "altitude" => point.altitude = value,
        "width" => point.width = value,
        _ => return Err(unknown("setting of a point", name, ["altitude", "width"]).into()),
    }
    Ok(())
}

fn described(point: &ControlPoint) -> String {
    let own = [("altitude", point.altitude), ("width", point.width)];
    let settings = own.into_iter().filter_map(|(name, value)| Some(format!(" {name}={}", value?)));
    format!("{} {}{}", point.x, point.z, String::from_iter(settings))
}

fn as_json(point: &ControlPoint) -> Value {
    json!({ "x": tidy(point.x), "z": tidy(point.z), "altitude": point.altitude.map(tidy), "width": point.width.map(tidy) })
}

/// `get #ID.path`, `get #ID.length` or `get #ID.points`. `None` for any other line.
pub(crate) async fn get(step: &UndoStep<'_>, words: &[Word]) -> Result<Option<Outcome>, MuseError> {
    let [Word::Bare(text)] = words else { return Ok(None) };
    let text = text.to_lowercase();
    let named = text.strip_prefix('#').and_then(|rest| rest.split_once('.'));
    let Some((Ok(id), name @ ("path" | "length" | "points"))) = named.map(|(id, name)| (id.parse(), name))
    else {
        return Ok(None);
    };
    let id = ObjectId(id);
    let points = points_of(step.document().object(id)?)?;
    let (message, value) = if name == "points" {
        let lines = (1..).zip(points).map(|(number, point)| format!("{number}: {}", described(point)));
        (Vec::from_iter(lines).join("\n"), points.iter().map(as_json).collect())
    } else {
        let exaggeration = step.document().exaggeration();
        let mut path = step.environment.path(step.document(), id).await?;
        path.iter_mut().for_each(|point| point.y = exaggeration.altitude(point.y));
        let length = path.windows(2).map(|ends| f64::from(ends[0].xz().distance(ends[1].xz()))).sum::<f64>();
        let length = (length * 100.0).round() / 100.0;
        match name {
            "length" => (format!("{length} m"), length.into()),
            _ => (
                format!("{} points over {length} m", path.len()),
                path.iter().map(|point| json!(point.to_array().map(tidy))).collect(),
            ),
        }
    };
    Ok(Some(Outcome { value: Some(value), ..Outcome::saying(message) }))
}

/// The mean of a feature's points.
pub(crate) fn middle(points: &[ControlPoint]) -> Vec2 {
    points.iter().map(ControlPoint::position).sum::<Vec2>() / points.len().max(1) as f32
}

/// What `move`, `rotate` or `scale` does to a feature: the same about its middle, on the map.
pub(crate) fn transformed(
    document: &Document,
    object: &Object,
    verb: &str,
    is_relative: bool,
    numbers: &[Word],
) -> Result<Vec<Command>, MuseError> {
    let id = object.id;
    let mut points = points_of(object)?.to_vec();
    let centre = middle(&points);
    let group = Group::of_feature(object.kind());
    let mut values = document.values(group, Some(id))?;
    let mut changed = Vec::new();
    let mut change = |names: &[&'static str], rule: &dyn Fn(f64) -> f64| {
        for &name in names {
            if let Some(value) = values.get_mut(name) {
                *value = tidy(rule(value.as_f64().unwrap_or_default()) as f32).into();
                changed.push(name);
            }
        }
    };
    let is_stamp = matches!(object.body, Body::Stamp(_));
    // A turn and a scale, as a complex number.
    let (turn, shift) = match (verb, &measures(numbers, &[1, 2, 3])?[..]) {
        ("move", &[x, z] | &[x, _, z]) if !is_relative => {
            (Vec2::X, Vec3::new(x - centre.x, 0.0, z - centre.y))
        }
        ("move", &[x, z]) => (Vec2::X, Vec3::new(x, 0.0, z)),
        ("move", &[x, y, z]) => (Vec2::X, Vec3::new(x, y, z)),
        ("rotate", &[degrees]) if is_relative || is_stamp => {
            let from = |heading: f64| if is_relative { heading } else { 0.0 };
            change(&["heading"], &|heading| (from(heading) + f64::from(degrees)).rem_euclid(360.0));
            (Vec2::from_angle(degrees.to_radians()), Vec3::ZERO)
        }
        ("scale", &[factor]) if is_relative => {
            // A road or a river is as wide however far it runs.
            if !matches!(object.body, Body::Road(_) | Body::River(_)) {
                change(&["radius", "width", "size", "height"], &|length| length * f64::from(factor));
                points.iter_mut().for_each(|point| point.width = point.width.map(|width| width * factor));
            }
            (Vec2::X * factor, Vec3::ZERO)
        }
        _ => {
            let line = format!("move {id} to|by X Z, rotate {id} by DEGREES, or scale {id} by FACTOR");
            return Err(MuseError::Usage(line));
        }
    };
    if shift.y != 0.0 {
        let has_altitude = match &object.body {
            Body::Valley(_) | Body::Road(_) => points.iter().any(|point| point.altitude.is_some()),
            Body::Pad(pad) => !pad.values.fitted,
            Body::Lake(lake) => !lake.values.fitted,
            Body::River(_) | Body::Track(_) | Body::Label(_) => false,
            _ => true,
        };
        if !has_altitude {
            let cause = format!("{id} takes its altitude from the land, until you give it one of its own");
            return Err(SceneError::NotApplicable(cause).into());
        }
        change(&["altitude", "lift"], &|altitude| altitude + f64::from(shift.y));
    }
    for point in &mut points {
        let place = centre + turn.rotate(point.position() - centre) + shift.xz();
        [point.x, point.z] = place.map(|metres| (metres * 100.0).round() / 100.0 + 0.0).into();
        point.altitude = point.altitude.map(|altitude| altitude + shift.y);
    }
    check_on_land(document, object.kind(), &points)?;
    values.retain(|name, _| changed.contains(&name.as_str()));
    Ok(vec![Command::SetPoints { object: id, points }, Command::Set { group, object: Some(id), values }])
}
