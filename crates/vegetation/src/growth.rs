//! Growth forms: the ways in which a few numbers become a plant's triangles.
//!
//! Lengths are in heights of the plant. Each form has numbers for its outline, and others for each level of
//! detail. Every level is grown afresh rather than simplified from the finest, because a crown of loose
//! triangles has no edges to collapse. Normals point out of the crown, not out of each triangle, so that a few
//! triangles are lit like a mass of leaves.

use glam::Vec3;

use crate::mesh::{Facets, MeshBuilder, Part, PlantMesh, outward};

/// Levels of detail, the finest first.
pub const LEVELS: usize = 3;

/// The golden angle in turns. Boughs that follow each other by it never line up.
const GOLDEN_TURN: f32 = 0.382;

#[derive(Clone, Copy, Debug)]
pub enum GrowthForm {
    Conical(Conical),
    Lobed(Lobed),
    Palm(Palm),
    Bush(Bush),
    Boulder(Boulder),
    Tuft(Tuft),
}

impl GrowthForm {
    pub(crate) fn grow(&self, seed: u32) -> [PlantMesh; LEVELS] {
        let mut builder = MeshBuilder::new(seed);
        std::array::from_fn(|level| {
            match self {
                Self::Conical(form) => form.grow(&mut builder, level),
                Self::Lobed(form) => form.grow(&mut builder, level),
                Self::Palm(form) => form.grow(&mut builder, level),
                Self::Bush(form) => form.grow(&mut builder, level),
                Self::Boulder(form) => form.grow(&mut builder, level),
                Self::Tuft(form) => form.grow(&mut builder, level),
            }
            builder.take()
        })
    }
}

/// Whorls of branches, each a notched cone, that narrow to a spire.
#[derive(Clone, Copy, Debug)]
pub struct Conical {
    /// Centres from the ground up, each with its radius.
    pub trunk: &'static [(Vec3, f32)],
    /// Of the crown at the ground.
    pub radius: f32,
    /// 1 gives straight sides, and less makes them bulge.
    pub taper: f32,
    pub levels: [ConicalLevel; LEVELS],
}

#[derive(Clone, Copy, Debug)]
pub struct ConicalLevel {
    /// A single one is a plain cone that stands on the ground.
    pub whorls: usize,
    /// Round the rim of each.
    pub points: usize,
    pub trunk_sides: usize,
    /// Drooping boughs that break the outline from near by. The whorls shrink to a dark core behind them.
    pub boughs: usize,
}

impl Conical {
    fn grow(&self, builder: &mut MeshBuilder, level: usize) {
        let ConicalLevel { whorls, points, trunk_sides, boughs } = self.levels[level];
        let is_core = boughs > 0;
        let is_plain = whorls == 1;
        let radius_at =
            |rise: f32| self.radius * (1.0 - rise).powf(self.taper) * if is_core { 0.6 } else { 1.0 };
        builder.trunk(self.trunk, trunk_sides);
        for whorl in 0..whorls {
            let foot = if is_plain { 0.0 } else { 0.1 + 0.85 * whorl as f32 / whorls as f32 };
            // Each tip but the last is hidden in the whorl above.
            let tip_openness = if whorl + 1 == whorls { 1.0 } else { 0.45 };
            let tip =
                builder.leaf_vertex(Vec3::Y * (foot + 1.7 / whorls as f32).min(1.0), Vec3::Y, tip_openness);
            let openness = match (is_core, is_plain) {
                (true, _) => 0.45,
                (false, true) => 0.5,
                (false, false) => 0.6 + 0.4 * foot,
            };
            let point = |point: usize| {
                let out =
                    outward((point as f32 + builder.random() * 0.6) / points as f32 + whorl as f32 * 0.3);
                let is_notch = !is_plain && point % 2 == 1;
                let reach = if is_notch { 0.55 } else { 0.85 + 0.3 * builder.random() };
                let position =
                    out * radius_at(foot) * reach + Vec3::Y * (foot + 0.06 * (1.0 - reach).max(0.0));
                builder.leaf_vertex(position, out + Vec3::Y * 0.55, openness * reach)
            };
            let rim = Vec::from_iter((0..points).map(point));
            builder.fan(tip, &rim);
        }
        for bough in 0..boughs {
            let rise = 0.14 + 0.84 * (bough as f32 / boughs as f32).powf(1.15);
            let out = outward(bough as f32 * GOLDEN_TURN + builder.random() * 0.1);
            let length = radius_at(rise) * (1.35 + 0.7 * builder.random()) + 0.008;
            Self::bough(builder, Vec3::Y * rise, out, length);
        }
    }

    /// A kite that is folded along its spine, dark at its root and bright at its tip.
    fn bough(builder: &mut MeshBuilder, root: Vec3, out: Vec3, length: f32) {
        let side = out.cross(Vec3::Y) * length * 0.24;
        let elbow = root + (out * 0.6 - Vec3::Y * 0.22) * length;
        let sag = Vec3::Y * length * 0.22;
        let tip = root + (out - Vec3::Y * 0.35) * length;
        let normal = out + Vec3::Y * 0.7 + builder.random_direction() * 0.4;
        let corners = [(root, 0.35), (elbow + side - sag, 0.6), (tip, 1.05), (elbow - side - sag, 0.6)];
        let [root, left, tip, right] =
            corners.map(|(corner, openness)| builder.leaf_vertex(corner, normal, openness));
        builder.triangle([root, left, tip]);
        builder.triangle([root, tip, right]);
    }
}

/// A crown of leafy balls that spiral up from a short trunk.
#[derive(Clone, Copy, Debug)]
pub struct Lobed {
    /// Centres from the ground up, each with its radius.
    pub trunk: &'static [(Vec3, f32)],
    /// How far the lowest lobes are from the trunk.
    pub spread: f32,
    /// Of the lowest lobe's centre, and how much higher the last one's is.
    pub crown_base: f32,
    pub crown_rise: f32,
    pub levels: [LobedLevel; LEVELS - 1],
    /// The coarsest level is one ball that stands on the ground.
    pub far_centre: f32,
    pub far_radii: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct LobedLevel {
    pub trunk_sides: usize,
    pub lobes: usize,
    pub lobe_radius: f32,
    /// The solid share of that radius. Under 1, it is a dark core behind the sprays.
    pub core: f32,
    /// For each lobe.
    pub sprays: usize,
    pub spray_size: f32,
}

impl Lobed {
    const FACETS: Facets = Facets { sides: 4, rings: 2 };

    fn grow(&self, builder: &mut MeshBuilder, level: usize) {
        let Some(level) = self.levels.get(level) else {
            return builder.ball(Vec3::Y * self.far_centre, self.far_radii, Self::FACETS, 0.95, Part::Leaf);
        };
        builder.trunk(self.trunk, level.trunk_sides);
        for lobe in 0..level.lobes {
            let share = lobe as f32 / (level.lobes - 1).max(1) as f32;
            let centre = outward(lobe as f32 * GOLDEN_TURN) * self.spread * (1.0 - share * share)
                + Vec3::Y * (self.crown_base + self.crown_rise * share);
            let radii = Vec3::new(1.0, 0.85, 1.0) * level.lobe_radius * (0.85 + 0.3 * builder.random());
            let openness = if level.core < 1.0 { 0.55 } else { 0.8 + 0.25 * share };
            builder.ball(centre, radii * level.core, Self::FACETS, openness, Part::Leaf);
            builder.sprays(centre, radii, level.sprays, level.spray_size);
        }
    }
}

/// Arching fronds on top of a bare trunk.
#[derive(Clone, Copy, Debug)]
pub struct Palm {
    /// Centres at the ground, half way and under the fronds, each with its radius.
    pub trunk: [(Vec3, f32); 3],
    pub frond_length: f32,
    pub leaflet_length: f32,
    pub levels: [PalmLevel; LEVELS],
}

#[derive(Clone, Copy, Debug)]
pub struct PalmLevel {
    pub trunk_sides: usize,
    pub fronds: usize,
    /// Along each frond. With only one, the trunk is straight too.
    pub segments: usize,
}

impl Palm {
    fn grow(&self, builder: &mut MeshBuilder, level: usize) {
        let PalmLevel { trunk_sides, fronds, segments } = self.levels[level];
        let [base, _, top] = self.trunk;
        match segments {
            1 => builder.trunk(&[base, top], trunk_sides),
            _ => builder.trunk(&self.trunk, trunk_sides),
        }
        for frond in 0..fronds {
            let out = outward(frond as f32 * GOLDEN_TURN);
            let across = out.cross(Vec3::Y);
            // Young fronds stand up, and old ones hang.
            let lift = 1.1 - 1.3 * frond as f32 / fronds as f32;
            let spine = |share: f32| {
                top.0 + (out * share + Vec3::Y * share * (lift - 0.7 * share)) * self.frond_length
            };
            for segment in 0..segments {
                let [start, end] = [segment, segment + 1].map(|joint| joint as f32 / segments as f32);
                for side in [-1.0, 1.0] {
                    let leaflet =
                        spine(end.min(0.5 + start)) + (across * side - Vec3::Y * 0.7) * self.leaflet_length;
                    let normal = Vec3::Y + out * 0.5 + across * side * 0.5;
                    let corners = [spine(start), spine(end), leaflet]
                        .map(|corner| builder.leaf_vertex(corner, normal, 0.85 + 0.2 * lift));
                    builder.triangle(corners);
                }
            }
        }
    }
}

/// One leafy ball on the ground.
#[derive(Clone, Copy, Debug)]
pub struct Bush {
    /// The height of its middle.
    pub centre: f32,
    pub radii: Vec3,
    pub levels: [BushLevel; LEVELS],
}

#[derive(Clone, Copy, Debug)]
pub struct BushLevel {
    /// The solid share of its radii, how finely that is made, and how light it is.
    pub core: f32,
    pub facets: Facets,
    pub openness: f32,
    pub sprays: usize,
    pub spray_size: f32,
}

impl Bush {
    fn grow(&self, builder: &mut MeshBuilder, level: usize) {
        let level = self.levels[level];
        let centre = Vec3::Y * self.centre;
        builder.ball(centre, self.radii * level.core, level.facets, level.openness, Part::Leaf);
        builder.sprays(centre, self.radii, level.sprays, level.spray_size);
    }
}

/// A lump of stone, partly buried.
#[derive(Clone, Copy, Debug)]
pub struct Boulder {
    /// The height of its middle.
    pub centre: f32,
    pub radii: Vec3,
    pub levels: [Facets; LEVELS],
}

impl Boulder {
    fn grow(&self, builder: &mut MeshBuilder, level: usize) {
        builder.ball(Vec3::Y * self.centre, self.radii, self.levels[level], 1.1, Part::Stone);
    }
}

/// Blades that fan out from a patch of ground, a triangle each.
#[derive(Clone, Copy, Debug)]
pub struct Tuft {
    /// Of the patch.
    pub radius: f32,
    /// The most that a tip leans out.
    pub splay: f32,
    pub levels: [TuftLevel; LEVELS],
}

#[derive(Clone, Copy, Debug)]
pub struct TuftLevel {
    pub blades: usize,
    /// Fewer blades are wider, to cover as much.
    pub half_width: f32,
}

impl Tuft {
    fn grow(&self, builder: &mut MeshBuilder, level: usize) {
        let TuftLevel { blades, half_width } = self.levels[level];
        for _ in 0..blades {
            let out = outward(builder.random());
            let side = outward(builder.random()) * half_width;
            let root = out * self.radius * builder.random().sqrt();
            let tip = root + out * self.splay * builder.random() + Vec3::Y * (0.45 + 0.55 * builder.random());
            let corners = [(root - side, 0.7), (root + side, 0.7), (tip, 1.3)]
                .map(|(corner, openness)| builder.leaf_vertex(corner, Vec3::Y + out * 0.4, openness));
            builder.triangle(corners);
        }
    }
}
