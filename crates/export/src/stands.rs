//! Seats plants on the ground that was really written, and audits them as they were read back.

use burysu_scatter::{Contract, Fault, Point, Surface, audit};
use glam::{DVec2, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::{Bundle, Footing, Plant, Stand, World};

/// Moves each plant straight up or down on to `ground`, which is `stretch` times as wide as the world's land.
/// Those that it puts under water or has no room for are left out.
pub(crate) fn seat(world: &mut World, stretch: Vec2, ground: impl Fn(DVec2) -> f64, bundle: &mut Bundle) {
    let (grid, sea, mut left_out) = (world.field.grid, world.sea.unwrap_or(f32::MIN), 0);
    for stand in world.stands.iter_mut().filter(|stand| stand.footing != Footing::Object) {
        let (before, footing) = (stand.plants.len(), stand.footing);
        stand.spacing *= stretch.min_element().min(1.0);
        stand.plants.retain_mut(|Plant { position, turn, scale }| {
            let (place, was_dry, fits) =
                (position.xz() * stretch, position.y >= sea, grid.contains(position.xz()));
            *position = Vec3::new(place.x, ground(place.as_dvec2()) as f32, place.y);
            if footing == Footing::Slope {
                let (place, reach) = (place.as_dvec2(), f64::from(*scale) * 0.5);
                let rise = DVec2::AXES
                    .map(|axis| (ground(place + axis * reach) - ground(place - axis * reach)) as f32);
                let up = Vec3::new(-rise[0], *scale, -rise[1]).normalize_or(Vec3::Y);
                *turn = (Quat::from_rotation_arc(Vec3::Y, up) * *turn).normalize();
            }
            fits && !(was_dry && position.y < sea)
        });
        left_out += before - stand.plants.len();
    }
    world.stands.retain(|stand| !stand.plants.is_empty());
    bundle.note("plant_count", world.stands.iter().map(|stand| stand.plants.len()).sum::<usize>().into());
    bundle.note("plants_left_out", left_out.into());
}

/// `read` has the origins of each stand's plants, in the space of `surface`.
pub(crate) fn check(stands: &[Stand], read: &[Vec<Vec3>], surface: Option<&Surface>, bundle: &mut Bundle) {
    let meant: usize = stands.iter().map(|stand| stand.plants.len()).sum();
    let found: usize = read.iter().map(Vec::len).sum();
    let is_complete = stands.iter().map(|stand| stand.plants.len()).eq(read.iter().map(Vec::len));
    bundle.check("counts", is_complete, format!("{found} of {meant} plants read back"));

    let pairs = Vec::from_iter(stands.iter().zip(read).filter(|(stand, _)| stand.footing != Footing::Object));
    let (mut farthest, mut adrift, mut crowded) = (0.0_f64, 0, 0);
    for layer in pairs.chunk_by(|(one, _), (other, _)| one.layer_number == other.layer_number) {
        let origins = layer.iter().flat_map(|(_, origins)| origins.iter());
        let points = Vec::from_iter(origins.map(|&position| Point { position, normal: Vec3::Y }));
        // Positions are written to a tenth of a millimetre, and as float32.
        let far = points.iter().map(|point| point.position.abs().max_element()).fold(0.0, f32::max);
        let spacing = f64::from(layer[0].0.spacing - 2e-4 - far * 4e-7).max(0.0);
        let contract = Contract { spacing, normal_tolerance: 180.0, ..Contract::default() };
        match surface.and_then(|surface| audit(surface, &points, &contract).ok()) {
            Some(findings) => {
                farthest = farthest.max(findings.max_distance);
                adrift += findings.with_fault(Fault::OffSurface).count();
                crowded += findings.with_fault(Fault::TooClose).count();
            }
            None => adrift += points.len(),
        }
    }
    let found = format!("plants stand at most {:.3} mm from the ground; {adrift} over 1 mm", farthest * 1e3);
    bundle.check("contact", adrift == 0, found);
    bundle.check("spacing", crowded == 0, format!("{crowded} plants are nearer than their layer allows"));
}
