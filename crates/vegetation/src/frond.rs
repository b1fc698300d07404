//! Ferns and palms: a rosette of arching fronds, each with two rows of leaflets. Lengths are in metres.

use glam::{Vec3, vec3};

use crate::blade::{Arc, STRAW, add_blade};
use crate::individual::{Age, Individual};
use crate::mesh::{LEVELS, Part, PlantMesh, PlantVertex};
use crate::random::{GOLDEN_TURN, Random, outward};
use crate::tube::{Node, add_tube, thinned};

const DEAD_FROND: Vec3 = vec3(0.2, 0.11, 0.045);
const PALM_BARK: Vec3 = vec3(0.24, 0.2, 0.155);

#[derive(Clone, Copy, Debug)]
pub struct Fronds {
    pub count: u32,
    /// Of a frond on a plant without a trunk, against that plant's height.
    pub length: f32,
    /// The angles above the level of the innermost frond and the outermost, in degrees.
    pub rise: [f32; 2],
    /// Pairs on a frond at each level of detail. With none, the frond is one blade.
    pub leaflets: [u32; LEVELS],
    /// The longest, against its frond.
    pub leaflet_length: f32,
    /// The share of a frond's outline that they fill.
    pub fill: f32,
    /// How far they hang: 1 is 45°.
    pub hang: f32,
    /// Pairs of lobes on each at the finest level. Without any, it is a blade.
    pub lobes: u32,
    /// A palm's radius, and the length of its fronds.
    pub trunk: Option<[f32; 2]>,
}

impl Fronds {
    pub(crate) fn grow(&self, individual: Individual, seed: u32, level: usize) -> PlantMesh {
        let mut random = Random::new(seed);
        let mut mesh = PlantMesh::default();
        let mut length = self.length * individual.height;
        let mut top = Vec3::ZERO;
        if let Some([radius, longest]) = self.trunk {
            length = length.min(longest);
            let height = (individual.height - length * 0.7).max(radius);
            top = add_trunk(&mut mesh, &mut random, radius * (length / longest).powi(2), height, level);
        }
        let count = if individual.age == Age::Young { self.count / 2 } else { self.count };
        let kept = if level == LEVELS - 1 { count.min(7) } else { count };
        for index in 0..kept {
            let mut random = Random::new(seed ^ (index + 1) << 16);
            let age = (index as f32 + random.unit()) / kept as f32;
            // On a plant without a trunk, none can point down.
            let lowest = if top.y < length { self.rise[1].max(22.0) } else { self.rise[1] };
            let rise = (self.rise[0] + (lowest - self.rise[0]) * age).to_radians();
            let out = outward(index as f32 * GOLDEN_TURN + random.within(0.06));
            let own = length * random.between(0.72, 1.1);
            let sag = random.between(0.3, 0.55);
            let arc = Arc {
                foot: top,
                aim: (out * rise.cos() + Vec3::Y * rise.sin()) * own,
                bend: (out * 0.28 * rise.sin() - Vec3::Y * sag * (0.55 + 0.45 * rise.cos())
                    + random.in_disc(0.12))
                    * own,
            };
            let is_dead = individual.age == Age::Dead || (age > 0.85 && random.chance(0.55));
            let like = match is_dead {
                true => PlantVertex::coloured(Part::Leaf, DEAD_FROND.lerp(STRAW, random.unit() * 0.5)),
                false => PlantVertex::tinted(Part::Leaf, random.green(0.17) * (1.15 - 0.3 * age)),
            };
            let like = PlantVertex { openness: 1.0 - 0.45 * age, ..like };
            let across = (out.cross(Vec3::Y) + Vec3::Y * random.within(0.45)).normalize();
            let across = across * own * self.leaflet_length * (count as f32 / kept as f32).powf(0.7);
            self.add_frond(&mut mesh, &mut random, like, &arc, across, level);
        }
        mesh
    }

    /// `across` is as long as the longest leaflet.
    fn add_frond(
        &self,
        mesh: &mut PlantMesh,
        random: &mut Random,
        like: PlantVertex,
        arc: &Arc,
        across: Vec3,
        level: usize,
    ) {
        /// The share of a frond that is bare stalk.
        const STALK: f32 = 0.16;
        let pairs = self.leaflets[level];
        if pairs == 0 {
            let [foot, middle, tip] = [0.05, 0.45, 1.0].map(|along| arc.at(along));
            let drop = Vec3::Y * across.length() * self.hang * 0.5;
            mesh.facet(
                like,
                [foot, middle + across * self.fill - drop, tip, middle - across * self.fill - drop],
            );
            return;
        }
        if level < 2 {
            add_blade(mesh, like, arc, across * 0.022, 6 >> level, 1e-3);
        }
        for pair in 0..pairs {
            let share = (pair as f32 + 0.5) / pairs as f32;
            let along = STALK + (1.0 - STALK) * share;
            let foot = arc.at(along);
            let step = (arc.at(along + (1.0 - STALK) / pairs as f32) - foot) * self.fill;
            // Ferns taper to a point, and palms do not.
            let taper = if self.lobes > 0 { 1.02 - share } else { (1.1 - share).sqrt() };
            let reach = (0.6 + 2.0 * share).min(1.35 * taper).min(1.0);
            let like =
                PlantVertex { flutter: along, openness: like.openness * (0.65 + 0.35 * along), ..like };
            for side in [-1.0, 1.0] {
                let forward = arc.heading(along) * (0.15 + 0.6 * share * share) + random.direction() * 0.07;
                let aim = (across * side + forward * across.length()) * reach;
                let sag = Vec3::NEG_Y * aim.length() * self.hang * random.between(0.6, 1.4);
                let leaflet = Arc { foot, aim: aim * 0.9 - sag * 0.3, bend: sag * 1.1 };
                match (level, self.lobes) {
                    (0, 0) => add_blade(mesh, like, &leaflet, step * 0.5, 3, 1e-3),
                    (0, lobes) => add_lobes(mesh, like, &leaflet, step, (lobes as f32 * reach).ceil() as u32),
                    _ => mesh.facet(like, [foot - step * 0.75, foot + step * 0.75, leaflet.at(1.0)]),
                }
            }
        }
    }
}

fn add_lobes(mesh: &mut PlantMesh, like: PlantVertex, leaflet: &Arc, width: Vec3, lobes: u32) {
    for lobe in 0..lobes {
        let [from, tip, to] = [-0.2, 0.8, 1.2].map(|part| leaflet.at((lobe as f32 + part) / lobes as f32));
        let reach = width * 0.95 * (1.0 - 0.8 * lobe as f32 / lobes as f32);
        mesh.facet(like, [from, tip + reach, to, tip - reach]);
    }
}

/// It leans at its foot and straightens above, as a coconut palm does. Gives its top.
fn add_trunk(mesh: &mut PlantMesh, random: &mut Random, radius: f32, height: f32, level: usize) -> Vec3 {
    const JOINTS: u32 = 24;
    let lean = random.in_disc(0.4) * height;
    let arc = Arc { foot: Vec3::NEG_Y * radius, aim: Vec3::Y * (height + radius) + lean, bend: lean * -0.45 };
    let node = |joint: u32| {
        let along = joint as f32 / JOINTS as f32;
        let swell = 1.0 - 0.25 * along + 0.9 * (-along * height / 0.7).exp();
        Node { position: arc.at(along), radius: radius * swell }
    };
    let mut nodes = thinned(&Vec::from_iter((0..=JOINTS).map(node)), [1, 2, 6, 12, 24][level]);
    if level < LEVELS - 1 {
        nodes.push(Node { position: arc.at(1.0) + Vec3::Y * radius * 4.0, radius: 0.0 });
    }
    let like = PlantVertex { openness: 0.8, ..PlantVertex::coloured(Part::RingedBark, PALM_BARK) };
    add_tube(mesh, &nodes, [14, 8, 5, 3, 3][level], |girth| girth.vertex(like, 1.0));
    arc.at(1.0)
}
