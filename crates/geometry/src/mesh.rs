//! Coloured triangles.

use std::collections::{BTreeSet, HashMap};

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::{Image, Texturing};

/// The lowest share of a mesh's height that counts as touching the ground.
const FOOT_HEIGHT: f32 = 0.05;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    /// The square root of the albedo, then alpha. The picture multiplies them.
    pub colour: [u8; 4],
    pub normal: Vec3,
    /// The same for all corners of a triangle.
    pub texturing: Texturing,
    pub in_picture: Vec2,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, albedo: Vec3) -> Self {
        let colour = (albedo.map(f32::sqrt) * 255.0 + 0.5).extend(255.0).to_array().map(|level| level as u8);
        Self {
            position,
            colour,
            normal: normal.normalize_or(Vec3::Y),
            texturing: Texturing::default(),
            in_picture: Vec2::ZERO,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Adds a sheet of vertices, so many each way, with triangles between them.
    pub(crate) fn sheet(&mut self, [columns, rows]: [u32; 2], mut vertex: impl FnMut(u32, u32) -> Vertex) {
        let first = self.vertices.len() as u32;
        self.vertices.extend((0..columns * rows).map(|index| vertex(index % columns, index / columns)));
        for corner in
            (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |column| first + row * columns + column))
        {
            self.triangles.extend([
                [corner, corner + columns, corner + 1],
                [corner + 1, corner + columns, corner + columns + 1],
            ]);
        }
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.vertices[index as usize].position)
    }

    pub(crate) fn area(&self, triangle: [u32; 3]) -> f32 {
        let [a, b, c] = self.corners(triangle);
        (b - a).cross(c - a).length() / 2.0
    }

    /// The square root of the albedo, then alpha, at a point of a triangle.
    pub(crate) fn colour(&self, pictures: &[Image], triangle: [u32; 3], shares: Vec3) -> Vec4 {
        let mut colour = Vec4::ZERO;
        let mut place = Vec2::ZERO;
        for (index, share) in triangle.into_iter().zip(shares.to_array()) {
            colour += Vec4::from(self.vertices[index as usize].colour.map(f32::from)) * share;
            place += self.vertices[index as usize].in_picture * share;
        }
        colour / 255.0 * self.vertices[triangle[0] as usize].texturing.sample(pictures, place)
    }

    /// The pictures that it uses, in order.
    pub fn pictures(&self) -> Vec<usize> {
        let mut used = BTreeSet::new();
        used.extend(self.vertices.iter().filter_map(|vertex| vertex.texturing.picture()));
        used.into_iter().collect()
    }

    pub(crate) fn renumber_pictures(&mut self, new: impl Fn(usize) -> Option<usize>) {
        for Vertex { texturing, .. } in &mut self.vertices {
            *texturing = texturing.with_picture(texturing.picture().and_then(&new));
        }
    }

    pub(crate) fn append(&mut self, other: Self) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(other.vertices);
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
    }

    /// These triangles, with only their own vertices.
    pub(crate) fn subset(&self, triangles: &[[u32; 3]]) -> Self {
        let mut vertices = Vec::new();
        let mut numbers = HashMap::new();
        let mut number = |index: u32| {
            *numbers.entry(index).or_insert_with(|| {
                vertices.push(self.vertices[index as usize]);
                vertices.len() as u32 - 1
            })
        };
        let triangles = triangles.iter().map(|triangle| triangle.map(&mut number)).collect();
        Self { vertices, triangles }
    }

    /// The middle of its base, and the radius of what touches the ground there.
    pub fn foot(&self) -> (Vec3, f32) {
        let [low, high] = self.bounds();
        let positions = self.vertices.iter().map(|vertex| vertex.position);
        let lowest = positions
            .filter(|position| position.y <= low.y + (high.y - low.y) * FOOT_HEIGHT)
            .map(|position| position.xz());
        let middle =
            lowest.clone().fold(Vec2::MAX, Vec2::min).midpoint(lowest.clone().fold(Vec2::MIN, Vec2::max));
        (
            Vec3::new(middle.x, low.y, middle.y),
            lowest.map(|position| position.distance(middle)).fold(0.0, f32::max),
        )
    }

    /// The lowest and the highest corner.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.bounds_of(&self.triangles)
    }

    pub(crate) fn bounds_of(&self, triangles: &[[u32; 3]]) -> [Vec3; 2] {
        let positions = triangles.iter().flat_map(|&triangle| self.corners(triangle));
        positions
            .fold([Vec3::MAX, Vec3::MIN], |[low, high], position| [low.min(position), high.max(position)])
    }

    /// Möller and Trumbore's test, on every triangle.
    pub(crate) fn hit(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let hit = |&triangle: &[u32; 3]| {
            let [first, second, third] = self.corners(triangle).map(|corner| corner.as_dvec3());
            let along = second - first;
            let across = third - first;
            let from = origin - first;
            let sideways = direction.cross(across);
            let upward = from.cross(along);
            let shares = DVec3::new(from.dot(sideways), direction.dot(upward), across.dot(upward))
                / along.dot(sideways);
            (shares.is_finite() && shares.min_element() >= 0.0 && shares.x + shares.y <= 1.0)
                .then_some(shares.z)
        };
        self.triangles.iter().filter_map(hit).min_by(f64::total_cmp)
    }
}
