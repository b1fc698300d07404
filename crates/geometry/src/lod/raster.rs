//! Draws a mesh on the CPU, without perspective, to bake it and to measure it.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::random::chance;
use crate::{Image, Mesh};

/// A square of pixels, stretched over a rectangle that faces one way.
pub(super) struct View {
    /// Into right, up, and towards the eye.
    pub view_from_model: Mat3,
    pub low: Vec2,
    pub size: Vec2,
    pub side: usize,
}

/// Into the axes of an eye at this bearing and elevation, in degrees.
pub(super) fn facing(bearing: f32, elevation: f32) -> Mat3 {
    Mat3::from_rotation_x(elevation.to_radians()) * Mat3::from_rotation_y(bearing.to_radians())
}

impl View {
    /// Holds the points, with a margin of so many pixels.
    pub fn round(
        points: impl Iterator<Item = Vec3>,
        view_from_model: Mat3,
        side: usize,
        margin: f32,
    ) -> Self {
        let seen = points.map(|point| (view_from_model * point).xy());
        let [low, high] = seen.fold([Vec2::MAX, Vec2::MIN], |[low, high], at| [low.min(at), high.max(at)]);
        let pixel = (high - low).max(Vec2::splat(1e-12)) / (side as f32 - 2.0 * margin);
        Self { view_from_model, low: low - pixel * margin, size: pixel * side as f32, side }
    }

    /// Calls `visit` with the pixel, the nearness and the colour of each point of a triangle that is not a hole.
    pub fn draw(
        &self,
        (mesh, pictures): (&Mesh, &[Image]),
        triangle: [u32; 3],
        mut visit: impl FnMut(usize, f32, Vec4),
    ) {
        let seen = mesh.corners(triangle).map(|corner| self.view_from_model * corner);
        let [a, b, c] = seen.map(|at| (at.xy() - self.low) / self.size * self.side as f32 - 0.5);
        let area = (b - a).perp_dot(c - a);
        let last = Vec2::splat(self.side as f32 - 1.0);
        let low = a.min(b).min(c).ceil().max(Vec2::ZERO);
        let high = a.max(b).max(c).floor().min(last);
        if area == 0.0 || low.cmpgt(high).any() {
            return;
        }
        let texturing = mesh.vertices[triangle[0] as usize].texturing;
        for row in low.y as usize..=high.y as usize {
            for column in low.x as usize..=high.x as usize {
                let [a, b, c] = [a, b, c].map(|corner| corner - Vec2::new(column as f32, row as f32));
                let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
                if shares.min_element() >= 0.0 {
                    let pixel = row * self.side + column;
                    let colour = mesh.colour(pictures, triangle, shares);
                    if !texturing.is_hole(colour.w, chance(pixel as u32, triangle[0])) {
                        visit(pixel, shares.dot(seen.map(|at| at.z).into()), colour);
                    }
                }
            }
        }
    }

    /// Which pixels a mesh covers, from the lowest row up.
    pub fn silhouette(&self, mesh: &Mesh, pictures: &[Image]) -> Vec<bool> {
        let mut covered = vec![false; self.side * self.side];
        for &triangle in &mesh.triangles {
            self.draw((mesh, pictures), triangle, |pixel, _, _| covered[pixel] = true);
        }
        covered
    }
}
