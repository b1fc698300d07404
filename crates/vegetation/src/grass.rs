//! A patch of grass, perhaps with flowers in it. Lengths are in metres.
//!
//! Coarser levels keep the first of the same blades, and widen them to hide as much (Cook and others 2007,
//! "Stochastic Simplification of Aggregate Detail").

use glam::{Vec3, vec3};

use crate::blade::{Arc, STRAW, add_blade};
use crate::individual::{Age, Individual};
use crate::leaf::add_leaf;
use crate::mesh::{LEVELS, Part, PlantMesh, PlantVertex};
use crate::random::{GOLDEN_TURN, Random, outward};

/// The blades that each level keeps, and the joints in each.
const BLADES: [(u32, u32); LEVELS] = [(520, 3), (210, 2), (80, 1), (24, 1), (7, 1)];
const BLADE_WIDTH: f32 = 0.0045;
/// Patches overlap, so that none shows its edge.
const RADIUS: f32 = 0.42;
/// Blades begin this far underground, as the ground under a patch is not quite a plane.
const ROOT: f32 = 0.03;
/// A flower with a larger radius is as stout as a sunflower.
const STOUT: f32 = 0.08;

#[derive(Clone, Copy, Debug)]
pub struct Grass {
    pub flower: Option<Flower>,
}

#[derive(Clone, Copy, Debug)]
pub struct Flower {
    /// In a patch.
    pub count: u32,
    /// Of its stalk, against the grass.
    pub height: f32,
    /// Linear albedos.
    pub petals: Vec3,
    pub centre: Vec3,
    pub radius: f32,
    /// The length of its spike of florets, or 0 for a single round head.
    pub spike: f32,
    /// How far a round head turns from the sky to the side: 1 is about 45°.
    pub nod: f32,
}

impl Grass {
    pub(crate) fn grow(&self, individual: Individual, seed: u32, level: usize) -> PlantMesh {
        let Individual { age, height } = individual;
        let mut random = Random::new(seed);
        let mut mesh = PlantMesh::default();
        let tufts = [(); 9].map(|()| random.in_disc(RADIUS * 0.85));
        // The shares of the blades that stand in one tussock, that are straw, and that bear seed.
        let [in_tussock, straw, seeding] = match age {
            Age::Mature => [0.5, 0.17, 0.012],
            Age::OpenGrown => [0.0, 0.1, 0.06],
            Age::Young | Age::Stunted => [0.0, 0.13, 0.004],
            Age::Dead => [0.45, 0.55, 0.04],
        };
        let (count, joints) = BLADES[level];
        let widening = (BLADES[0].0 as f32 / count as f32).powf(0.82);
        for index in 0..count {
            let is_in_tussock = random.chance(in_tussock);
            let (middle, spread) = match index % 3 {
                _ if is_in_tussock => (tufts[0] * 0.3, 0.09),
                0 => (tufts[index as usize / 3 % tufts.len()], 0.06),
                _ => (Vec3::ZERO, RADIUS),
            };
            let offset = random.in_disc(1.0);
            let length =
                height * if is_in_tussock { random.between(0.6, 1.2) } else { random.between(0.2, 0.75) };
            // Short grass sprawls.
            let out = offset * if spread < RADIUS { 0.7 } else { 0.0 }
                + random.in_disc(if age == Age::Young { 1.4 } else { 0.85 });
            let droop = random.unit() * out.length().min(1.0);
            let arc = Arc {
                foot: middle + offset * spread - Vec3::Y * ROOT,
                aim: (Vec3::Y + out * 0.55) * (length + ROOT),
                bend: (out * 0.6 - Vec3::Y * droop * 0.85) * length,
            };
            let green = PlantVertex::tinted(Part::Leaf, random.green(0.22));
            let dry = PlantVertex::coloured(Part::Leaf, STRAW * random.between(0.5, 1.2));
            let like = if random.chance(straw) { dry } else { green };
            let across = (out.cross(Vec3::Y) + random.in_disc(0.5)).normalize_or(Vec3::X);
            let half = across * BLADE_WIDTH * random.between(0.3, 0.7) * widening;
            add_blade(&mut mesh, like, &arc, half * if joints == 1 { 1.45 } else { 1.0 }, joints, height);
        }
        let mut random = Random::new(!seed);
        for _ in 0..(seeding * count as f32 + 0.3) as u32 {
            add_seed_head(&mut mesh, &mut random, height, level, widening);
        }
        if level < 2 {
            add_weeds(&mut mesh, &mut Random::new(seed ^ 2), height, level);
        }
        if let Some(flower) = &self.flower {
            let mut random = Random::new(seed ^ 1);
            let kept = (flower.count >> level.saturating_sub(2)).max(1);
            for _ in 0..kept {
                let stalk = stalk(&mut random, height * flower.height);
                let size = random.between(0.75, 1.2) * (flower.count as f32 / kept as f32).sqrt();
                let facing =
                    (Vec3::Y + random.direction() * 0.7 + stalk.bend.normalize_or_zero() * flower.nod)
                        .normalize();
                flower.add(&mut mesh, &stalk, facing, size, level);
            }
        }
        mesh
    }
}

/// Rosettes of broad leaves, as of plantain or dock.
fn add_weeds(mesh: &mut PlantMesh, random: &mut Random, height: f32, level: usize) {
    for _ in 0..3 - level {
        let foot = random.in_disc(RADIUS);
        let size = random.between(0.07, 0.1 + height * 0.25);
        let like = PlantVertex {
            openness: 0.7,
            ..PlantVertex::tinted(Part::Leaf, random.green(0.2) * vec3(0.7, 0.85, 0.75))
        };
        for leaf in 0..6 {
            let along = (outward(leaf as f32 * GOLDEN_TURN) + Vec3::Y * random.between(0.5, 1.6)).normalize();
            let length = size * random.between(0.6, 1.0);
            add_leaf(
                mesh,
                like,
                foot + along * size * 0.3,
                along * length,
                Vec3::Y,
                [0.22, 0.34, 0.3].map(|share| share * length),
            );
        }
    }
}

fn stalk(random: &mut Random, height: f32) -> Arc {
    let length = height * random.between(0.7, 1.15);
    Arc {
        foot: random.in_disc(RADIUS) - Vec3::Y * ROOT,
        aim: (Vec3::Y + random.in_disc(0.15)) * length,
        bend: random.in_disc(0.22) * length,
    }
}

fn add_seed_head(mesh: &mut PlantMesh, random: &mut Random, height: f32, level: usize, widening: f32) {
    let arc = stalk(random, height * 1.35);
    let like = PlantVertex::coloured(Part::Leaf, STRAW * vec3(0.85, 0.9, 0.9) * random.between(0.6, 1.1));
    let across = outward(random.unit());
    add_blade(mesh, like, &arc, across * 0.0009 * widening, BLADES[level].1, height);
    let spikelets = [14, 4, 1, 1, 1][level];
    let size = (14.0 / spikelets as f32).sqrt();
    for index in 0..spikelets {
        let along = 0.84 + 0.14 * index as f32 / spikelets as f32;
        let reach = (arc.heading(along) + outward(index as f32 * GOLDEN_TURN) * 0.45) * 0.022 * size;
        let half = across * 0.002 * size * widening.sqrt();
        let foot = arc.at(along);
        mesh.facet(PlantVertex { flutter: 1.0, ..like }, [foot, foot + reach + half, foot + reach - half]);
    }
}

impl Flower {
    fn add(&self, mesh: &mut PlantMesh, stalk: &Arc, facing: Vec3, size: f32, level: usize) {
        let petal = PlantVertex { flutter: 1.0, ..PlantVertex::coloured(Part::Leaf, self.petals) };
        let (right, ahead) = facing.any_orthonormal_pair();
        let round = |turn: f32| right * outward(turn).x + ahead * outward(turn).z;
        let radius = self.radius * size;
        let top = stalk.at(1.0);
        if level < 3 {
            let green = PlantVertex::tinted(Part::Leaf, Vec3::ONE);
            add_blade(
                mesh,
                green,
                stalk,
                right.with_y(0.0) * (radius * 0.07).max(0.0016),
                BLADES[level].1,
                top.y,
            );
            // Only a stout stalk has leaves that are worth their triangles.
            for leaf in (0..7u8).filter(|_| self.radius > STOUT).step_by(level + 1).map(f32::from) {
                let along = (outward(leaf * GOLDEN_TURN) - Vec3::Y * 0.3) * radius * 1.7;
                let widths = [0.36, 0.38, 0.2].map(|share| share * radius * 1.7);
                add_leaf(mesh, green, stalk.at(0.35 + leaf * 0.085), along, Vec3::Y, widths);
            }
        }
        if self.spike > 0.0 {
            let florets = [60, 20, 6, 2, 1][level];
            let swell = (60.0 / florets as f32).sqrt() * radius * 0.3;
            for index in 0..florets {
                let down = (index as f32 + 0.5) / florets as f32;
                let out = outward(index as f32 * GOLDEN_TURN);
                let axis = stalk.at(1.0 - down * self.spike / stalk.aim.y);
                let middle = axis + out * radius * down.sqrt() * 0.7;
                let side = out.cross(Vec3::Y) * swell;
                let like = PlantVertex { colour: self.centre.lerp(self.petals, down.sqrt()), ..petal };
                mesh.facet(
                    like,
                    [middle + (Vec3::Y - out * 0.6) * swell * 1.5, middle + side, middle - side],
                );
            }
        } else if level < 2 {
            let is_stout = self.radius > STOUT;
            let petals = if level == 0 { 9 } else { 5 } * if is_stout { 2 } else { 1 };
            for turn in (0..petals).map(|index| index as f32 / petals as f32) {
                let corner = |aside: f32, out: f32| {
                    top + (round(turn + aside / petals as f32) + facing * 0.25) * radius * out
                };
                mesh.facet(petal, [top, corner(-0.48, 0.8), corner(0.0, 1.0), corner(0.48, 0.8)]);
            }
            let centre = [0, 1, 2, 3, 4, 5, 6u8].map(|corner| {
                top + (round(f32::from(corner) / 7.0) * if is_stout { 0.5 } else { 0.33 } + facing * 0.17)
                    * radius
            });
            mesh.facet(PlantVertex { colour: self.centre, ..petal }, centre);
        } else {
            mesh.facet(petal, [0.0, 0.33, 0.67].map(|turn| top + round(turn) * radius * 1.4));
        }
    }
}
