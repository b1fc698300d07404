//! Seats plants on the ground that was really written.

use burysu_scatter::{Contract, Point, Surface, reseat};
use glam::{DVec2, Quat, Vec2, Vec3, Vec3Swizzles};

use super::batch::{Footing, Plant, PlantBatch};
use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::scene::ExportScene;

/// Positions are written to a tenth of a millimetre.
const ROUNDING: f64 = 2e-4;

/// The terrain as another program will build it from the files.
pub(crate) struct WrittenTerrain<'a> {
    pub surface: &'a Surface<'a>,
    pub height: &'a dyn Fn(DVec2) -> f64,
    /// How many times as wide as the scene's land it is.
    pub stretch: Vec2,
}

fn is_same_layer(one: &PlantBatch, other: &PlantBatch) -> bool {
    one.layer_number == other.layer_number
}

/// Moves each plant straight up or down on to the ground. One whose layer's rules do not hold there goes to the
/// nearest place where they do, and is left out only if there is none.
pub(crate) fn seat(
    scene: &mut ExportScene,
    ground: Option<&WrittenTerrain>,
    bundle: &mut Bundle,
) -> Result<(), ExportError> {
    let grid = scene.field.grid;
    let mut all_moved = 0;
    let mut all_left_out = 0;
    for layer in scene.batches.chunk_by_mut(is_same_layer) {
        let Some(ground) = ground.filter(|_| layer[0].is_on_land()) else { continue };
        let count = |layer: &[PlantBatch]| layer.iter().map(|batch| batch.plants.len()).sum::<usize>();
        let before = count(layer);
        layer.iter_mut().for_each(|batch| batch.plants.retain(|plant| grid.contains(plant.position.xz())));
        let beyond = before - count(layer);

        let plants = layer.iter().flat_map(|batch| &batch.plants);
        let places = Vec::from_iter(plants.map(|plant| plant.position.xz() * ground.stretch));
        let points = reseat(ground.surface, &with_leeway(&layer[0].rules, -ROUNDING), &places)?;
        let mut seats = points.into_iter().zip(places);
        let mut moved = 0;
        let mut farthest = 0.0_f32;
        for PlantBatch { plants, footing, .. } in layer.iter_mut() {
            plants.retain_mut(|plant| {
                let Some((Some(point), place)) = seats.next() else { return false };
                moved += usize::from(point.position.xz() != place);
                farthest = farthest.max(point.position.xz().distance(place));
                stand_on(plant, *footing, point, ground);
                true
            });
        }

        let name = &layer[0].layer;
        let unplaced = before - beyond - count(layer);
        let findings = [
            (
                moved,
                format!("were moved by up to {farthest:.1} m, to keep their rules on the ground as written"),
            ),
            (
                unplaced,
                "were left out, as the ground as written has no more room within their rules".to_owned(),
            ),
            (beyond, "were left out, as they lie beyond the terrain".to_owned()),
        ];
        let findings = findings.into_iter().filter(|(count, _)| *count > 0);
        bundle
            .manifest
            .warnings
            .extend(findings.map(|(count, fate)| format!("{name}: {count} of {before} {fate}")));
        (all_moved, all_left_out) = (all_moved + moved, all_left_out + unplaced + beyond);
    }
    scene.batches.retain(|batch| !batch.plants.is_empty());
    bundle.note("plant_count", scene.batches.iter().map(|batch| batch.plants.len()).sum::<usize>().into());
    bundle.note("plants_moved", all_moved.into());
    bundle.note("plants_left_out", all_left_out.into());
    Ok(())
}

/// The rules, looser by so many metres. They are tighter if that is negative.
pub(super) fn with_leeway(rules: &Contract, metres: f64) -> Contract {
    Contract {
        count: 0,
        spacing: if rules.spacing > 0.0 { (rules.spacing - metres).max(0.0) } else { 0.0 },
        altitude: rules.altitude.map(|[low, high]| [low - metres, high + metres]),
        ..rules.clone()
    }
}

fn stand_on(plant: &mut Plant, footing: Footing, point: Point, ground: &WrittenTerrain) {
    let up = match footing {
        Footing::Slope => {
            let place = point.position.xz().as_dvec2();
            let reach = f64::from(plant.scale) * 0.5;
            let rise =
                |axis: DVec2| (ground.height)(place + axis * reach) - (ground.height)(place - axis * reach);
            Vec3::new(-rise(DVec2::X) as f32, plant.scale, -rise(DVec2::Y) as f32).normalize_or(Vec3::Y)
        }
        Footing::Normal => point.normal,
        Footing::Upright | Footing::Object(_) => Vec3::Y,
    };
    plant.position = point.position;
    plant.turn = (Quat::from_rotation_arc(Vec3::Y, up) * plant.turn).normalize();
}
