//! Cuts away part of a shape's triangles, for programs that know no boolean groups.

use glam::{Affine3A, Vec3};

use crate::{Mesh, Vertex};

const BISECTIONS: usize = 14;
/// Halvings of one triangle, past which float32 has no digits left.
const DEEPEST: u32 = 36;

fn between(from: &Vertex, to: &Vertex, share: f32) -> Vertex {
    let normal = from.normal.lerp(to.normal, share).normalize_or(from.normal);
    Vertex { position: from.position.lerp(to.position, share), normal, ..*from }
}

struct Trimmer<'a, D, K> {
    world_from_local: &'a Affine3A,
    detail: D,
    keeps: K,
    kept: Vec<[Vertex; 3]>,
}

/// The part of a [`crate::Form`]'s surface whose points `keeps` accepts. `detail` gives the longest edge that can
/// follow the cuts through a triangle, or `None` if none crosses it. Both work in the world's space.
pub fn trimmed(
    mesh: &Mesh,
    world_from_local: &Affine3A,
    detail: impl Fn([Vec3; 3]) -> Option<f32>,
    keeps: impl Fn(Vec3) -> bool,
) -> Mesh {
    let mut trimmer = Trimmer { world_from_local, detail, keeps, kept: Vec::new() };
    // Triangles that stay whole go on sharing their vertices.
    let mut triangles = Vec::new();
    for triangle in &mesh.triangles {
        if trimmer.trim(triangle.map(|at| mesh.vertices[at as usize]), 0) {
            trimmer.kept.pop();
            triangles.push(*triangle);
        }
    }
    let first = mesh.vertices.len() as u32;
    triangles
        .extend((0..trimmer.kept.len() as u32).map(|at| [0, 1, 2].map(|corner| first + 3 * at + corner)));
    Mesh { triangles, vertices: [&mesh.vertices, trimmer.kept.as_flattened()].concat() }
}

impl<D: Fn([Vec3; 3]) -> Option<f32>, K: Fn(Vec3) -> bool> Trimmer<'_, D, K> {
    /// Adds what is left of a triangle, and says whether that is all of it.
    fn trim(&mut self, mut corners: [Vertex; 3], depth: u32) -> bool {
        let places = corners.map(|corner| self.world_from_local.transform_point3(corner.position));
        let Some(detail) = (self.detail)(places) else {
            let is_kept = (self.keeps)(places.iter().sum::<Vec3>() / 3.0);
            self.kept.extend(is_kept.then_some(corners));
            return is_kept;
        };
        let length = |edge: &usize| places[*edge].distance(places[(edge + 1) % 3]);
        let longest = (0..3).max_by(|one, other| length(one).total_cmp(&length(other))).unwrap_or(0);
        // Far from the origin, shorter edges than this would be all rounding.
        let finest = detail.max(places[0].abs().max_element() * 1e-6);
        if length(&longest) <= finest || depth == DEEPEST {
            return self.clip(corners, places);
        }
        corners.rotate_left(longest);
        let [a, b, c] = corners;
        let before = self.kept.len();
        let middle = between(&a, &b, 0.5);
        let is_whole = self.trim([a, middle, c], depth + 1) & self.trim([middle, b, c], depth + 1);
        if is_whole {
            self.kept.truncate(before);
            self.kept.push(corners);
        }
        is_whole
    }

    /// Takes a cut for straight within one small triangle.
    fn clip(&mut self, corners: [Vertex; 3], places: [Vec3; 3]) -> bool {
        let is_kept = places.map(&self.keeps);
        let mut outline = Vec::new();
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            outline.extend(is_kept[from].then_some(corners[from]));
            if is_kept[from] != is_kept[to] {
                let mut span = [0.0, 1.0];
                for _ in 0..BISECTIONS {
                    let share = f32::midpoint(span[0], span[1]);
                    let is_past = (self.keeps)(places[from].lerp(places[to], share)) == is_kept[to];
                    span[usize::from(is_past)] = share;
                }
                outline.push(between(&corners[from], &corners[to], span[0]));
            }
        }
        self.kept.extend((2..outline.len()).map(|last| [outline[0], outline[last - 1], outline[last]]));
        is_kept == [true; 3]
    }
}

#[cfg(test)]
mod tests {
    use glam::Affine3A;

    use crate::Form;

    #[test]
    fn a_ball_cuts_round_holes_in_a_cube() {
        let holed = super::trimmed(
            &Form::Cube.mesh(0),
            &Affine3A::IDENTITY,
            |_| Some(0.02),
            |point| point.length() > 0.6,
        );
        let corners = holed.triangles.iter().map(|&triangle| holed.corners(triangle));
        let area: f32 = corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
        assert!((area - 6.0 * (1.0 - std::f32::consts::PI * 0.11)).abs() < 0.005, "{area}");
    }
}
