//! Keeps objects on the ground when the written terrain differs from the one that they were put on.
//!
//! Each object's clearance is measured on the land that the user saw. One that touched it is lifted until it has the
//! same clearance on the written land. Lifts then spread to whatever touches a lifted object, by their boxes, so a
//! stack stays a stack. Last, anything in the air that the new ground would swallow is raised out of it.

use std::collections::BTreeMap;

use burysu_terrain::Grid;
use glam::{DMat4, DVec2, DVec3, Vec3, Vec3Swizzles};

use crate::bundle::Bundle;
use crate::plants::batch::Footing;
use crate::scene::ExportScene;
use crate::shape::{MeshObject, Support};

/// An object's vertices, each list with its transform.
pub(crate) type Solid<'a> = Vec<(DMat4, &'a [Vec3])>;
type Height<'a> = &'a dyn Fn(DVec2) -> f64;

/// An object touches whatever is within this share of its size, and `CONTACT`.
const TOUCH: f64 = 0.01;
/// In metres. A drop is rounded to the millimetre.
const CONTACT: f64 = 0.002;

/// Objects that move as one, and how they must lie on the written ground.
pub(crate) struct Pose {
    support: Support,
    objects: Vec<usize>,
    /// Whether the clearance is that of a further terrain's highest rim, and not of the lowest vertex.
    is_by_rim: bool,
    /// The height over the ground, which is 0 for a dropped object and negative for a sunken one. `None` in the air.
    clearance: Option<f64>,
}

pub(crate) fn solid_of(object: &MeshObject) -> Solid<'_> {
    let world_from_local = object.place.world_from_local().as_daffine3().into();
    object.shape.0.iter().map(|part| (world_from_local, &part.positions[..])).collect()
}

impl Pose {
    fn vertices<'a>(&'a self, solids: &'a [Solid]) -> impl Iterator<Item = DVec3> {
        self.objects.iter().flat_map(|&object| &solids[object]).flat_map(
            move |(world_from_local, positions)| {
                let own = positions.iter().filter(|position| !self.is_by_rim || position.y == 0.0);
                own.map(|position| world_from_local.transform_point3(position.as_dvec3()))
            },
        )
    }

    /// `None` if no vertex is over the terrain.
    fn measure(&self, solids: &[Solid], grid: Grid, ground: Height) -> Option<f64> {
        let over = self.vertices(solids).filter(|vertex| grid.contains(vertex.xz().as_vec2()));
        over.map(|vertex| vertex.y - ground(vertex.xz())).reduce(if self.is_by_rim {
            f64::max
        } else {
            f64::min
        })
    }
}

/// Raises or lowers whatever touched the land that the user saw, so that it touches `ground` in the same way. What
/// stood on such an object follows it. The rest stay, unless the ground would swallow them.
pub(crate) fn settle(scene: &mut ExportScene, ground: Height, bundle: &mut Bundle) -> Vec<Pose> {
    let mut together = BTreeMap::<_, Vec<usize>>::new();
    for (index, object) in
        scene.objects.iter().enumerate().filter(|(_, object)| object.support != Support::None)
    {
        together.entry(object.support).or_default().push(index);
    }
    let grid = scene.field.grid;
    let solids = Vec::from_iter(scene.objects.iter().map(solid_of));
    let seen = scene.seen_ground();
    let original = |place: DVec2| f64::from(seen.height(scene.in_whole(place.as_vec2())));
    let mut poses = Vec::new();
    let mut boxes = Vec::new();
    let mut lifts = Vec::new();
    for (support, objects) in together {
        let mut pose = Pose { support, objects, is_by_rim: false, clearance: None };
        let [low, high] = pose
            .vertices(&solids)
            .fold([DVec3::MAX, DVec3::MIN], |[low, high], at| [low.min(at), high.max(at)]);
        let near = low.distance(high) * TOUCH + CONTACT;
        for is_by_rim in [true, false].into_iter().skip(usize::from(!matches!(support, Support::Terrain(_))))
        {
            if pose.clearance.is_none() {
                pose.is_by_rim = is_by_rim;
                pose.clearance =
                    pose.measure(&solids, grid, &original).filter(|&clearance| clearance <= near);
            }
        }
        lifts.push(
            pose.clearance.and_then(|clearance| Some(clearance - pose.measure(&solids, grid, ground)?)),
        );
        boxes.push([low - near, high + near]);
        poses.push(pose);
    }

    let (mut bearers, mut loose): (Vec<usize>, Vec<usize>) =
        (0..poses.len()).partition(|&at| lifts[at].is_some());
    while let Some(bearer) = bearers.pop() {
        let [low, high] = boxes[bearer];
        for borne in
            loose.extract_if(.., |&mut at| boxes[at][0].cmple(high).all() && boxes[at][1].cmpge(low).all())
        {
            lifts[borne] = lifts[bearer];
            bearers.push(borne);
        }
    }
    let lifts = Vec::from_iter(poses.iter().zip(lifts).map(|(pose, lift)| {
        let least = pose.clearance.is_none().then(|| pose.measure(&solids, grid, ground)).flatten();
        lift.unwrap_or(0.0).max(least.map_or(f64::MIN, |clearance| -clearance)) as f32
    }));

    for (pose, &lift) in poses.iter().zip(&lifts) {
        pose.objects.iter().for_each(|&object| scene.objects[object].place.y += lift);
        for batch in scene.batches.iter_mut().filter(|batch| batch.footing == Footing::Object(pose.support)) {
            batch.plants.iter_mut().for_each(|plant| plant.position.y += lift);
        }
    }
    bundle.note("objects_moved", lifts.iter().filter(|lift| f64::from(lift.abs()) > CONTACT).count().into());
    poses
}

/// `read` has each object as it was read back, and `ground` is the terrain that was.
pub(crate) fn check(poses: &[Pose], read: &[Solid], grid: Grid, ground: Height, bundle: &mut Bundle) {
    let mut farthest = 0.0_f64;
    let mut astray = 0;
    for pose in poses {
        let error = match (pose.clearance, pose.measure(read, grid, ground)) {
            (Some(meant), Some(found)) => (found - meant).abs(),
            (Some(_), None) => f64::INFINITY,
            (None, found) => found.map_or(0.0, |found| (-found).max(0.0)),
        };
        let far = pose.vertices(read).map(|vertex| vertex.abs().max_element()).fold(0.0, f64::max);
        farthest = farthest.max(error);
        astray += usize::from(error.is_nan() || error > CONTACT + far * 1e-6);
    }
    let found = format!(
        "objects lie at most {:.3} mm from where they met the ground; {astray} float or have sunk",
        farthest * 1e3
    );
    bundle.check("resting", astray == 0, found);
}

#[cfg(test)]
mod tests {
    use burysu_scene::ObjectId;

    use super::*;

    #[test]
    fn an_object_left_at_its_old_altitude_fails_the_check() {
        let failed = |clearance, ground: f64| {
            let pose =
                Pose { support: Support::Object(ObjectId(2)), objects: vec![0], is_by_rim: false, clearance };
            let mut bundle = Bundle::new("test");
            let solid = vec![(DMat4::IDENTITY, &[Vec3::ZERO, Vec3::Y][..])];
            check(&[pose], &[solid], Grid::square(2, 10.0), &|_| ground, &mut bundle);
            bundle.failed() == ["resting"]
        };
        assert_eq!([-0.1, 0.0, 0.1].map(|ground| failed(Some(0.0), ground)), [true, false, true]);
        assert_eq!([-0.1, 0.1].map(|ground| failed(None, ground)), [false, true]);
    }
}
