//! Seats plants on the ground that was really written, and audits them as they were read back.

use burysu_scatter::{Contract, Fault, Point, Surface, audit, reseat};
use glam::{DVec2, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::scene::{ExportScene, Footing, Plant, PlantBatch};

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
        let homeless = before - beyond - count(layer);
        let findings = [
            (
                moved,
                format!("were moved by up to {farthest:.1} m, to keep their rules on the ground as written"),
            ),
            (
                homeless,
                "were left out, as the ground as written has no more room within their rules".to_owned(),
            ),
            (beyond, "were left out, as they lie beyond the terrain".to_owned()),
        ];
        let findings = findings.into_iter().filter(|(count, _)| *count > 0);
        bundle
            .manifest
            .warnings
            .extend(findings.map(|(count, fate)| format!("{name}: {count} of {before} {fate}")));
        (all_moved, all_left_out) = (all_moved + moved, all_left_out + homeless + beyond);
    }
    scene.batches.retain(|batch| !batch.plants.is_empty());
    bundle.note("plant_count", scene.batches.iter().map(|batch| batch.plants.len()).sum::<usize>().into());
    bundle.note("plants_moved", all_moved.into());
    bundle.note("plants_left_out", all_left_out.into());
    Ok(())
}

/// The rules, looser by so many metres. They are tighter if that is negative.
fn with_leeway(rules: &Contract, metres: f64) -> Contract {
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

/// `read` has the origins of each batch's plants, in the space of `surface`.
pub(crate) fn check(
    batches: &[PlantBatch],
    read: &[Vec<Vec3>],
    surface: Option<&Surface>,
    bundle: &mut Bundle,
) {
    let meant: usize = batches.iter().map(|batch| batch.plants.len()).sum();
    let found: usize = read.iter().map(Vec::len).sum();
    let is_complete = batches.iter().map(|batch| batch.plants.len()).eq(read.iter().map(Vec::len));
    bundle.check("counts", is_complete, format!("{found} of {meant} plants read back"));

    let pairs = Vec::from_iter(batches.iter().zip(read).filter(|(batch, _)| batch.is_on_land()));
    let faults = [Fault::OffSurface, Fault::TooClose, Fault::TooSteep, Fault::ZeroDensity];
    let mut farthest = 0.0_f64;
    let mut totals = [0; 4];
    for layer in pairs.chunk_by(|(one, _), (other, _)| is_same_layer(one, other)) {
        let origins = layer.iter().flat_map(|(_, origins)| origins.iter());
        let points = Vec::from_iter(origins.map(|&position| Point { position, normal: Vec3::Y }));
        // They were also read as float32.
        let far = points.iter().map(|point| point.position.abs().max_element()).fold(0.0, f32::max);
        let contract =
            Contract { normal_tolerance: 180.0, ..with_leeway(&layer[0].0.rules, f64::from(far) * 4e-7) };
        match surface.and_then(|surface| audit(surface, &points, &contract).ok()) {
            Some(findings) => {
                farthest = farthest.max(findings.max_distance);
                (0..4).for_each(|at| totals[at] += findings.with_fault(faults[at]).count());
            }
            None => totals[0] += points.len(),
        }
    }
    let [adrift, crowded, steep, barred] = totals;
    let found = format!("plants stand at most {:.3} mm from the ground; {adrift} over 1 mm", farthest * 1e3);
    bundle.check("contact", adrift == 0, found);
    bundle.check("spacing", crowded == 0, format!("{crowded} plants are nearer than their layer allows"));
    bundle.check(
        "slope",
        steep == 0,
        format!("{steep} plants stand on steeper ground than their layer allows"),
    );
    let found =
        format!("{barred} plants stand in the sea, outside their layer's altitudes or where it was cleared");
    bundle.check("altitude", barred == 0, found);
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use burysu_scatter::{SlopeLimit, Space};

    use super::*;
    use crate::shape::{ExportMesh, PbrMaterial};

    #[test]
    fn plants_that_were_only_moved_up_or_down_fail_the_rules_that_they_break() {
        // Level in the west, and rising at 45 degrees in the east.
        let surface = Surface::from_heightfield(3, 2, [10.0; 2], &[0.0, 0.0, 10.0, 0.0, 0.0, 10.0]).unwrap();
        let failed = |x: f32, rules: Contract| {
            let position = Vec3::new(x, x.max(0.0), 0.0);
            let batch = PlantBatch {
                name: String::new(),
                layer: String::new(),
                layer_number: 0,
                rules: Rc::new(rules),
                footing: Footing::Upright,
                shape: ExportMesh::sheet(Vec2::ONE, PbrMaterial::default()),
                plants: vec![Plant { position, turn: Quat::IDENTITY, scale: 1.0 }],
            };
            let mut bundle = Bundle::new("test");
            check(&[batch], &[vec![position]], Some(&surface), &mut bundle);
            bundle.failed()
        };
        let gentle = Contract {
            slope: Some(SlopeLimit { degrees: 30.0, space: Space::World }),
            ..Contract::default()
        };
        let dry = Contract { altitude: Some([1.0, f64::INFINITY]), ..Contract::default() };
        assert_eq!([failed(5.0, gentle.clone()), failed(-5.0, dry.clone())], [["slope"], ["altitude"]]);
        assert!(failed(-5.0, gentle).is_empty() && failed(5.0, dry).is_empty());
    }
}
