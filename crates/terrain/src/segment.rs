//! Straight pieces of line on the map.

use glam::Vec2;

use crate::math::{greater, mix, saturate};

pub(crate) fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let (run, offset) = (to - from, point - from);
    let share = saturate(offset.dot(run) / greater(run.length_squared(), 1e-30));
    (offset - run * share).length_squared().sqrt()
}

/// Two that only touch do not cross.
pub(crate) fn segments_cross(one: [Vec2; 2], other: [Vec2; 2]) -> bool {
    let straddles = |[from, to]: [Vec2; 2], ends: [Vec2; 2]| {
        (to - from).perp_dot(ends[0] - from) * (to - from).perp_dot(ends[1] - from) < 0.0
    };
    straddles(one, other) && straddles(other, one)
}

/// The x at which a segment crosses the line from west to east at `z`. An end on that line counts as north of it.
pub(crate) fn row_crossing(from: Vec2, to: Vec2, z: f32) -> Option<f32> {
    ((from.y <= z) != (to.y <= z)).then(|| mix(from.x, to.x, (z - from.y) / (to.y - from.y)))
}
