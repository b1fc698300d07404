//! A clump of reeds. Lengths are in metres.

use glam::{Vec3, vec3};

use crate::blade::{Arc, STRAW, add_blade};
use crate::mesh::{LEVELS, Part, PlantMesh, PlantVertex};
use crate::random::{GOLDEN_TURN, Random, outward};

/// The stems that each level keeps, the leaves on each, and the joints in those.
const STEMS: [(u32, u32, u32); LEVELS] = [(44, 6, 3), (30, 4, 2), (16, 2, 1), (9, 0, 1), (4, 0, 1)];
const RADIUS: f32 = 0.6;
const PLUME: Vec3 = vec3(0.13, 0.1, 0.06);

pub(crate) fn grow_reeds(height: f32, seed: u32, level: usize) -> PlantMesh {
    let mut mesh = PlantMesh::default();
    let (stems, leaves, joints) = STEMS[level];
    // Fewer and wider blades hide as much.
    let widening = (STEMS[0].0 * (1 + STEMS[0].1)) as f32 / (stems * (1 + leaves)) as f32;
    let widening = widening.powf(0.7);
    for stem in 0..stems {
        let random = &mut Random::new(seed.wrapping_add(stem * 977));
        let length = height * random.between(0.6, 1.05);
        let arc = Arc {
            foot: random.in_disc(RADIUS) - Vec3::Y * 0.25,
            aim: (Vec3::Y + random.in_disc(0.1)) * (length + 0.25),
            bend: (Vec3::X * 0.05 + random.in_disc(0.08)) * length,
        };
        let is_dead = random.chance(0.22);
        let green = PlantVertex::tinted(Part::Leaf, random.green(0.2));
        let like =
            if is_dead { PlantVertex::coloured(Part::Leaf, STRAW * random.between(0.7, 1.2)) } else { green };
        let turn = random.unit();
        add_blade(&mut mesh, like, &arc, outward(turn) * 0.004 * widening, joints, height);
        for leaf in 0..leaves {
            let out = outward(turn + leaf as f32 * GOLDEN_TURN) + Vec3::X * 0.4;
            let size = random.between(0.25, 0.45);
            let blade = Arc {
                foot: arc.at(0.35 + 0.55 * (leaf as f32 + 0.5) / leaves as f32),
                aim: (Vec3::Y + out * 0.5) * size,
                bend: (out * 0.4 - Vec3::Y * 0.45) * size,
            };
            let half = out.cross(Vec3::Y).normalize_or(Vec3::X) * 0.009 * widening;
            add_blade(&mut mesh, like, &blade, half, joints, height);
        }
        if level < 3 && stem % 3 == 0 {
            let plume = Arc { foot: arc.at(0.94), aim: arc.heading(1.0) * 0.26, bend: Vec3::X * 0.07 };
            let like = PlantVertex::coloured(Part::Leaf, PLUME * random.between(0.8, 1.4));
            add_blade(&mut mesh, like, &plume, outward(turn) * 0.008 * widening.sqrt(), joints, height);
        }
    }
    mesh
}
