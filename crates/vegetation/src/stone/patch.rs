//! Many loose stones as one mesh, since each is too small to be worth an instance.
//!
//! The stones are made from the largest down, each a chipped box that lies at a tilt, partly in the ground. A
//! coarser level has fewer chips, and leaves out the smallest stones.

use std::f32::consts::TAU;

use burysu_geometry::Mesh;
use glam::{Quat, Vec2, Vec3};

use super::block::{Block, Face};
use crate::random::Random;

#[derive(Clone, Copy, Debug)]
pub struct Patch {
    /// How many stones the finest level has, if its triangles allow.
    pub count: usize,
    /// Of the disc that they lie in. The largest stone is about one unit tall.
    pub radius: f32,
    /// The nth stone has the size of the first over n to this power.
    pub grading: f32,
    /// From 0 for fresh, angular stones to 1 for round pebbles.
    pub wear: f32,
}

impl Patch {
    pub(super) fn grow(&self, seed: u32, triangles: usize) -> Mesh {
        /// A stone has a chip for each so many of the patch's triangles, if it is the largest.
        const TRIANGLES_A_CHIP: f32 = 60.0;
        const MOST_CHIPS: f32 = 22.0;
        let mut random = Random::new(seed);
        let mut mesh = Mesh::default();
        let first_bearing = random.between(0.0, TAU);
        for index in 0..self.count {
            let mut random = random.branch();
            let size = (index as f32 + 1.0).powf(-self.grading);
            // The golden angle keeps the largest stones apart. They thin out towards the rim, so no disc shows.
            let bearing = first_bearing + index as f32 * 2.4 + random.within(1.0) * 0.6;
            let place =
                Vec2::from_angle(bearing) * (self.radius - size) * random.between(0.02, 1.0).powf(0.6);
            let turn = Quat::from_scaled_axis(random.in_cube() * 0.45) * Quat::from_rotation_y(bearing * 7.0);
            let half =
                Vec3::new(random.between(0.8, 1.25), random.between(0.45, 0.7), random.between(0.6, 0.9));
            let middle = Vec3::new(place.x, size * half.y * random.between(0.1, 0.7), place.y);
            let chips =
                (triangles as f32 / TRIANGLES_A_CHIP).min(MOST_CHIPS) * size * (0.6 + 0.4 * self.wear);
            let block = chipped(half, chips as usize, &mut random);

            let shows = |face: &&Face| (turn * face.plane.normal).y > -0.75;
            let cost: usize = block.faces.iter().filter(shows).map(Face::triangles).sum();
            if mesh.triangles.len() + cost > triangles {
                break;
            }
            let first = mesh.vertices.len();
            // Stones differ in tone, which their openness can carry.
            let tone = random.between(0.6, 1.0);
            for face in block.faces.iter().filter(shows) {
                face.add_to(&mut mesh, |corner| {
                    let normal = face.plane.normal.lerp(block.normal_at(corner), 0.15 + 0.85 * self.wear);
                    (turn * normal, tone * (0.85 + 0.5 * (turn * corner).y).clamp(0.5, 1.0))
                });
            }
            for vertex in &mut mesh.vertices[first..] {
                vertex.position = middle + turn * vertex.position * size;
            }
        }
        mesh
    }
}

/// A skewed box that has lost so many corners and edges. Each chip cuts down to the ellipsoid within it.
fn chipped(half: Vec3, chips: usize, random: &mut Random) -> Block {
    // A block with few chips has corners that reach further.
    let fit = 0.9 - 0.6 / (3.0 + chips as f32);
    let mut block = Block::cuboid(half * -3.0, half * 3.0);
    for chip in 0..6 + chips {
        let normal = match chip {
            0..6 => Vec3::AXES[chip % 3] * if chip < 3 { 1.0 } else { -1.0 } + random.in_cube() * 0.3,
            _ => {
                let furthest = |a: &Vec3, b: &Vec3| (*a / half).length().total_cmp(&(*b / half).length());
                block.corners().max_by(furthest).unwrap_or(Vec3::Y) / (half * half) + random.in_cube() * 0.6
            }
        }
        .normalize();
        let reach = (normal * half).length() * fit * if chip < 6 { 1.0 } else { random.between(1.0, 1.25) };
        block.chip(normal, block.reach(normal) - reach);
    }
    block
}
