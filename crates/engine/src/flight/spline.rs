//! Centripetal Catmull-Rom curves, which pass through their keys without loops or cusps.

use burysu_scene::Camera;
use glam::Vec3;

/// A camera as numbers that can be mixed: its eye, and its heading, pitch and lens.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub eye: Vec3,
    pub aim: Vec3,
}

impl Pose {
    pub fn of(camera: &Camera) -> Self {
        Self { eye: camera.eye(), aim: Vec3::new(camera.heading, camera.pitch, camera.lens) }
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self {
            eye: self.eye + (other.eye - self.eye) * share,
            aim: self.aim + (other.aim - self.aim) * share,
        }
    }
}

/// Changes headings by whole turns, so that each is reached the short way round.
pub(super) fn unwind(poses: &mut [Pose]) {
    for index in 1..poses.len() {
        poses[index].aim.x -= ((poses[index].aim.x - poses[index - 1].aim.x) / 360.0).round() * 360.0;
    }
}

/// About `count` poses along the curve through two keys or more. A loop's last key is its first.
pub(super) fn through(keys: &[Pose], is_loop: bool, count: usize) -> Vec<Pose> {
    let last = keys.len() - 1;
    let (lead, tail) = match is_loop {
        true => (keys[last - 1], keys[1]),
        false => (keys[1].mixed(keys[0], 2.0), keys[last - 1].mixed(keys[last], 2.0)),
    };
    let steps = count.div_ceil(last);
    let span = |keys: &[Pose]| {
        let keys = [keys[0], keys[1], keys[2], keys[3]];
        let [before, own, after] =
            [0, 1, 2].map(|index| keys[index].eye.distance(keys[index + 1].eye).sqrt());
        // Two cameras in one place would make a knot of no length.
        let least = before.max(own).max(after).max(1e-3) * 0.1;
        let [before, own, after] = [before, own, after].map(|length| length.max(least));
        let knots = [-before, 0.0, own, own + after];
        (0..steps).map(move |step| {
            let time = own * step as f32 / steps as f32;
            let mix = |one: Pose, other, from: usize, to: usize| {
                one.mixed(other, (time - knots[from]) / (knots[to] - knots[from]))
            };
            let [first, second, third] =
                [0, 1, 2].map(|index| mix(keys[index], keys[index + 1], index, index + 1));
            mix(mix(first, second, 0, 2), mix(second, third, 1, 3), 1, 2)
        })
    };
    [&[lead], keys, &[tail]].concat().windows(4).flat_map(span).chain([keys[last]]).collect()
}
