//! Boxes along the axes.

use glam::Vec3;

/// The lowest corner and the highest.
pub type Bounds = [Vec3; 2];

/// The box round nothing, which adds nothing to another.
pub(crate) const EMPTY: Bounds = [Vec3::MAX, Vec3::MIN];

pub(crate) fn joined([low, high]: Bounds, other: Bounds) -> Bounds {
    [low.min(other[0]), high.max(other[1])]
}

pub fn enclosing(boxes: impl IntoIterator<Item = Bounds>) -> Bounds {
    boxes.into_iter().fold(EMPTY, joined)
}
