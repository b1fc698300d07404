//! Cuts away part of a shape's triangles, for programs that know no boolean groups.

use glam::Vec3;

use crate::{Mesh, Vertex};

/// The finest detail of a cut, on a shape that is 1 across.
const FINEST: f32 = 1.0 / 48.0;
const BISECTIONS: usize = 14;

fn between(from: &Vertex, to: &Vertex, share: f32) -> Vertex {
    let normal = from.normal.lerp(to.normal, share).normalize_or(from.normal);
    Vertex { position: from.position.lerp(to.position, share), normal, ..*from }
}

impl Mesh {
    /// The part of a [`crate::Form`]'s surface whose points `keeps` accepts.
    pub fn trimmed(&self, keeps: impl Fn(Vec3) -> bool) -> Self {
        let mut kept = Vec::new();
        for triangle in &self.triangles {
            trim(triangle.map(|at| self.vertices[at as usize]), &keeps, &mut kept);
        }
        let triangles = (0..kept.len() as u32).map(|at| [0, 1, 2].map(|corner| 3 * at + corner)).collect();
        Self { vertices: kept.into_flattened(), triangles }
    }
}

/// Adds what is left of a triangle, and says whether that is all of it.
fn trim(mut corners: [Vertex; 3], keeps: &impl Fn(Vec3) -> bool, kept: &mut Vec<[Vertex; 3]>) -> bool {
    let length = |edge: &usize| corners[*edge].position.distance(corners[(edge + 1) % 3].position);
    let longest = (0..3).max_by(|one, other| length(one).total_cmp(&length(other))).unwrap_or(0);
    if length(&longest) > FINEST {
        corners.rotate_left(longest);
        let ([a, b, c], before) = (corners, kept.len());
        let middle = between(&a, &b, 0.5);
        let is_whole = trim([a, middle, c], keeps, kept) & trim([middle, b, c], keeps, kept);
        if is_whole {
            kept.truncate(before);
            kept.push(corners);
        }
        return is_whole;
    }
    let (is_kept, mut outline) = (corners.map(|corner| keeps(corner.position)), Vec::new());
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        outline.extend(is_kept[from].then_some(corners[from]));
        if is_kept[from] != is_kept[to] {
            let mut span = [0.0, 1.0];
            for _ in 0..BISECTIONS {
                let share = f32::midpoint(span[0], span[1]);
                let is_past = keeps(corners[from].position.lerp(corners[to].position, share)) == is_kept[to];
                span[usize::from(is_past)] = share;
            }
            outline.push(between(&corners[from], &corners[to], span[0]));
        }
    }
    kept.extend((2..outline.len()).map(|last| [outline[0], outline[last - 1], outline[last]]));
    is_kept == [true; 3]
}

#[cfg(test)]
mod tests {
    use crate::Form;

    #[test]
    fn a_ball_cuts_round_holes_in_a_cube() {
        let holed = Form::Cube.mesh(0).trimmed(|point| point.length() > 0.6);
        let corners = holed.triangles.iter().map(|&triangle| holed.corners(triangle));
        let area: f32 = corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
        assert!((area - 6.0 * (1.0 - std::f32::consts::PI * 0.11)).abs() < 0.005, "{area}");
    }
}
