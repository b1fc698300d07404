//! Boxes that together hold a mesh and what it encloses, for asking what ground it stands on.
//!
//! The mesh is cut into upright columns, and each column into a foot and the rest. Each part gets the tightest box
//! round its pieces of triangle, so a trunk's box is as thin as the trunk. A foot's box then reaches up to the box
//! above it, which fills a closed shape and leaves the space under an arch or a crown open.

use glam::{UVec2, Vec3, Vec3Swizzles};

use crate::{Bounds, Mesh};

/// The lowest share of a mesh's height that has boxes of its own.
const FOOT_HEIGHT: f32 = 0.1;

/// The lowest and the highest corner of each box, with `side` columns along x and along z.
pub fn column_boxes(mesh: &Mesh, side: u32) -> Vec<Bounds> {
    let [low, high] = mesh.bounds();
    let cell = ((high - low).xz() / side as f32).max(glam::Vec2::splat(f32::MIN_POSITIVE));
    let knee = low.y + (high.y - low.y) * FOOT_HEIGHT;
    let column_of = |point: Vec3| ((point - low).xz() / cell).as_uvec2().min(UVec2::splat(side - 1));
    let mut columns = vec![[None::<Bounds>; 2]; (side * side) as usize];
    for triangle in &mesh.triangles {
        let corners = mesh.corners(*triangle);
        let Some([least, most]) = box_round(corners) else { continue };
        let (first, last) = (column_of(least), column_of(most));
        for column in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| UVec2::new(x, z))) {
            let [near, far] = [column, column + 1].map(|corner| low.xz() + corner.as_vec2() * cell);
            let parts = &mut columns[(column.y * side + column.x) as usize];
            for (part, [bottom, top]) in parts.iter_mut().zip([[low.y, knee], [knee, high.y]]) {
                let piece = match least.y > top || most.y < bottom {
                    true => None,
                    false if first == last && least.y >= bottom && most.y <= top => Some([least, most]),
                    false => box_round(clipped(corners, [near.extend(bottom).xzy(), far.extend(top).xzy()])),
                };
                *part = box_round(part.iter().chain(&piece).flatten().copied());
            }
        }
    }
    let filled = |[mut foot, upper]: [Option<Bounds>; 2]| {
        if let (Some([_, top]), Some([bottom, _])) = (&mut foot, upper) {
            top.y = bottom.y;
        }
        [foot, upper]
    };
    columns.into_iter().flat_map(filled).flatten().collect()
}

fn box_round(points: impl IntoIterator<Item = Vec3>) -> Option<Bounds> {
    let boxes = points.into_iter().map(|point| [point; 2]);
    boxes.reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
}

/// The corners of what is left of a triangle inside a box (Sutherland and Hodgman 1974).
fn clipped(triangle: [Vec3; 3], [low, high]: Bounds) -> Vec<Vec3> {
    let sides = (0..3).flat_map(|axis| [(axis, low[axis], 1.0), (axis, high[axis], -1.0)]);
    sides.fold(triangle.to_vec(), |polygon, (axis, limit, inward)| {
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let [before, after] = [from, to].map(|corner| (corner[axis] - limit) * inward);
            kept.extend((before >= 0.0).then_some(from));
            kept.extend(((before < 0.0) != (after < 0.0)).then(|| from.lerp(to, before / (before - after))));
        }
        kept
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Form;

    #[test]
    fn the_boxes_hold_all_of_a_shape_and_little_else() {
        for form in [Form::Sphere, Form::Cube, Form::Cone, Form::Torus] {
            let boxes = column_boxes(&form.mesh(0), 16);
            let is_held = |point: Vec3| {
                boxes.iter().any(|&[low, high]| point.cmpge(low).all() && point.cmple(high).all())
            };
            for step in 0..4000 {
                let point = (Vec3::new(0.8191, 0.6710, 0.5497) * step as f32).fract() * 1.2 - 0.6;
                let distance = form.distance(point.as_dvec3());
                assert!(distance > -0.01 || is_held(point), "{form:?} {point}");
                assert!(distance < 0.1 || !is_held(point), "{form:?} {point}");
            }
        }
    }
}
