//! Gives the land a subject that it lacks, mostly by drawing it.

use burysu_scene::{direction, roughly};
use glam::{Vec2, Vec3Swizzles};

use super::drawing::{patch, spelt, winding};
use super::permission::Permission;
use super::runner::{Runner, provenance};
use crate::error::MuseError;

/// Gives whether it made one. Nothing is drawn on land that the user imported or sculpted.
pub(super) async fn make(runner: &mut Runner<'_, '_>, subject: &str) -> Result<bool, MuseError> {
    let document = runner.step.editor.document().clone();
    let field = runner.step.environment.finished(&document).await?;
    let datum = runner.step.environment.datum(&document).await?;
    let sea = document.water().map_or(f32::MIN, |sea| sea.level.y(datum));
    let side = field.grid.extent().min_element();
    let radius = (side * 0.04).min(300.0);
    let ring =
        |place: Vec2| (0..8u8).map(move |way| place + direction(f32::from(way) * 45.0, 0.0).xz() * radius);
    let highest_round = |place: Vec2| ring(place).map(|other| field.height(other)).fold(f32::MIN, f32::max);
    let dry =
        field.grid.with_resolution(33).scaled(0.6).positions().filter(|&place| field.height(place) > sea);
    // Low, level ground, well within the map.
    let Some(low) = dry.min_by(|&one, &other| highest_round(one).total_cmp(&highest_round(other))) else {
        return Ok(false);
    };
    let uphill =
        ring(low).max_by(|&one, &other| field.height(one).total_cmp(&field.height(other))).unwrap_or(low)
            - low;
    let head = low + uphill * 3.5;
    let at = |places: &[Vec2]| spelt(places, side);
    let plateau = format!(
        "add plateau along {} altitude={:.1} steepness=1",
        at(&patch(head, radius * 2.2)),
        highest_round(head).max(field.height(low)) + radius * 0.4
    );
    let river = |from: Vec2| {
        format!("add river along {} width={}", at(&winding(from, low)), roughly((radius * 0.06).max(0.5)))
    };
    let half = field.grid.extent() * 0.6;
    let west = [Vec2::new(-1.0, -1.0), Vec2::new(-0.4, -1.0), Vec2::new(-0.4, 1.0), Vec2::new(-1.0, 1.0)]
        .map(|corner| corner * half);
    let coast = |steepness: f32| format!("add coast along {} steepness={steepness}", at(&west));
    let green = |forest: f32| {
        vec![
            format!("material cover_from=-0.2 cover_to=0.9 cover_slope=45 forest={forest}"),
            "plants density=0.85".to_owned(),
        ]
    };
    let (lines, what) = match subject {
        "wood" | "trees" => (green(0.8), "Planted a wood"),
        "meadow" => (green(0.25), "Grew a meadow"),
        _ if provenance(document.terrain()).is_some() => return Ok(false),
        "lake" => (vec![format!("add lake at {} radius={}", at(&[low]), roughly(radius))], "Drew a lake"),
        "river" => (vec![river(head)], "Drew a river"),
        "cliff" => (vec![plateau], "Drew a plateau with cliffs"),
        "waterfall" => {
            (vec![plateau, river(head + uphill)], "Drew a plateau, and a river that falls from it")
        }
        "sea" | "beach" => (vec![coast(0.1)], "Drew a coast"),
        "sea_cliff" => (vec![coast(1.0)], "Drew a steep coast"),
        _ => return Ok(false),
    };
    runner.permission = Permission::None;
    let mark = runner.mark();
    for line in lines {
        runner.run(&line).await?;
    }
    if let Err(MuseError::Unbuildable(_)) = runner.step.check_features(&document).await {
        runner.go_back(mark);
        return Ok(false);
    }
    runner.say(what.to_owned());
    Ok(true)
}
