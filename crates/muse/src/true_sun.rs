//! `sky time=`, which puts the sun where it stands over the land at that moment, and the flight through a day.

use burysu_formats::Locator;
use burysu_scene::{Command, Document, Group, Moment, Parameters, Route, Sky, SunPosition};
use glam::DVec2;
use serde_json::{Map, Value};

use crate::error::MuseError;
use crate::step::UndoStep;

const PLACE: [&str; 2] = ["latitude", "longitude"];

/// Adds the sun to the values of a sky's line that names a time or a place, and says where it stands.
pub(crate) fn complete(
    document: &Document,
    values: &mut Map<String, Value>,
) -> Result<Option<String>, MuseError> {
    let names = |name: &str| values.get(name).is_some_and(|value| !value.is_null() && value != "none");
    let is_asked = names("time") || PLACE.iter().any(|name| values.contains_key(*name));
    // A transcript gives the sun along with its time.
    if !is_asked || names("sun_elevation") || (values.contains_key("time") && !names("time")) {
        return Ok(None);
    }
    let mut sky = *document.sky();
    let locator = Locator::of(document.terrain()).filter(|locator| locator.system().is_earth());
    let own = locator.as_ref().and_then(|locator| locator.lat_lon(DVec2::ZERO));
    match own {
        Some(at) => [sky.latitude, sky.longitude] = [at.latitude as f32, at.longitude as f32],
        None if sky.time.is_some() || PLACE.into_iter().all(names) => {}
        None => return Err(MuseError::NoPlaceForSun),
    }
    if let Some(time) = values.get("time").and_then(Value::as_str)
        && Moment::parse(&format!("{time}Z")).is_some()
    {
        let longitude = values.get("longitude").and_then(Value::as_f64).unwrap_or(sky.longitude.into());
        return Err(MuseError::NoTimeZone {
            time: time.to_owned(),
            guess: (longitude / 15.0).round() as i32,
        });
    }
    for (name, value) in values.iter().filter(|(name, _)| *name == "time" || PLACE.contains(&name.as_str())) {
        sky.set(name, value)?;
    }
    let sun = at(&sky, sky.time.ok_or(MuseError::NoDate)?);
    let north = locator.and_then(|locator| locator.north()).unwrap_or_default();
    let rounded = |degrees: f64| Value::from((degrees * 1e3).round() / 1e3);
    values.extend(
        ["time", PLACE[0], PLACE[1]].map(|name| (name.to_owned(), sky.get(name).unwrap_or_default())),
    );
    values.insert("sun_azimuth".to_owned(), rounded((sun.azimuth + north).rem_euclid(360.0)));
    values.insert("sun_elevation".to_owned(), rounded(sun.elevation));
    let side = if sun.elevation < 0.0 { "below" } else { "above" };
    Ok(Some(format!(
        "(the sun is {:.1}° {side} the horizon, {:.1}° from true north)",
        sun.elevation.abs(),
        sun.azimuth
    )))
}

fn at(sky: &Sky, moment: Moment) -> SunPosition {
    SunPosition::at(moment, sky.latitude.into(), sky.longitude.into())
}

/// Has a still camera watch the sky's day pass, from first light to last, or all of it where it has no night or no day.
pub(crate) fn plan_day(step: &mut UndoStep<'_>) -> Result<(), MuseError> {
    /// In degrees, and in seconds.
    const FIRST_LIGHT: f64 = -3.0;
    const STEP: i64 = 300;
    const STEPS: i64 = 86_400 / STEP;
    let sky = *step.document().sky();
    let midnight = sky.time.ok_or(MuseError::NoDate)?.midnight();
    let elevation = |step: i64| at(&sky, midnight.after(step * STEP)).elevation;
    let noon =
        (0..STEPS).max_by(|&one, &other| elevation(one).total_cmp(&elevation(other))).unwrap_or_default();
    let half = (0..STEPS / 2).find(|&away| elevation(noon - away) < FIRST_LIGHT).filter(|&away| away > 0);
    let half = half.unwrap_or(STEPS / 2);
    let mut values =
        Map::from_iter([("time".to_owned(), midnight.after((noon - half) * STEP).to_string().into())]);
    complete(step.document(), &mut values)?;
    let hours = (2 * half * STEP) as f32 / 3600.0;
    let flight = [
        ("route", Route::Still.word().into()),
        ("hours", hours.into()),
        ("sun_turn", 0.into()),
        ("sun_rise", 0.into()),
    ];
    step.apply(&[
        Command::Set { group: Group::Sky, object: None, values },
        Command::set(Group::Flight, flight),
    ])
}
