//! What each species looks like.

use glam::Vec3;

use super::meshes::{Models, outward};

/// In the order of `placing.wgsl`.
pub(super) const BUILDERS: [fn(&mut Models, usize); 6] = [conifer, broadleaf, palm, shrub, rock, grass];

/// Where a vertex goes in the two other shapes of its species. Without a trunk, a crown must stay on the ground.
pub(super) fn other_shapes(species: usize, own: Vec3, is_bark: bool, has_trunk: bool) -> [Vec3; 2] {
    let shaped = |girth: f32, height: f32| (own * if is_bark { 1.0 } else { girth }).with_y(height);
    let lifted = |clear: f32| {
        if is_bark { own.y * (1.0 + clear) } else { own.y + (1.0 - own.y) * clear * f32::from(has_trunk) }
    };
    let rise = own.y;
    match species {
        // A slim fir, and a pine with its crown held high.
        0 => [shaped(0.72, rise * 1.08), shaped(0.8 + 1.1 * rise, lifted(0.38) * 0.9)],
        // A poplar, and a spreading oak.
        1 => [
            shaped(0.78 - 0.4 * rise, if is_bark { rise } else { rise * 1.35 - 0.15 }),
            shaped(0.9 + 0.5 * rise, lifted(0.15) * 0.85),
        ],
        // A leaning coconut palm, and a stout date palm.
        2 => [own + Vec3::X * 0.3 * rise.min(0.82).powi(2), own.with_y(rise - 0.45 * rise.min(0.6))],
        // A low mat, and a vase.
        3 => [shaped(1.0, rise * 0.6), shaped(0.5 + 0.7 * rise, rise * 1.3)],
        // A slab, and a tor.
        4 => [shaped(1.0, rise * 0.5), shaped(0.9 - 0.3 * rise, rise * 1.4)],
        _ => [shaped(0.8, rise * 1.25), shaped(1.0 + 0.3 * rise, rise * 0.65)],
    }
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
