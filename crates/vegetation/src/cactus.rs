//! A saguaro: a ribbed column with arms that turn upward. Lengths are in metres.

use glam::Vec3;

use crate::individual::{Age, Individual};
use crate::mesh::{Part, PlantMesh, PlantVertex};
use crate::random::{GOLDEN_TURN, Random, outward};
use crate::tube::{Node, add_tube, smooth_normals, thinned};

const RIBS: u32 = 16;
const JOINTS: u32 = 16;

pub(crate) fn grow_cactus(individual: Individual, seed: u32, level: usize) -> PlantMesh {
    let Individual { age, height } = individual;
    let mut random = Random::new(seed);
    let mut mesh = PlantMesh::default();
    let radius = 0.13 + height * 0.017;
    let lean = random.in_disc(0.04);
    let mut add_limb = |random: &mut Random, radius: f32, path: &dyn Fn(f32) -> Vec3| {
        let node = |joint: u32| {
            let along = joint as f32 / JOINTS as f32;
            // Dry years leave waists.
            let swell = 0.78 + 0.22 * (along * 4.0).min(1.0) + random.within(0.035);
            Node { position: path(along), radius: radius * swell }
        };
        let mut nodes = thinned(&Vec::from_iter((0..=JOINTS).map(node)), [1, 2, 3, 5, 8][level]);
        let dome: &[[f32; 2]] =
            if level < 2 { &[[0.5, 0.87], [0.87, 0.5], [1.0, 0.0]] } else { &[[1.0, 0.0]] };
        nodes.extend(
            dome.iter().map(|[up, wide]| Node {
                position: path(1.0) + Vec3::Y * radius * up,
                radius: radius * wide,
            }),
        );
        let first = mesh.vertices.len();
        add_tube(&mut mesh, &nodes, [RIBS * 4, RIBS * 2, 7, 4, 3][level], |girth| {
            let rib = if level < 2 { girth.wave(RIBS as f32, 0.0) } else { 0.0 };
            // Spines make the ribs' crests pale.
            let colour = Vec3::ONE + Vec3::new(0.55, 0.35, 0.45) * rib;
            let like = PlantVertex { openness: 0.8 + 0.2 * rib, ..PlantVertex::tinted(Part::Plain, colour) };
            girth.vertex(like, 1.0 + 0.09 * rib)
        });
        smooth_normals(&mut mesh, first);
    };
    add_limb(&mut random, radius, &|along| (Vec3::Y + lean) * (along * height - radius));
    let arms = if age == Age::Young { 0 } else { 2 + seed % 3 };
    for arm in 0..arms {
        let foot = (Vec3::Y + lean) * height * random.between(0.28, 0.5);
        let out = outward(arm as f32 * GOLDEN_TURN + random.within(0.08)) * radius * random.between(2.8, 4.2);
        let rise = height * random.between(0.15, 0.42);
        let path = |along: f32| foot + out * (1.0 - (1.0 - along).powi(4)) + Vec3::Y * rise * along.powf(2.2);
        add_limb(&mut random, radius * 0.72, &path);
    }
    mesh
}
