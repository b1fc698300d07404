//! Writes the lines for what a sentence puts in one part of the land.

use burysu_scene::{Group, ObjectId, ObjectKind, quoted, roughly};
use glam::{Vec2, Vec3Swizzles};

use super::located::{Located, Spot};
use super::permission::Permission;
use super::runner::Runner;
use crate::draw::feature_kind;
use crate::error::MuseError;
use crate::places::{half_extent, places};
use crate::waterside::water_view;
use crate::words::{Word, split};

// As shares of the way from the middle of the land to its edge.
const IN_A_PART: f32 = 0.5;
const AT_AN_END: f32 = 0.8;
/// "Wide" multiplies a width by this, and "narrow" divides it.
const WIDTH_STEP: f32 = 1.6;

pub(super) async fn draw(runner: &mut Runner<'_, '_>, located: &Located) -> Result<(), MuseError> {
    // It names one place, so the rest of the user's own land is safe.
    runner.permission = Permission::Reshape;
    let mut spots = Vec::new();
    for &spot in &located.spots {
        let reach = if located.spots.len() == 2 || located.is_goal { AT_AN_END } else { IN_A_PART };
        let Some(place) = find(runner, spot, reach, located.thing == "river").await? else {
            runner.note(format!("{} was not met: the scene has no such place", quoted(&located.text)));
            return Ok(());
        };
        spots.push(place);
    }
    match located.spots[..] {
        [Spot::Compass(step)] if located.is_plant => plant(runner, located, step).await,
        _ => shape(runner, located, &spots).await,
    }
}

/// Only what `is_wet` is put in the water itself. Anything else goes on its bank.
async fn find(
    runner: &Runner<'_, '_>,
    spot: Spot,
    reach: f32,
    is_wet: bool,
) -> Result<Option<Vec2>, MuseError> {
    let document = runner.document();
    if let (Spot::Landmark(name @ ("river" | "lake" | "waterfall")), false) = (spot, is_wet) {
        let environment = runner.step.environment;
        let (waters, field) = (environment.waters(document).await?, environment.finished(document).await?);
        if let Some(water) = water_view(name, &waters, &field) {
            // Far enough back for a road's shoulders.
            let back = (water.station - water.point.xz()).normalize_or_zero() * 1.5 * field.grid.cell;
            return Ok(Some(water.station + back));
        }
    }
    let word = match spot {
        Spot::Compass(step) => return Ok(Some(step * half_extent(document) * reach)),
        Spot::Landmark(name) => name.to_owned(),
        Spot::Drawn(noun) => {
            let kind = feature_kind(&Word::Bare(noun.to_owned())).unwrap_or(ObjectKind::Stamp);
            match (document.objects_of(kind).last(), noun) {
                (Some(object), _) => object.id.to_string(),
                (None, "peak") => "summit".to_owned(),
                (None, "valley") => "valley_floor".to_owned(),
                _ => return Ok(None),
            }
        }
    };
    match places(runner.step, &split(&format!("at {word}"))?).await {
        Err(MuseError::NoLandmark { .. }) => Ok(None),
        found => Ok(found?.first().copied()),
    }
}

pub(super) fn spelt(places: &[Vec2], side: f32) -> String {
    let precision = if side > 1000.0 { 1.0 } else { 100.0 };
    let rounded = places.iter().map(|place| (*place * precision).round() / precision + 0.0);
    Vec::from_iter(rounded.map(|place| format!("{} {}", place.x, place.y))).join(" ")
}

/// From one place to another, with two slight bends.
pub(super) fn winding(from: Vec2, to: Vec2) -> Vec<Vec2> {
    let aside = (to - from).perp() * 0.06;
    vec![from, from.lerp(to, 0.35) + aside, from.lerp(to, 0.7) - aside * 0.7, to]
}

/// An uneven outline.
pub(super) fn patch(middle: Vec2, radius: f32) -> Vec<Vec2> {
    const REACHES: [f32; 9] = [1.0, 1.15, 0.8, 0.95, 1.2, 0.9, 0.75, 1.1, 0.85];
    let step = std::f32::consts::TAU / REACHES.len() as f32;
    (0u8..)
        .zip(REACHES)
        .map(|(corner, reach)| middle + Vec2::from_angle(f32::from(corner) * step) * radius * reach)
        .collect()
}

async fn shape(runner: &mut Runner<'_, '_>, located: &Located, spots: &[Vec2]) -> Result<(), MuseError> {
    let side = runner.document().terrain().basis.size;
    let factor = WIDTH_STEP.powf(located.width);
    let first = spots[0];
    let at = |places: &[Vec2]| spelt(places, side);
    let across = first.try_normalize().unwrap_or(Vec2::X).perp() * side * 0.28;
    let curve = match *spots {
        [from, to] => winding(from, to),
        _ => winding(first - across, first + across),
    };
    let line = match located.thing {
        "peak" => format!("add peak at {} radius={}", at(spots), roughly(side * 0.1 * factor)),
        "ridge" => format!("add ridge along {} width={}", at(&curve), roughly(side * 0.1 * factor)),
        "valley" => {
            let mut curve = curve;
            let (field, _) = runner.step.environment.sketch(runner.document()).await?;
            if spots.len() == 1 && field.height(curve[0]) < field.height(curve[3]) {
                curve.reverse();
            }
            let width = located.metres.unwrap_or(roughly(side * 0.06 * factor).into());
            format!("add valley along {} width={width}", at(&curve))
        }
        "river" => {
            let mut curve = curve;
            let field = runner.step.environment.finished(runner.document()).await?;
            // A lake's bed may be lower than the mouth, so only a river between two parts of the map is turned round.
            let is_between_parts = located.spots.iter().all(|spot| matches!(spot, Spot::Compass(_)));
            if is_between_parts && field.height(curve[0]) < field.height(curve[3]) {
                curve.reverse();
            }
            format!(
                "add river along {} width={}",
                at(&curve),
                located.metres.unwrap_or(roughly(12.0 * factor).into())
            )
        }
        "lake" => match located.metres.map(|width| width as f32 * 0.5) {
            None if located.width == 0.0 => format!("add lake at {}", at(spots)),
            radius => format!(
                "add lake at {} radius={}",
                at(spots),
                radius.unwrap_or(roughly(side * burysu_scene::Lake::USUAL_RADIUS * factor))
            ),
        },
        form @ ("plateau" | "basin") => {
            format!("add {form} along {}", at(&patch(first, side * 0.11 * factor)))
        }
        "clearing" => {
            let radius = located.metres.map_or(side * 0.012 * factor, |width| width as f32 * 0.5);
            format!("add area clear along {} name=Clearing", at(&patch(first, radius)))
        }
        form @ ("volcano" | "crater") => {
            format!("add stamp {form} at {} size={}", at(spots), roughly(side * 0.3 * factor))
        }
        "pad" => format!(
            "add pad at {} radius={}",
            at(spots),
            located.metres.map_or(40.0 * factor, |width| width as f32 * 0.5).round()
        ),
        way => {
            let start =
                if spots.len() == 1 { find(runner, Spot::Drawn("valley"), 0.0, false).await? } else { None };
            let ends = Vec::from_iter(start.into_iter().chain(spots.iter().copied()));
            let usual = if way == "road" { 6.0 } else { 1.2 };
            format!(
                "add {way} along {} width={}",
                at(&ends),
                located.metres.unwrap_or(burysu_scene::tidy(roughly(usual * factor)))
            )
        }
    };
    let known = runner.step.created.len();
    runner.run(&line).await?;
    let Some(&id) = runner.step.created.get(known) else { return Ok(()) };
    let group = Group::of_feature(runner.document().object(id)?.kind());
    let kind = group.word();
    for setting in &located.settings {
        match group.parameter(setting.split('=').next().unwrap_or_default()) {
            Ok(_) => runner.run(&format!("{kind} {id} {setting}")).await?,
            Err(_) => runner.note(format!(
                "a {} has no {}",
                located.thing,
                setting.split('=').next().unwrap_or_default()
            )),
        }
    }
    set_height(runner, located, id).await?;
    if kind == "road" {
        ease_grade(runner, id).await?;
    }
    runner.say(format!("Drew a {} {}", located.thing, located.text));
    Ok(())
}

async fn set_height(runner: &mut Runner<'_, '_>, located: &Located, id: ObjectId) -> Result<(), MuseError> {
    let kind = runner.document().object(id)?.kind().word();
    let name = match located.thing {
        "peak" | "ridge" | "plateau" | "basin" => "altitude",
        "volcano" | "crater" => "height",
        _ => {
            if located.height != 0.0 {
                runner.note(format!("a {} takes its height from the land", located.thing));
            }
            return Ok(());
        }
    };
    let own = runner.number(&format!("{id}.{name}")).await?.unwrap_or_default();
    let metres = match located.metres {
        Some(metres) => metres as f32,
        None if located.height == 0.0 => return Ok(()),
        None if name == "height" => roughly(own * WIDTH_STEP.powf(located.height)),
        None => {
            let datum = runner.step.environment.datum(runner.document()).await?;
            let [low, high] = [datum.range.0, datum.range.1].map(|y| datum.exaggeration.altitude(y));
            let step =
                (high - low).max(runner.document().terrain().basis.size * 0.02) * 0.15 * located.height;
            match located.thing {
                "peak" if located.height > 0.0 => (own + step).max(high + step).round(),
                "basin" => (own - step).round(),
                _ => (own + step).round(),
            }
        }
    };
    runner.run(&format!("{kind} {id} {name}={metres}")).await
}

/// A sentence names no grade, so a road that cannot keep the usual one is made steeper.
async fn ease_grade(runner: &mut Runner<'_, '_>, id: ObjectId) -> Result<(), MuseError> {
    const TRIES: u32 = 3;
    const STEEPER: f32 = 1.5;
    for _ in 0..TRIES {
        let notes = runner.step.environment.feature_notes(runner.document()).await?;
        if !notes.iter().any(|note| note.feature == id && note.is_failure) {
            break;
        }
        let grade = runner.number(&format!("{id}.grade")).await?.unwrap_or_default();
        runner.run(&format!("road {id} grade={}", (grade * STEEPER).round())).await?;
    }
    Ok(())
}

async fn plant(runner: &mut Runner<'_, '_>, located: &Located, step: Vec2) -> Result<(), MuseError> {
    let half = half_extent(runner.document());
    let side = half.max_element() * 2.0;
    // A half or a quarter of the map, which runs on over the land round it.
    let outline = if step == Vec2::ZERO {
        patch(Vec2::ZERO, half.min_element() * IN_A_PART)
    } else {
        let [least, most] =
            [step.min(Vec2::ZERO) - (1.0 - step.abs()), step.max(Vec2::ZERO) + (1.0 - step.abs())]
                .map(|corner| corner * half * 10.0);
        vec![least, Vec2::new(most.x, least.y), most, Vec2::new(least.x, most.y)]
    };
    let known = runner.step.created.len();
    runner.run(&format!("add area along {}", spelt(&outline, side))).await?;
    let Some(&area) = runner.step.created.get(known) else { return Ok(()) };
    let mask = runner.document().terrain().next_item;
    let is_inverted = located.is_denied && located.thing == "plants";
    let falloff = roughly(side * 0.03);
    runner
        .run(&format!(
            "add mask shape of={area} falloff={falloff} margin={} invert={is_inverted}",
            -falloff * 0.5
        ))
        .await?;
    if !located.is_denied {
        for (path, least) in [("plants.density", 0.8), ("material.forest", 0.6)] {
            if runner.number(path).await?.is_some_and(|value| value < least) {
                runner.run(&format!("{}={least}", path.replace('.', " "))).await?;
            }
        }
    }
    let (thing, text) = (located.thing, &located.text);
    if thing == "plants" {
        runner.run(&format!("plants mask={mask}")).await?;
        runner.say(format!("{} all wild plants {text}", if located.is_denied { "Removed" } else { "Kept" }));
        return Ok(());
    }
    if located.is_exclusive {
        runner.run(&format!("species {thing} reset")).await?;
        runner.run(&format!("species {thing} off")).await?;
    }
    runner
        .run(&format!("species {thing} amount={} mask={mask}", if located.is_denied { 0.0 } else { 0.85 }))
        .await?;
    runner.say(format!("{} the {thing} trees {text}", if located.is_denied { "Removed" } else { "Put" }));
    Ok(())
}
