//! The twig of a species, with every leaf or needle modelled.
//!
//! It is a unit long, runs along +Y from the origin, and has its upper side towards +Z. It stays within the diamond
//! of its card, so that its picture can stand in for it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::form::{Leaf, Twig};
use crate::leaf::add_leaf;
use crate::mesh::{Part, PlantMesh, PlantVertex};
use crate::random::Random;
use crate::tube::{Node, add_tube};

/// The albedo of shoots. `cut_out.wgsl` has the same.
pub(crate) const SHOOT_COLOUR: Vec3 = Vec3::new(0.085, 0.06, 0.042);
/// A card's centre, and half its length.
pub(crate) const CARD_CENTRE: f32 = 0.5;
pub(crate) const CARD_REACH: f32 = 0.6;
/// The main shoot's radius, in metres.
const SHOOT_RADIUS: f32 = 0.0035;

/// Where a point lies in the picture of a card this wide. The picture's corners are the diamond's.
pub(crate) fn in_picture(point: Vec2, width: f32) -> Vec2 {
    let own = Vec2::new(point.x / (width * CARD_REACH), (point.y - CARD_CENTRE) / CARD_REACH);
    Vec2::new(own.y + own.x, own.y - own.x) * 0.5 + 0.5
}

/// 0 at the card's centre, and 1 at its edge.
pub(crate) fn outwardness(point: Vec3, width: f32) -> f32 {
    (in_picture(point.xy(), width) * 2.0 - 1.0).abs().max_element()
}

/// With its leaves, and bare.
pub(crate) fn grow_twig(form: &Twig, seed: u32) -> [PlantMesh; 2] {
    let mut random = Random::new(seed);
    let radius = SHOOT_RADIUS / form.length;
    let mut shoots = vec![shoot(form, &mut random, Vec3::ZERO, Vec3::Y, 1.0, radius)];
    for index in 0..form.shoots {
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        let along = 0.06 + 0.74 * (index as f32 + random.unit()) / form.shoots as f32;
        let branch = side_shoot(form, &mut random, &shoots[0], along, side, 0.7);
        let length = branch[0].position.distance(branch[3].position);
        let count = (length * form.length * form.subshoots + random.unit()) as u32;
        for own in 0..count {
            let side = if own % 2 == 0 { side } else { -side };
            let along = 0.2 + 0.65 * (own as f32 + random.unit()) / count as f32;
            shoots.push(side_shoot(form, &mut random, &branch, along, side, length * 0.5 * (1.2 - along)));
        }
        shoots.push(branch);
    }
    let mut bare = PlantMesh::default();
    for nodes in &shoots {
        add_tube(&mut bare, nodes, 3, |girth| {
            girth.vertex(PlantVertex::coloured(Part::Plain, SHOOT_COLOUR), 1.0)
        });
    }
    let mut leafy = bare.clone();
    shoots.iter().for_each(|nodes| add_leaves(&mut leafy, form, &mut random, nodes));
    [leafy, bare]
}

type Shoot = [Node; 4];

fn point_on(nodes: &Shoot, along: f32) -> (Vec3, Vec3) {
    let node = ((along * 3.0) as usize).min(2);
    let [from, to] = [nodes[node].position, nodes[node + 1].position];
    (from.lerp(to, along * 3.0 - node as f32), (to - from).normalize_or(Vec3::Y))
}

fn side_shoot(form: &Twig, random: &mut Random, parent: &Shoot, along: f32, side: f32, most: f32) -> Shoot {
    let (start, forward) = point_on(parent, along);
    let out = forward.cross(Vec3::Z) * side * random.between(0.7, 1.3);
    let direction = (forward + out + Vec3::Z * random.within(form.depth * 1.3)).normalize();
    shoot(form, random, start, direction, most, parent[0].radius * 0.65)
}

/// It stops where its last leaf would leave the card.
fn shoot(form: &Twig, random: &mut Random, start: Vec3, direction: Vec3, most: f32, radius: f32) -> Shoot {
    let leaf = form.leaf.length / form.length;
    let fits = |length: &f32| outwardness(start + direction * (length + leaf * 0.7), form.width) < 1.0;
    let room = (1..=20).map(|step| most * step as f32 / 20.0).take_while(fits).last().unwrap_or(most * 0.05);
    let length = room * if start == Vec3::ZERO { 1.0 } else { random.between(0.6, 1.0) };
    [0.0, 1.0, 2.0, 3.0].map(|step| {
        let along: f32 = step / 3.0;
        let bend = random.direction() * 0.035 * along.ceil() - Vec3::Z * 0.12 * along * along;
        Node { position: start + (direction * along + bend) * length, radius: radius * (1.0 - 0.6 * along) }
    })
}

fn add_leaves(mesh: &mut PlantMesh, form: &Twig, random: &mut Random, nodes: &Shoot) {
    let Leaf { length, width, spacing, outline, leafy } = form.leaf;
    let shoot_length = nodes[0].position.distance(nodes[3].position) * form.length;
    let count = (shoot_length * leafy / spacing).ceil() as u32;
    for index in 0..count {
        let from_tip = index as f32 * spacing;
        let (foot, forward) = point_on(nodes, 1.0 - from_tip / shoot_length);
        let size = random.between(0.7, 1.15) / form.length;
        if let Some(outline) = outline {
            let side = if index == 0 { 0.0 } else { (index % 2) as f32 * 2.0 - 1.0 };
            let out = forward * 0.7 + forward.cross(Vec3::Z) * side;
            let along = (out + random.direction() * (0.3 + form.depth * 0.6)).normalize();
            let upper = Vec3::Z + random.direction() * (0.35 + form.depth);
            let like = PlantVertex::tinted(Part::Leaf, random.green(0.18));
            if outwardness(foot + along * length * size * 0.9, form.width) < 1.0 {
                add_leaf(
                    mesh,
                    like,
                    foot,
                    along * length * size,
                    upper,
                    outline.map(|share| share * width * size),
                );
            }
        } else {
            let along =
                (forward * 0.75 + random.direction().reject_from_normalized(forward).normalize()).normalize();
            let across = along.cross(Vec3::Z + random.direction()).normalize_or(Vec3::X) * width * size * 0.5;
            // This year's growth is paler.
            let freshness = 0.85 + 0.5 * (1.0 - from_tip / 0.06).max(0.0);
            let like = PlantVertex::tinted(Part::Needle, random.green(0.1) * freshness);
            mesh.facet(like, [foot - across, foot + across, foot + along * length * size]);
        }
    }
}
