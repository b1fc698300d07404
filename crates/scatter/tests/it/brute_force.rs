//! Right answers the slow way, sharing no code with the crate.

use burysu_scatter::Point;
use glam::{DMat3, DVec3, Vec3Swizzles};

use crate::fixtures::Model;

/// The distance to the closest triangle, and that triangle's normal by the inverse transpose.
pub fn closest(model: &Model, point: &Point) -> (f64, DVec3) {
    let for_normals = DMat3::from_mat4(model.matrix).inverse().transpose();
    let measure = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|corner| model.positions[corner as usize].as_dvec3());
        let world = [a, b, c].map(|corner| model.matrix.transform_point3(corner));
        (distance(point.position.as_dvec3(), world), (for_normals * (b - a).cross(c - a)).normalize())
    };
    model.triangles.iter().map(measure).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn distance(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let normal = (b - a).cross(c - a).normalize();
    let local = DMat3::from_cols(b - a, c - a, normal).inverse() * (point - a);
    if local.x >= 0.0 && local.y >= 0.0 && local.x + local.y <= 1.0 {
        return local.z.abs();
    }
    let to_edge = |from: DVec3, to: DVec3| {
        let along = (to - from).normalize();
        point.distance(from + along * (point - from).dot(along).clamp(0.0, from.distance(to)))
    };
    to_edge(a, b).min(to_edge(b, c)).min(to_edge(c, a))
}

/// Each point's distance in plan to its nearest neighbour, from all pairs.
pub fn nearest_in_plan(points: &[Point]) -> Vec<f64> {
    let plan: Vec<_> = points.iter().map(|point| point.position.xz().as_dvec2()).collect();
    let nearest = |index: usize| {
        let others = plan[..index].iter().chain(&plan[index + 1..]);
        others.map(|other| other.distance_squared(plan[index])).fold(f64::INFINITY, f64::min).sqrt()
    };
    (0..plan.len()).map(nearest).collect()
}

pub fn least_gap(points: &[Point]) -> f64 {
    nearest_in_plan(points).into_iter().fold(f64::INFINITY, f64::min)
}
