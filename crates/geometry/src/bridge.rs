//! A plain beam bridge: of concrete with parapets for a road, and of timber with rails for a trail.

use burysu_scene::Paving;
use burysu_terrain::Bridge;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{LEVELS, Mesh, Model, Vertex};

const CONCRETE: Vec3 = Vec3::new(0.3, 0.285, 0.25);
const TIMBER: Vec3 = Vec3::new(0.15, 0.105, 0.065);
/// In metres. The deck lies this far over the road that it rests in, so that the two never flicker.
const PROUD: f32 = 0.01;

/// Measured from the first point of its deck. `ground` gives the Y that piers stand at.
pub fn bridge_model(bridge: &Bridge, ground: impl Fn(Vec2) -> f32) -> Model {
    let Bridge { deck, half_width, paving } = bridge;
    let (origin, half, is_timber) = (deck[0], *half_width, *paving == Paving::Trail);
    let frame = |index: usize| {
        let run = deck[(index + 1).min(deck.len() - 1)] - deck[index.saturating_sub(1)];
        (deck[index] - origin + Vec3::Y * PROUD, run.cross(Vec3::Y).normalize_or(Vec3::X))
    };
    let frames = Vec::from_iter((0..deck.len()).map(frame));
    let (body, thickness, post, span) =
        if is_timber { (TIMBER, 0.18, 0.045, 6) } else { (CONCRETE, 0.5, 0.13, 12) };
    let top = match paving {
        Paving::Trail => TIMBER * 1.4,
        Paving::Paved => Vec3::splat(0.085),
        Paving::Turf | Paving::Gravel => Vec3::new(0.22, 0.185, 0.135),
    };
    let mut mesh = Mesh::default();
    beam(&mut mesh, &frames, [-half, half], [-0.05, 0.0], top);
    let edge = half + 2.0 * post;
    beam(&mut mesh, &frames, [-edge, edge], [-thickness, -0.03], body);
    let short = |index: usize, length: f32| {
        let (middle, right) = frames[index];
        [-0.5, 0.5].map(|way| (middle + Vec3::Y.cross(right) * length * way, right))
    };
    for across in [[-edge, -half], [half, edge]] {
        for heights in if is_timber { [[0.45, 0.53], [0.95, 1.03]] } else { [[-0.03, 0.3], [0.8, 0.98]] } {
            beam(&mut mesh, &frames, across, heights, body);
        }
        for index in (0..frames.len()).step_by(2).chain([frames.len() - 1]) {
            beam(
                &mut mesh,
                &short(index, 2.0 * post),
                [across[0] - 0.01, across[1] + 0.01],
                [-0.1, 1.06],
                body * 0.9,
            );
        }
    }
    // An abutment at either end, and piers between.
    let bays = (frames.len() / span).max(1);
    for index in (0..=bays)
        .map(|bay| (bay * (frames.len() - 1) / bays).clamp(1.min(frames.len() - 2), frames.len() - 2))
    {
        let beside = [-edge, edge].map(|aside| ground(deck[index].xz() + frames[index].1.xz() * aside));
        let foot = beside[0].min(beside[1]).min(deck[index].y - thickness) - deck[index].y - 1.0;
        beam(&mut mesh, &short(index, 6.0 * post), [-half, half], [foot, -0.1], body * 0.8);
    }
    Model::new([(); LEVELS].map(|()| mesh.clone()), Vec::new())
}

/// A closed bar along frames, each a point and the way to its right, between these bounds across and up.
fn beam(mesh: &mut Mesh, frames: &[(Vec3, Vec3)], across: [f32; 2], heights: [f32; 2], albedo: Vec3) {
    const ROUND: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 1), (1, 0)];
    let corner = |(middle, right): (Vec3, Vec3), corner: usize| {
        let (side, level) = ROUND[corner % 4];
        middle + right * across[side] + Vec3::Y * heights[level]
    };
    let mut face = |corners: [Vec3; 4]| {
        let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(Vec3::Y);
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend(corners.map(|own| Vertex::new(own, normal, albedo)));
        mesh.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    };
    for ends in frames.windows(2) {
        for side in 0..4 {
            face([
                corner(ends[0], side),
                corner(ends[0], side + 1),
                corner(ends[1], side + 1),
                corner(ends[1], side),
            ]);
        }
    }
    face([3, 2, 1, 0].map(|own| corner(frames[0], own)));
    face([0, 1, 2, 3].map(|own| corner(frames[frames.len() - 1], own)));
}
