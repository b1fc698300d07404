//! Small solid models, one unit tall with their base at the origin. The vertex shader bends each copy differently.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec2, Vec3};

/// In the order of `placing.wgsl`: conifer, broadleaf, palm, shrub, rock and grass.
const BUILDERS: [fn(&mut Models, usize); 6] = [conifer, broadleaf, palm, shrub, rock, grass];
pub(super) const SPECIES: usize = BUILDERS.len();
/// Levels of detail, the finest first.
pub(super) const LEVELS: usize = 3;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Vertex {
    position: Vec3,
    /// 0 for leaves, 1 for bark and 2 for stone.
    stuff: f32,
    normal: Vec3,
    /// Less than 1 inside a crown.
    openness: f32,
}

#[derive(Default)]
pub(super) struct Models {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
    /// The indices of each level of each species.
    pub ranges: Vec<Range<u32>>,
    luck: u32,
}

impl Models {
    pub fn new() -> Self {
        let mut models = Self::default();
        for (build, level) in
            BUILDERS.into_iter().flat_map(|build| (0..LEVELS).map(move |level| (build, level)))
        {
            let first = models.indices.len() as u32;
            build(&mut models, level);
            models.ranges.push(first..models.indices.len() as u32);
        }
        models
    }

    /// From 0 to 1.
    fn random(&mut self) -> f32 {
        self.luck = self.luck.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        ((self.luck ^ self.luck >> 15) >> 8) as f32 / (1 << 24) as f32
    }

    fn any_direction(&mut self) -> Vec3 {
        let rise = 2.0 * self.random() - 1.0;
        outward(self.random()) * (1.0 - rise * rise).sqrt() + Vec3::Y * rise
    }

    fn vertex(&mut self, position: Vec3, normal: Vec3, openness: f32, stuff: f32) -> u16 {
        self.vertices.push(Vertex { position, stuff, normal: normal.normalize_or(Vec3::Y), openness });
        self.vertices.len() as u16 - 1
    }

    fn leaf(&mut self, position: Vec3, normal: Vec3, openness: f32) -> u16 {
        self.vertex(position, normal, openness, 0.0)
    }

    fn fan(&mut self, hub: u16, rim: &[u16]) {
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
    fn limb(&mut self, path: &[(Vec3, f32)], sides: usize) {
        let ring = |&(centre, radius): &(Vec3, f32)| {
            let around = (0..sides).map(|side| outward(side as f32 / sides as f32));
            around.map(|out| self.vertex(centre + out * radius, out, 0.6, 1.0)).collect()
        };
        let rings = Vec::from_iter(path.iter().map(ring));
        self.skin(&rings);
    }

    /// A lumpy ball, open below its last ring.
    fn ball(&mut self, centre: Vec3, radii: Vec3, [sides, rings]: [usize; 2], openness: f32, stuff: f32) {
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
    fn sprays(&mut self, centre: Vec3, radii: Vec3, count: usize, size: f32) {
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

fn outward(turns: f32) -> Vec3 {
    let Vec2 { x, y } = Vec2::from_angle(turns * TAU);
    Vec3::new(x, 0.0, y)
}

fn conifer(models: &mut Models, level: usize) {
    let (tiers, points) = [(7, 8), (4, 8), (1, 5)][level];
    let width = |height: f32| 0.2 * (1.0 - height).powf(0.85) * if level == 0 { 0.6 } else { 1.0 };
    if level < 2 {
        models.limb(&[(Vec3::ZERO, 0.016), (Vec3::Y * 0.5, 0.008)], 5 - 2 * level);
    }
    for tier in 0..tiers {
        let foot = if level == 2 { 0.0 } else { 0.1 + 0.85 * tier as f32 / tiers as f32 };
        let tip = models.leaf(
            Vec3::Y * (foot + 1.7 / tiers as f32).min(1.0),
            Vec3::Y,
            if tier + 1 == tiers { 1.0 } else { 0.45 },
        );
        let point = |point: usize| {
            let out = outward((point as f32 + models.random() * 0.6) / points as f32 + tier as f32 * 0.3);
            let reach = if level < 2 && point % 2 == 1 { 0.55 } else { 0.85 + 0.3 * models.random() };
            let openness = [0.45, 0.6 + 0.4 * foot, 0.5][level] * reach;
            models.leaf(
                out * width(foot) * reach + Vec3::Y * (foot + 0.06 * (1.0 - reach).max(0.0)),
                out + Vec3::Y * 0.55,
                openness,
            )
        };
        let rim = Vec::from_iter((0..points).map(point));
        models.fan(tip, &rim);
    }
    // From near by, drooping boughs break the outline.
    for bough in (0..150).filter(|_| level == 0) {
        let height = 0.14 + 0.84 * (bough as f32 / 150.0).powf(1.15);
        let out = outward(bough as f32 * 0.382 + models.random() * 0.1);
        let length = width(height) * (1.35 + 0.7 * models.random()) + 0.008;
        let (root, side) = (Vec3::Y * height, out.cross(Vec3::Y) * length * 0.24);
        let (elbow, sag) = (root + (out * 0.6 - Vec3::Y * 0.22) * length, Vec3::Y * length * 0.22);
        let corners = [
            (root, 0.35),
            (elbow + side - sag, 0.6),
            (root + (out - Vec3::Y * 0.35) * length, 1.05),
            (elbow - side - sag, 0.6),
        ];
        let normal = out + Vec3::Y * 0.7 + models.any_direction() * 0.4;
        let [root, left, tip, right] =
            corners.map(|(corner, openness)| models.leaf(corner, normal, openness));
        models.indices.extend([root, left, tip, root, tip, right]);
    }
}

fn broadleaf(models: &mut Models, level: usize) {
    if level == 2 {
        return models.ball(Vec3::Y * 0.4, Vec3::new(0.45, 0.58, 0.45), [4, 2], 0.95, 0.0);
    }
    let fork = Vec3::Y * 0.35;
    models.limb(&[(Vec3::ZERO, 0.028), (fork, 0.018)], 5 - 2 * level);
    let lobes = [9, 5][level];
    for lobe in 0..lobes {
        let share = lobe as f32 / (lobes - 1) as f32;
        let centre =
            outward(lobe as f32 * 0.382) * 0.27 * (1.0 - share * share) + Vec3::Y * (0.42 + 0.38 * share);
        let radii = Vec3::new(1.0, 0.85, 1.0) * [0.18, 0.25][level] * (0.85 + 0.3 * models.random());
        models.ball(centre, radii * [0.8, 1.0][level], [4, 2], [0.55, 0.8 + 0.25 * share][level], 0.0);
        models.sprays(centre, radii, [120, 4][level], [0.036, 0.09][level]);
    }
}

fn palm(models: &mut Models, level: usize) {
    let (fronds, joints) = [(18, 5), (10, 2), (6, 1)][level];
    let crown = Vec3::new(0.09, 0.82, 0.0);
    let trunk = [(Vec3::ZERO, 0.02), (Vec3::new(0.06, 0.4, 0.0), 0.013), (crown, 0.011)];
    models.limb(&Vec::from_iter(trunk.into_iter().step_by(1 + level / 2)), 5 - level);
    for frond in 0..fronds {
        let (out, lift) = (outward(frond as f32 * 0.382), 1.1 - 1.3 * frond as f32 / fronds as f32);
        let spine = |share: f32| crown + (out * share + Vec3::Y * share * (lift - 0.7 * share)) * 0.3;
        for share in (0..joints).map(|joint| [joint, joint + 1].map(|end| end as f32 / joints as f32)) {
            for side in [-1.0, 1.0] {
                let hang =
                    spine(share[1].min(0.5 + share[0])) + (out.cross(Vec3::Y) * side - Vec3::Y * 0.7) * 0.045;
                let normal = Vec3::Y + out * 0.5 + out.cross(Vec3::Y) * side * 0.5;
                let corners = [spine(share[0]), spine(share[1]), hang]
                    .map(|corner| models.leaf(corner, normal, 0.85 + 0.2 * lift));
                models.indices.extend(corners);
            }
        }
    }
}

fn shrub(models: &mut Models, level: usize) {
    let (centre, radii) = (Vec3::Y * 0.3, Vec3::new(0.75, 0.65, 0.75));
    models.ball(
        centre,
        radii * [0.7, 0.85, 1.0][level],
        [[6, 2], [5, 2], [5, 1]][level],
        [0.5, 0.75, 0.9][level],
        0.0,
    );
    models.sprays(centre, radii, [420, 26, 0][level], [0.1, 0.3, 0.0][level]);
}

fn rock(models: &mut Models, level: usize) {
    models.ball(Vec3::Y * 0.3, Vec3::new(0.8, 0.68, 0.65), [[7, 4], [5, 2], [5, 1]][level], 1.1, 2.0);
}

fn grass(models: &mut Models, level: usize) {
    let (blades, width) = [(14, 0.022), (6, 0.05), (3, 0.11)][level];
    for _ in 0..blades {
        let (out, side) = (outward(models.random()), outward(models.random()) * width);
        let root = out * 0.55 * models.random().sqrt();
        let tip = root + out * 0.35 * models.random() + Vec3::Y * (0.45 + 0.55 * models.random());
        let corners = [(root - side, 0.7), (root + side, 0.7), (tip, 1.3)];
        let corners = corners.map(|(corner, openness)| models.leaf(corner, Vec3::Y + out * 0.4, openness));
        models.indices.extend(corners);
    }
}
