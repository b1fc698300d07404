//! One broad leaf.

use glam::Vec3;

use crate::mesh::{PlantMesh, PlantVertex};

/// A blade that is folded a little along its midrib, with these widths at its quarters.
pub(crate) fn add_leaf(
    mesh: &mut PlantMesh,
    like: PlantVertex,
    foot: Vec3,
    along: Vec3,
    upper: Vec3,
    widths: [f32; 3],
) {
    const FOLD: f32 = 0.3;
    let across = along.cross(upper).normalize_or(Vec3::X);
    let normal = across.cross(along).normalize_or(Vec3::Y);
    let edge = |side: f32, quarter: usize| {
        let out = (across * side + normal * FOLD) * widths[quarter] * 0.5;
        like.at(foot + along * (quarter + 1) as f32 * 0.25 + out, normal - across * side * FOLD)
    };
    let rim = |side: f32| [0, 1, 2].map(|quarter| edge(side, quarter));
    let ends = [foot, foot + along].map(|end| like.at(end, normal));
    mesh.fan([ends[0]].into_iter().chain(rim(1.0)).chain([ends[1]]).chain(rim(-1.0).into_iter().rev()));
}
