//! Small solid models, one unit tall with their base at the origin. The vertex shader bends each copy differently.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec2, Vec3};

use super::species::{BUILDERS, other_shapes};

pub const SPECIES: usize = BUILDERS.len();
/// Levels of detail, the finest first.
pub const LEVELS: usize = 3;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    position: Vec3,
    /// 0 for leaves, 1 for bark and 2 for stone.
    stuff: f32,
    normal: Vec3,
    /// Less than 1 inside a crown.
    openness: f32,
    /// Its position in the species' two other shapes.
    others: [Vec3; 2],
}

#[derive(Default)]
pub struct Models {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
    /// The indices of each level of each species.
    pub ranges: Vec<Range<u32>>,
    luck: u32,
}

impl Models {
    pub fn new() -> Self {
        let mut models = Self::default();
        for (species, level) in
            (0..SPECIES).flat_map(|species| (0..LEVELS).map(move |level| (species, level)))
        {
            let (first, first_vertex) = (models.indices.len() as u32, models.vertices.len());
            BUILDERS[species](&mut models, level);
            for vertex in &mut models.vertices[first_vertex..] {
                vertex.others =
                    other_shapes(species, vertex.position, vertex.stuff == 1.0, level + 1 < LEVELS);
            }
            models.ranges.push(first..models.indices.len() as u32);
        }
        models
    }

    /// One of a species' three shapes as plain triangles. Red holds the root of the openness, green marks leaves and blue bark.
    pub fn mesh(&self, species: usize, shape: usize, level: usize) -> burysu_geometry::Mesh {
        let vertex = |own: &Vertex| {
            let position = [own.position, own.others[0], own.others[1]][shape];
            burysu_geometry::Vertex::new(
                position,
                own.normal,
                Vec3::new(own.openness.min(1.0), f32::from(own.stuff == 0.0), f32::from(own.stuff == 1.0)),
            )
        };
        let range = &self.ranges[species * LEVELS + level];
        let triangles = self.indices[range.start as usize..range.end as usize]
            .as_chunks()
            .0
            .iter()
            .map(|corners: &[u16; 3]| corners.map(u32::from));
        burysu_geometry::Mesh {
            vertices: self.vertices.iter().map(vertex).collect(),
            triangles: triangles.collect(),
        }
    }

    /// From 0 to 1.
    pub fn random(&mut self) -> f32 {
        self.luck = self.luck.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        ((self.luck ^ self.luck >> 15) >> 8) as f32 / (1 << 24) as f32
    }

    pub fn any_direction(&mut self) -> Vec3 {
        let rise = 2.0 * self.random() - 1.0;
        outward(self.random()) * (1.0 - rise * rise).sqrt() + Vec3::Y * rise
    }

    fn vertex(&mut self, position: Vec3, normal: Vec3, openness: f32, stuff: f32) -> u16 {
        self.vertices.push(Vertex {
            position,
            stuff,
            normal: normal.normalize_or(Vec3::Y),
            openness,
            others: [position; 2],
        });
        self.vertices.len() as u16 - 1
    }

    pub fn leaf(&mut self, position: Vec3, normal: Vec3, openness: f32) -> u16 {
        self.vertex(position, normal, openness, 0.0)
    }

    pub fn fan(&mut self, hub: u16, rim: &[u16]) {
        (0..rim.len()).for_each(|side| self.indices.extend([hub, rim[side], rim[(side + 1) % rim.len()]]));
    }

    /// Joins rings of as many vertices each.
    fn skin(&mut self, rings: &[Vec<u16>]) {
        for (lower, upper) in rings.iter().zip(&rings[1..]) {
            for (side, next) in (0..lower.len()).map(|side| (side, (side + 1) % lower.len())) {
                self.indices.extend([
                    lower[side],
                    upper[side],
                    lower[next],
                    lower[next],
                    upper[side],
                    upper[next],
                ]);
            }
        }
    }

    /// Bark through these centres, each with its radius.
    pub fn limb(&mut self, path: &[(Vec3, f32)], sides: usize) {
        let ring = |&(centre, radius): &(Vec3, f32)| {
            let around = (0..sides).map(|side| outward(side as f32 / sides as f32));
            around.map(|out| self.vertex(centre + out * radius, out, 0.6, 1.0)).collect()
        };
        let rings = Vec::from_iter(path.iter().map(ring));
        self.skin(&rings);
    }

    /// A lumpy ball, open below its last ring.
    pub fn ball(&mut self, centre: Vec3, radii: Vec3, [sides, rings]: [usize; 2], openness: f32, stuff: f32) {
        let point = |models: &mut Self, direction: Vec3| {
            let swell = 0.8 + 0.35 * models.random();
            let open = openness * (0.7 + 0.3 * direction.y);
            models.vertex(centre + direction * radii * swell, direction + Vec3::Y * 0.3, open, stuff)
        };
        let top = point(self, Vec3::Y * 0.88);
        let ring = |ring: usize| {
            let (level, rise) =
                (if rings == 1 { 1.9 } else { 0.85 + 1.4 * ring as f32 / (rings - 1) as f32 }).sin_cos();
            let around = (0..sides).map(|side| outward((side as f32 + 0.5 * ring as f32) / sides as f32));
            around.map(|out| point(self, out * level + Vec3::Y * rise)).collect()
        };
        let rings: Vec<Vec<u16>> = (0..rings).map(ring).collect();
        self.fan(top, &rings[0]);
        self.skin(&rings);
    }

    /// Loose sprays of leaves over a ball.
    pub fn sprays(&mut self, centre: Vec3, radii: Vec3, count: usize, size: f32) {
        for _ in 0..count {
            let out = self.any_direction();
            let (middle, normal) = (
                centre + out * radii * (0.8 + 0.4 * self.random()),
                out + self.any_direction() * 0.7 + Vec3::Y * 0.4,
            );
            let openness = 0.7 + 0.2 * out.y + 0.2 * self.random();
            for _ in 0..3 {
                let corner = middle + self.any_direction() * size;
                let corner = self.leaf(corner, normal, openness);
                self.indices.push(corner);
            }
        }
    }
}

pub(super) fn outward(turns: f32) -> Vec3 {
    let Vec2 { x, y } = Vec2::from_angle(turns * TAU);
    Vec3::new(x, 0.0, y)
}
