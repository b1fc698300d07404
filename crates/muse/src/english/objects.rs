//! Carries out an intent about shapes, lights and other objects.

use burysu_scene::{Assembly, Body, Object, ObjectId, ObjectKind, Stuff, quoted};

use super::intents::{Intent, IntentKind};
use super::qualifiers::{Appearance, Measure};
use super::reply;
use super::runner::Runner;
use super::settings::exact;
use super::vocabulary::Link;
use crate::error::MuseError;
use crate::select::only_objects;
use crate::words::Word;

const MOST_COPIES: u32 = 50;
/// How far each channel, of 255, may be from a colour's word: a red sphere need not be pure red.
const COLOUR_LEEWAY: u32 = 72;
/// One step of "bigger" multiplies the size by this, and one of "closer" the distance: clearly, but not out of view.
const SIZE_STEP: f32 = 1.6;
const NEARNESS_STEP: f32 = 0.75;
/// One step to the side, as a share of the distance from the camera.
const SIDE_STEP: f32 = 0.12;

fn has_look(object: &Object, look: &Appearance) -> bool {
    let (stuff, colour) = match &object.body {
        Body::Light { light } => (Stuff::Glowing, light.colour),
        body => match body.finish() {
            Some(finish) => (finish.stuff, finish.colour),
            None => return *look == Appearance::default(),
        },
    };
    let is_near = |wanted: u32| {
        [16, 8, 0]
            .iter()
            .all(|shift| ((wanted >> shift) & 0xff).abs_diff((colour.0 >> shift) & 0xff) < COLOUR_LEEWAY)
    };
    look.stuff.is_none_or(|word| word == stuff.word())
        && look.colour.as_ref().is_none_or(|(wanted, _)| is_near(*wanted))
}

pub(super) async fn change_objects(runner: &mut Runner<'_, '_>, intent: &Intent) -> Result<(), MuseError> {
    let named = named_objects(runner, intent);
    let kind = ObjectKind::from_word(intent.topic.name);
    let amount = intent
        .change
        .comparative
        .filter(|direction| direction.aspect == "amount")
        .map(|direction| direction.sign);
    let is_new = match intent.kind {
        IntentKind::Add => true,
        IntentKind::AddIfMissing => named.is_empty(),
        IntentKind::Adjust => amount > Some(0.0),
        IntentKind::Remove | IntentKind::Show => false,
    };
    if let Some(kind) = kind.filter(|_| is_new) {
        return add_objects(runner, intent, kind).await;
    }
    let Some(first) = named.first().and_then(|&id| runner.document().object(id).ok()) else {
        let looks = [
            intent.which.colour.as_ref().map(|(_, text)| text.as_str()),
            intent.which.stuff,
            Some(intent.topic.label),
        ];
        runner.note(format!("the scene has no {}", Vec::from_iter(looks.into_iter().flatten()).join(" ")));
        return Ok(());
    };
    let label = match named.len() {
        1 => first.kind().word().to_owned(),
        count => format!("{count} {}", reply::counted(intent.topic.label, count)),
    };
    let whole = only_objects(runner.step, &Vec::from_iter(named.iter().copied().map(Word::Id)))?;
    let ids = Vec::from_iter(whole.iter().map(ObjectId::to_string)).join(" ");
    match intent.kind {
        IntentKind::Show => {
            runner.run(&format!("show {ids}")).await?;
            runner.run(&format!("frame {ids}")).await?;
            runner.say(format!("Moved the camera to the {label}"));
        }
        // "Fewer spheres" takes the newest.
        _ if amount.is_some() => {
            runner.run(&format!("remove {}", named[0])).await?;
            runner.say(format!("Removed the newest {}", intent.topic.label));
            intent
                .change
                .measures
                .iter()
                .for_each(|measure| runner.unmet(&measure.text, "name how many to remove"));
        }
        IntentKind::Remove if intent.place.is_some() || !intent.change.measures.is_empty() => runner.note(
            "a sentence cannot pick objects by their place or size; select them and say 'remove it'"
                .to_owned(),
        ),
        IntentKind::Remove => {
            runner.run(&format!("remove {ids}")).await?;
            runner.say(format!("Removed the {label}"));
        }
        _ => {
            // A boolean group's first shape carries the rest, which must not be moved again.
            for Assembly { root: id, .. } in Assembly::all(runner.document(), &whole) {
                for done in adjust(runner, id, intent, &label).await? {
                    runner.say(done);
                }
            }
        }
    }
    Ok(())
}

/// The objects that it means: of those that fit, the selected ones first and then the newest.
fn named_objects(runner: &Runner<'_, '_>, intent: &Intent) -> Vec<ObjectId> {
    let document = runner.document();
    let selection = runner.step.editor.selection();
    let kind = ObjectKind::from_word(intent.topic.name);
    let is_all = intent.which != Appearance::default() || (intent.is_plural && selection.len() < 2);
    let fits = |object: &&Object| {
        // A further terrain is land, and is meant only if it is selected.
        let is_any = (is_all || selection.is_empty()) && object.kind() != ObjectKind::Terrain;
        !document.is_fixed(object)
            && has_look(object, &intent.which)
            && kind.map_or(is_any || selection.contains(&object.id), |kind| object.kind() == kind)
    };
    let mut named = Vec::from_iter(document.objects().iter().rev().filter(fits).map(|object| object.id));
    named.sort_by_key(|id| !selection.contains(id));
    let unstated = if intent.is_plural {
        usize::MAX
    } else if kind.is_none() {
        selection.len().max(1)
    } else {
        1
    };
    named.truncate(intent.count.as_ref().map_or(unstated, |&(count, _)| count as usize));
    named
}

async fn add_objects(
    runner: &mut Runner<'_, '_>,
    intent: &Intent,
    kind: ObjectKind,
) -> Result<(), MuseError> {
    let mut count = if intent.is_plural { 3 } else { 1 };
    if let Some((asked, text)) = &intent.count {
        count = MOST_COPIES.min(*asked);
        if count < *asked {
            runner.unmet(text, &format!("a sentence adds at most {MOST_COPIES}"));
        }
    }
    // "Drop a sphere" and "two more cubes" say nothing of the new ones.
    let mut intent = intent.clone();
    intent.change.comparative.take_if(|direction| {
        direction.aspect == "amount" || (direction.aspect == "height" && direction.sign < 0.0)
    });
    let mut done = Vec::new();
    let noun = reply::counted(intent.topic.label, count as usize);
    for _ in 0..count {
        runner.run(&format!("add {}", kind.word())).await?;
        if let Some(&id) = runner.step.created.last() {
            done = adjust(runner, id, &intent, &noun).await?;
        }
    }
    if count > 0 {
        runner.say(format!("Added {} {noun}", if count == 1 { "a".to_owned() } else { count.to_string() }));
    }
    done.into_iter().for_each(|done| runner.say(done));
    Ok(())
}

/// Gives what was done, in words.
async fn adjust(
    runner: &mut Runner<'_, '_>,
    id: ObjectId,
    intent: &Intent,
    label: &str,
) -> Result<Vec<String>, MuseError> {
    let change = &intent.change;
    let object = runner.document().object(id)?.clone();
    let mut done = Vec::new();
    let group = match object.kind() {
        ObjectKind::Light => "light",
        ObjectKind::Pool => "water",
        _ => "finish",
    };
    match change.look.stuff {
        Some(stuff) if object.body.finish().is_some() => {
            runner.run(&format!("finish {id} {stuff}")).await?;
            done.push(format!("Made the {label} {stuff}"));
        }
        Some(stuff) if stuff != "glowing" || group != "light" => {
            runner.note(format!("the {label} cannot be made {stuff}"))
        }
        _ => {}
    }
    if let Some((colour, text)) = &change.look.colour {
        runner.run(&format!("{group} {id} colour=#{colour:06x}")).await?;
        done.push(format!("Made the {label} {text}"));
    }

    let is_turned = change.action == Some("rotate");
    let angle = change.measures.iter().find(|measure| is_turned && matches!(measure.unit, "°" | "count"));
    let mut is_measured = false;
    for measure in change.measures.iter().filter(|&measure| Some(measure) != angle) {
        match line_for_measure(runner, runner.document().object(id)?, measure) {
            Some(line) => {
                runner.run(&line).await?;
                done.push(match measure.unit {
                    _ if line.starts_with("move") => format!("Moved the {label} by {}", measure.text),
                    "times" => format!("Scaled the {label} by {}", exact(measure.value)),
                    _ => format!(
                        "Resized the {label} {} {}",
                        if measure.is_relative { "by" } else { "to" },
                        measure.text
                    ),
                });
                is_measured = true;
            }
            None => runner.unmet(&measure.text, &format!("a sentence cannot set that for the {label}")),
        }
    }
    if let Some(place) = &intent.place {
        let rests = matches!(place.link, Link::At | Link::To | Link::Near | Link::By);
        match place.topic.map_or("", |topic| topic.landmark) {
            "ground" if rests => {
                runner.run(&format!("drop {id}")).await?;
                done.push(format!("Put the {label} on the ground"));
            }
            landmark
                if rests
                    && !landmark.is_empty()
                    && (landmark != "shore" || runner.document().water().is_some()) =>
            {
                runner.run(&format!("move {id} to {landmark}")).await?;
                done.push(format!("Put the {label} at the {}", landmark.replace('_', " ")));
            }
            _ => runner.note(format!("a sentence cannot put the {label} {}", quoted(&place.text))),
        }
    }
    if let Some(action) = change.action {
        let sign =
            if change.comparative.is_some_and(|direction| direction.aspect == "side" && direction.sign < 0.0)
            {
                -1.0
            } else {
                1.0
            };
        let degrees = angle.map_or(45.0 * sign, |angle| angle.value);
        runner
            .run(&if is_turned { format!("rotate {id} by {degrees}") } else { format!("{action} {id}") })
            .await?;
        done.push(reply::acted(action, label));
    } else if let Some((aspect, steps)) =
        change.steps().filter(|(aspect, _)| !is_measured && *aspect != "amount")
        && !(aspect == "height" && done.iter().any(|done| done.starts_with("Put")) && steps < 0.0)
    {
        let steps = steps.clamp(-3.0, 3.0);
        match line_for_steps(runner, runner.document().object(id)?, aspect, steps) {
            Some(line) => {
                runner.run(&line).await?;
                done.push(reply::turned(label, aspect, steps));
            }
            None => runner.note(format!("the {label} cannot be made {}", reply::comparative(aspect, steps))),
        }
    }
    Ok(done)
}

/// The line that changes an object by so many steps.
fn line_for_steps(runner: &Runner<'_, '_>, object: &Object, aspect: &str, steps: f32) -> Option<String> {
    let distance = runner.document().camera().eye().distance(object.place.position());
    match (aspect, &object.body) {
        ("side", _) => move_line(runner, object, aspect, distance * SIDE_STEP * steps),
        ("nearness", _) => move_line(runner, object, aspect, distance * (1.0 - NEARNESS_STEP.powf(steps))),
        ("height", Body::Light { light }) => move_line(runner, object, aspect, light.reach * 0.5 * steps),
        ("height", _) => move_line(runner, object, aspect, object.place.height * 0.5 * steps),
        (_, Body::Light { .. }) => scale_line(object, aspect, steps.exp2()),
        _ => scale_line(object, aspect, SIZE_STEP.powf(steps)),
    }
}

/// The line that meets a number.
fn line_for_measure(runner: &Runner<'_, '_>, object: &Object, measure: &Measure) -> Option<String> {
    let value = measure.value as f32;
    let place = &object.place;
    // Only a shape's scale is its size in metres.
    let is_shape = object.body.boolean().is_some();
    let side = match measure.aspect {
        "height" | "length" => place.height,
        "depth" => place.depth,
        _ => place.width,
    };
    match (measure.unit, measure.aspect) {
        ("times", aspect) if value > 0.0 => {
            scale_line(object, if aspect.is_empty() { "size" } else { aspect }, value)
        }
        ("m" | "count", "side" | "nearness" | "height") if measure.is_relative => {
            move_line(runner, object, measure.aspect, value)
        }
        ("m", "" | "size" | "height" | "length" | "width" | "depth") if is_shape => {
            let length = if measure.is_relative { side + value } else { value };
            // A size keeps the shape's proportions, and "2 m taller" does not.
            (length > 0.0).then(|| {
                scale_line(object, if measure.is_relative { measure.aspect } else { "size" }, length / side)
            })?
        }
        _ => None,
    }
}

/// Up, or level across the view or towards the eye.
fn move_line(runner: &Runner<'_, '_>, object: &Object, aspect: &str, metres: f32) -> Option<String> {
    let camera = runner.document().camera();
    let way = match aspect {
        "side" => camera.right(),
        "nearness" => (camera.eye() - object.place.position()).with_y(0.0).try_normalize()?,
        _ => glam::Vec3::Y,
    };
    let [x, y, z] = (way * metres).to_array().map(|metres| exact(metres.into()) + 0.0);
    Some(format!("move {} by {x} {y} {z}", object.id))
}

/// The line that multiplies an aspect of an object.
fn scale_line(object: &Object, aspect: &str, factor: f32) -> Option<String> {
    let factors = match (aspect, &object.body) {
        ("light" | "size", Body::Light { light }) => {
            return Some(format!(
                "light {} brightness={:.3}",
                object.id,
                (light.brightness * factor).min(1000.0)
            ));
        }
        (_, Body::Light { .. }) => return None,
        ("size", _) => format!("{factor}"),
        ("length" | "height", _) => format!("1 {factor} 1"),
        ("width", _) => format!("{factor} 1 {factor}"),
        ("depth", _) => format!("1 1 {factor}"),
        _ => return None,
    };
    Some(format!("scale {} by {factors}", object.id))
}
