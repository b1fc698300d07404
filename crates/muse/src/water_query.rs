//! `get rivers`, `get lakes`, `get waterfalls` and `get water at`.

use burysu_scene::tidy;
use burysu_terrain::{Mouth, RiverCourse};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::{Value, json};

use crate::error::MuseError;
use crate::landmarks::spell_landmarks;
use crate::outcome::Outcome;
use crate::step::UndoStep;
use crate::verbs::usage;
use crate::words::{Word, measures};

/// `None` for any other line.
pub(crate) async fn get(step: &UndoStep<'_>, words: &[Word]) -> Result<Option<Outcome>, MuseError> {
    let (document, exaggeration) = (step.document(), step.document().exaggeration());
    let altitude = |y: f32| tidy(exaggeration.altitude(y));
    let point = |point: Vec3| json!([tidy(point.x), altitude(point.y), tidy(point.z)]);
    let place = |place: Vec2| format!("{:.0} {:.0}", place.x, place.y);
    let (lines, values): (Vec<String>, Vec<Value>) = match words {
        [water, at, ..] if water.is("water") && at.is("at") => {
            let (spelt, _) = spell_landmarks(step, &words[1..], false).await?;
            let [x, z] = measures(&spelt[1..], &[2])?[..] else { return Err(usage("get")) };
            let level = step.environment.water_at(document, Vec2::new(x, z)).await?.map(altitude);
            let message = level.map_or("no water".to_owned(), |level| format!("{level} m"));
            return Ok(Some(Outcome { value: Some(level.into()), ..Outcome::saying(message) }));
        }
        [word] if word.is("rivers") => {
            let waters = step.environment.waters(document).await?;
            let entry = |river: &RiverCourse| {
                let (points, end) = waters.downstream(river);
                let ends = match end {
                    Mouth::Sea => "sea",
                    Mouth::Lake(_) => "lake",
                    _ => "edge",
                };
                let joins = if let Mouth::River { river, .. } = river.mouth { Some(river) } else { None };
                let [source, mouth] =
                    [&river.points[0], &river.points[river.points.len() - 1]].map(|own| place(own.place()));
                let into = if joins.is_some() { "another river".to_owned() } else { format!("the {ends}") };
                let value = json!({
                    "path": Vec::from_iter(points.iter().map(|own| point(own.position))),
                    "width": tidy(river.width()),
                    "ends": ends,
                    "joins": joins,
                    "own_points": river.points.len(),
                    "id": river.id,
                });
                (
                    format!(
                        "{:.0} m long and {:.1} m wide, from {source} to {into} at {mouth}",
                        river.length(),
                        river.width()
                    ),
                    value,
                )
            };
            waters.rivers().iter().map(entry).unzip()
        }
        [word] if word.is("lakes") => {
            let waters = step.environment.waters(document).await?;
            let entries = waters.lakes().iter().map(|lake| {
                let (level, at) = (altitude(lake.level), lake.middle.to_array().map(tidy));
                let line = format!(
                    "{:.1} ha at an altitude of {level:.1} m, at {}",
                    lake.area * 1e-4,
                    place(lake.middle)
                );
                (line, json!({ "altitude": level, "area": tidy(lake.area), "at": at, "id": lake.id }))
            });
            entries.unzip()
        }
        [word] if word.is("waterfalls") => {
            let waters = step.environment.waters(document).await?;
            let entries = waters.falls().iter().map(|fall| {
                let height = altitude(fall.lip.y) - altitude(fall.foot.y);
                let line =
                    format!("{height:.0} m high and {:.1} m wide, at {}", fall.width, place(fall.foot.xz()));
                (line, json!({ "lip": point(fall.lip), "foot": point(fall.foot), "width": tidy(fall.width) }))
            });
            entries.unzip()
        }
        _ => return Ok(None),
    };
    let message = if lines.is_empty() { "there are none".to_owned() } else { lines.join("\n") };
    Ok(Some(Outcome { value: Some(values.into()), ..Outcome::saying(message) }))
}
