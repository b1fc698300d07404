//! A boulder whose edges ice, water or weather have worn round.
//!
//! Its surface is a function of direction from its middle: the nearest of some planes, blended so that their edges
//! are round, with hollows where flakes have come off, and lumps. Each level samples that on a finer or coarser
//! ball.

use std::f32::consts::{PI, TAU};

use burysu_geometry::{Mesh, Vertex};
use glam::{Vec2, Vec3};

use crate::random::Random;

#[derive(Clone, Copy, Debug)]
pub struct Worn {
    /// Half its width, along X and Z.
    pub radii: Vec2,
    /// The share of its whole height that is below the ground. Less than a half.
    pub sunk: f32,
    /// The power that blends its faces: 4 is a cobble, and 30 has sharp edges.
    pub sharpness: i32,
    /// The height of its lumps, against its radius.
    pub lumps: f32,
}

/// A boulder of about unit radius.
struct Shape {
    sharpness: i32,
    /// Each face's normal, over its distance from the middle.
    faces: [Vec3; 14],
    /// The direction of each, and the cosine of its angular radius.
    hollows: [(Vec3, f32); 9],
    /// The wave vector, the phase and the height of each.
    waves: [(Vec3, f32, f32); 12],
}

impl Shape {
    fn new(form: &Worn, random: &mut Random) -> Self {
        let faces = std::array::from_fn(|face| {
            // The first six are those of a skewed box, which closes it all round.
            let side = Vec3::AXES[face % 3] * if face < 3 { 1.0 } else { -1.0 };
            let normal = if face < 6 { side + random.in_cube() * 0.35 } else { random.direction() };
            normal.normalize() / random.between(0.78, 1.1)
        });
        let hollows = std::array::from_fn(|_| (random.direction(), random.between(0.82, 0.97)));
        let waves = std::array::from_fn(|wave| {
            let frequency = 3.0 * 1.2f32.powi(wave as i32);
            (random.direction() * frequency, random.between(0.0, TAU), form.lumps * 2.0 / frequency)
        });
        Self { sharpness: form.sharpness, faces, hollows, waves }
    }

    fn point(&self, direction: Vec3) -> Vec3 {
        const HOLLOW_DEPTH: f32 = 0.6;
        let nearness = self.faces.iter().map(|face| face.dot(direction).max(0.0).powi(self.sharpness));
        let radius = nearness.sum::<f32>().powf(-1.0 / self.sharpness as f32);
        let hollow = self.hollows.iter().map(|(middle, rim)| middle.dot(direction) - rim).fold(0.0, f32::max);
        let lump = |&(wave, phase, height): &(Vec3, f32, f32)| (wave.dot(direction) + phase).sin() * height;
        direction * radius * (1.0 - hollow * HOLLOW_DEPTH + self.waves.iter().map(lump).sum::<f32>())
    }
}

impl Worn {
    pub(super) fn grow(&self, seed: u32, triangles: usize) -> Mesh {
        /// The angle from the top at which the mesh ends, well under the ground.
        const LOWEST: f32 = 0.8 * PI;
        let shape = Shape::new(self, &mut Random::new(seed));
        // A fan and the bands below it have `sides * (2 * rings - 1)` triangles.
        let rings = ((triangles as f32 / 4.6).sqrt().round() as u32).max(2);
        let sides = (triangles as u32 / (2 * rings - 1)).max(3);
        let half_height = 0.5 / (1.0 - self.sunk);
        let top = shape.point(Vec3::Y).y;
        // Few sides cut the corners off, so they are set further out.
        let girth = self.radii / (PI / sides as f32).cos().powf(0.7);
        let scale = Vec3::new(girth.x, half_height / top, girth.y);
        let placed = |direction: Vec3| shape.point(direction) * scale + Vec3::Y * (1.0 - half_height);

        let mut positions = vec![placed(Vec3::Y)];
        for ring in 0..rings {
            let (level, rise) = (LOWEST * (ring as f32 + 0.85) / (rings as f32 - 0.15)).sin_cos();
            positions.extend((0..sides).map(|side| {
                let out = Vec2::from_angle((side as f32 + 0.5 * ring as f32) / sides as f32 * TAU) * level;
                placed(Vec3::new(out.x, rise, out.y))
            }));
        }
        let at = |ring: u32, side: u32| 1 + ring * sides + side % sides;
        let mut triangles = Vec::from_iter((0..sides).map(|side| [0, at(0, side + 1), at(0, side)]));
        for (ring, side) in (1..rings).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
            triangles.push([at(ring - 1, side), at(ring - 1, side + 1), at(ring, side)]);
            triangles.push([at(ring, side), at(ring - 1, side + 1), at(ring, side + 1)]);
        }

        let mut normals = vec![Vec3::ZERO; positions.len()];
        for triangle in &triangles {
            let [a, b, c] = triangle.map(|index| positions[index as usize]);
            triangle.iter().for_each(|&index| normals[index as usize] += (b - a).cross(c - a));
        }
        let vertex = |(position, normal): (Vec3, Vec3)| {
            Vertex::new(position, normal, Vec3::splat((0.6 + 1.2 * position.y).clamp(0.5, 1.0)))
        };
        Mesh { vertices: positions.into_iter().zip(normals).map(vertex).collect(), triangles }
    }
}
