//! A tree's trunk and branches as triangles.

use glam::{FloatExt, Vec3};

use super::form::Bark;
use super::shade::CrownShade;
use super::skeleton::{Branch, Skeleton};
use crate::mesh::{LEVELS, Part, PlantMesh, PlantVertex};
use crate::tube::{Girth, Node, add_tube, smooth_normals, thinned};

/// The albedo of dead wood, which weathers to grey.
const WEATHERED: Vec3 = Vec3::new(0.15, 0.13, 0.11);
/// A trunk swells by up to this share where its roots leave it, over so many of its radii.
const FLARE: f32 = 1.3;
const FLARE_HEIGHT: f32 = 1.5;

struct Detail {
    /// The thickest are kept.
    branches: usize,
    /// One node in so many is kept.
    stride: usize,
    /// Of the thickest trunk. Thinner wood has fewer.
    sides: f32,
}

const DETAILS: [Detail; LEVELS] = [
    Detail { branches: 800, stride: 1, sides: 22.0 },
    Detail { branches: 90, stride: 2, sides: 8.0 },
    Detail { branches: 7, stride: 6, sides: 5.0 },
    Detail { branches: 1, stride: 40, sides: 3.0 },
    Detail { branches: 0, stride: 40, sides: 3.0 },
];

pub(crate) fn add_wood(
    mesh: &mut PlantMesh,
    skeleton: &Skeleton,
    bark: &Bark,
    shade: &CrownShade,
    level: usize,
) {
    let detail = &DETAILS[level];
    let mut branches = Vec::from_iter(&skeleton.branches);
    let bulk = |branch: &Branch| {
        branch.nodes[0].radius * if branch.is_dead && branch.order == 1 { 1.5 } else { 1.0 }
    };
    branches.sort_by(|one, other| bulk(other).total_cmp(&bulk(one)));
    // A bush keeps no more wood than its few twigs are worth.
    let most = detail.branches.min(1 + (skeleton.twigs.len() >> (2 * level)));
    for branch in branches.into_iter().take(most) {
        let foot = branch.nodes[0];
        let sides = (detail.sides * (foot.radius / 0.3).min(1.0).powf(0.8)).max(3.0) as u32;
        let has_flare = branch.order == 0 && sides > 5;
        let mut nodes = thinned(&branch.nodes, detail.stride);
        if has_flare {
            add_flare_rings(&mut nodes, if level == 0 { &[0.3, 0.7, 1.3, 2.1] } else { &[1.3] });
        }
        if branch.order == 0 {
            // It reaches into the ground, so that no slope shows daylight under it.
            nodes[0].position.y -= foot.radius;
        }
        let first = mesh.vertices.len();
        add_tube(mesh, &nodes, sides, |girth| {
            let light = shade.at(girth.node.position + girth.out * girth.node.radius);
            let like =
                PlantVertex { openness: light.openness, ..bark_at(bark, branch, girth, skeleton.height) };
            girth.vertex(like, if has_flare { swell(girth, foot.radius, level) } else { 1.0 })
        });
        if has_flare {
            smooth_normals(mesh, first);
        }
    }
}

/// Adds nodes so many radii above the first.
fn add_flare_rings(nodes: &mut Vec<Node>, heights: &[f32]) {
    let [foot, next] = [nodes[0], nodes[1]];
    let shares = heights.iter().map(|radii| radii * foot.radius / foot.position.distance(next.position));
    let ring = |share: f32| Node { position: foot.position.lerp(next.position, share), ..foot };
    nodes.splice(1..1, shares.filter(|share| *share < 0.9).map(ring));
}

/// Buttresses over the roots, and lumps that wind slowly up the trunk.
fn swell(girth: &Girth, radius: f32, level: usize) -> f32 {
    let up = girth.node.position.y.max(0.0) / radius;
    // Any number that differs from tree to tree.
    let phase = radius * 977.0;
    let roots = if level == 0 {
        (0.55 + 0.4 * girth.wave(5.0, phase) + 0.2 * girth.wave(3.0, phase * 3.0)).powi(2)
    } else {
        0.5
    };
    let lumps = 0.055 * girth.wave(2.0, phase + up * 0.05)
        + 0.03 * girth.wave(5.0, phase + up * 0.013)
        + 0.045 * girth.wave(1.0, phase + up * 0.21) * girth.wave(0.0, phase + up * 0.13);
    1.0 + FLARE * (0.25 + 0.75 * roots) * (-up / FLARE_HEIGHT).exp() + lumps
}

fn bark_at(bark: &Bark, branch: &Branch, girth: &Girth, height: f32) -> PlantVertex {
    /// In metres. Thinner wood has the branches' colour, and no pattern.
    const THIN: [f32; 2] = [0.012, 0.05];
    let Node { position, radius } = girth.node;
    let trunk =
        bark.foot.lerp(bark.trunk, (position.y / (height * bark.foot_height)).clamp(0.0, 1.0).powi(2));
    let colour = bark.branches.lerp(trunk, f32::inverse_lerp(THIN[0], THIN[1], radius).clamp(0.0, 1.0));
    let part = if branch.nodes[0].radius < THIN[0] * 2.0 { Part::Plain } else { bark.part };
    PlantVertex::coloured(part, if branch.is_dead { colour.lerp(WEATHERED, 0.6) } else { colour })
}
