//! Coloured triangles.

use std::collections::HashMap;

use glam::{DVec3, Vec2, Vec3};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    /// The square root of the albedo, then 255 if the picture's alpha cuts holes.
    pub colour: [u8; 4],
    pub normal: Vec3,
    /// Which of the model's pictures multiplies the colour; -1 for none.
    pub picture: f32,
    pub in_picture: Vec2,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, albedo: Vec3) -> Self {
        let colour = (albedo.map(f32::sqrt) * 255.0 + 0.5).extend(0.0).to_array().map(|level| level as u8);
        Self { position, colour, normal: normal.normalize_or(Vec3::Y), picture: -1.0, in_picture: Vec2::ZERO }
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

    pub(crate) fn bounds(&self) -> [Vec3; 2] {
        let positions = self.triangles.iter().flat_map(|&triangle| self.corners(triangle));
        positions
            .fold([Vec3::MAX, Vec3::MIN], |[low, high], position| [low.min(position), high.max(position)])
    }

    /// Möller and Trumbore's test, on every triangle.
    pub(crate) fn hit(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let hit = |&triangle: &[u32; 3]| {
            let [first, second, third] = self.corners(triangle).map(|corner| corner.as_dvec3());
            let (along, across, from) = (second - first, third - first, origin - first);
            let (sideways, upward) = (direction.cross(across), from.cross(along));
            let shares = DVec3::new(from.dot(sideways), direction.dot(upward), across.dot(upward))
                / along.dot(sideways);
            (shares.is_finite() && shares.min_element() >= 0.0 && shares.x + shares.y <= 1.0)
                .then_some(shares.z)
        };
        self.triangles.iter().filter_map(hit).min_by(f64::total_cmp)
    }

    /// Merges the vertices in each cell of a lattice (Rossignac and Borrel). `shade` gives each one's colour.
    pub(crate) fn clustered(&self, cell: Vec3, corner: Vec3, shade: impl Fn(&Vertex) -> Vec3) -> Self {
        let (mut cells, mut sums) = (HashMap::new(), Vec::<([Vec3; 3], f32)>::new());
        let merged = Vec::from_iter(self.vertices.iter().map(|vertex| {
            let index =
                *cells.entry(((vertex.position - corner) / cell).round().as_ivec3()).or_insert(sums.len());
            sums.resize(sums.len().max(index + 1), ([Vec3::ZERO; 3], 0.0));
            let ([position, normal, albedo], count) = sums[index];
            sums[index] =
                ([position + vertex.position, normal + vertex.normal, albedo + shade(vertex)], count + 1.0);
            index as u32
        }));
        let mut triangles = Vec::from_iter(
            self.triangles.iter().map(|triangle| triangle.map(|index| merged[index as usize])),
        );
        triangles.iter_mut().for_each(|triangle| triangle.sort_unstable());
        triangles.retain(|[first, second, third]| first != second && second != third);
        triangles.sort_unstable();
        triangles.dedup();
        let vertex = |([position, normal, albedo], count): ([Vec3; 3], f32)| {
            Vertex::new(position / count, normal, albedo / count)
        };
        Self { vertices: sums.into_iter().map(vertex).collect(), triangles }
    }
}
