//! What lies under trees: logs, stumps, litter and moss. Lengths are in metres.

use glam::{Vec3, vec3};

use crate::blade::{Arc, add_blade};
use crate::leaf::add_leaf;
use crate::mesh::{LEVELS, Part, PlantMesh, PlantVertex};
use crate::random::{Random, outward};
use crate::tube::{Node, add_tube, smooth_normals, thinned};

const ROTTING: Vec3 = vec3(0.11, 0.08, 0.055);
const HEARTWOOD: Vec3 = vec3(0.24, 0.15, 0.08);
const STICK: Vec3 = vec3(0.12, 0.095, 0.07);
/// Fallen leaves fade from the first to the second.
const FALLEN_LEAF: [Vec3; 2] = [vec3(0.27, 0.175, 0.085), vec3(0.075, 0.052, 0.032)];
const SIDES: [u32; LEVELS] = [20, 10, 6, 4, 3];
/// Of a patch of litter or moss.
const RADIUS: f32 = 0.4;

/// A fallen trunk this thick, along X, with the stubs of its boughs.
pub(crate) fn grow_log(thickness: f32, seed: u32, level: usize) -> PlantMesh {
    const JOINTS: u32 = 16;
    let mut random = Random::new(seed);
    let mut mesh = PlantMesh::default();
    let length = thickness * random.between(9.0, 16.0);
    let arc = Arc {
        foot: vec3(-length * 0.5, thickness * 0.3, 0.0),
        aim: Vec3::X * length,
        bend: Vec3::Z * random.within(0.08) * length,
    };
    let node = |joint: u32| {
        let along = joint as f32 / JOINTS as f32;
        Node { position: arc.at(along), radius: thickness * 0.5 * (1.0 - 0.35 * along) }
    };
    let mut nodes = thinned(&Vec::from_iter((0..=JOINTS).map(node)), 1 << level);
    // Both ends are hollow.
    nodes.insert(0, Node { position: arc.at(-0.001), radius: 0.0 });
    nodes.push(Node { position: arc.at(0.98), radius: 0.0 });
    let mut rough = Random::new(!seed);
    add_tube(&mut mesh, &nodes, SIDES[level], |girth| {
        let is_end = girth.node.radius == 0.0;
        let like = PlantVertex::coloured(Part::DeadWood, if is_end { HEARTWOOD } else { ROTTING });
        let mut vertex = girth.vertex(like, 1.0 + rough.within(0.07));
        vertex.position.x += rough.within(thickness * 0.25);
        PlantVertex { openness: 0.65 + 0.35 * girth.out.y, ..vertex }
    });
    for _ in 0..[12, 8, 3, 0, 0][level] {
        let foot = arc.at(random.between(0.25, 0.95));
        let out = (random.direction().with_x(0.4) + Vec3::Y * 0.4).normalize()
            * thickness
            * random.between(0.8, 3.2);
        add_stick(&mut mesh, &mut random, foot, out, thickness * 0.06, if level == 0 { 5 } else { 3 });
    }
    mesh
}

/// What is left of a trunk that snapped at this height.
pub(crate) fn grow_stump(height: f32, seed: u32, level: usize) -> PlantMesh {
    const RADIUS: f32 = 0.24;
    let mut random = Random::new(seed);
    let mut mesh = PlantMesh::default();
    let phase = random.unit();
    let rings: &[f32] = [&[-0.3, 0.05, 0.2, 0.45, 0.8][..], &[-0.3, 0.2, 0.8], &[-0.3, 0.8]][level.min(2)];
    let mut nodes =
        Vec::from_iter(rings.iter().map(|up| Node { position: Vec3::Y * up * height, radius: RADIUS }));
    nodes.push(Node { position: Vec3::Y * height * 0.62, radius: 0.0 });
    add_tube(&mut mesh, &nodes, SIDES[level] + (LEVELS - 1 - level) as u32, |girth| {
        let up = girth.node.position.y.max(0.0);
        let is_top = up > height * 0.6;
        let colour = if girth.node.radius == 0.0 { HEARTWOOD } else { ROTTING };
        let roots = (0.6 + 0.4 * girth.wave(5.0, phase)) * (-up / 0.2).exp();
        let mut vertex = girth.vertex(PlantVertex::coloured(Part::DeadWood, colour), 1.0 + roots);
        let splinters = 0.12 * girth.wave(1.0, phase) + random.within(0.12);
        vertex.position.y += if is_top { splinters * height } else { 0.0 };
        vertex
    });
    smooth_normals(&mut mesh, 0);
    mesh
}

fn add_stick(mesh: &mut PlantMesh, random: &mut Random, foot: Vec3, reach: Vec3, radius: f32, sides: u32) {
    let like = PlantVertex::coloured(Part::Plain, STICK * random.between(0.5, 1.5));
    let nodes = [0.0, 0.35, 0.7, 1.0].map(|along| Node {
        position: foot + reach * along + random.in_disc(reach.length() * 0.09 * along.ceil()),
        radius: radius * (1.0 - 0.4 * along),
    });
    add_tube(mesh, &nodes, sides, |girth| girth.vertex(like, 1.0));
}

/// A patch of sticks, with so many fallen leaves or else cones.
pub(crate) fn grow_litter(leaves: u32, seed: u32, level: usize) -> PlantMesh {
    let mut random = Random::new(seed);
    let mut mesh = PlantMesh::default();
    for index in 0..[9, 5, 3, 2, 1][level] {
        let length = 0.9 / (1.0 + index as f32 * 0.4);
        let reach = (outward(random.unit()) + Vec3::Y * random.between(0.0, 0.12)) * length;
        let foot = random.in_disc(RADIUS) - reach.with_y(0.0) * 0.5;
        add_stick(
            &mut mesh,
            &mut random,
            foot,
            reach,
            0.002 + length * 0.007,
            if level == 0 { 4 } else { 3 },
        );
    }
    if leaves == 0 && level < 2 {
        for _ in 0..seed % 3 {
            let foot = random.in_disc(RADIUS) + Vec3::Y * 0.01;
            let along = outward(random.unit()) * 0.028;
            let node = |(step, radius): (u32, f32)| Node { position: foot + along * step as f32, radius };
            let nodes = Vec::from_iter((0..).zip([0.004, 0.017, 0.018, 0.012, 0.0]).map(node));
            let like = PlantVertex::coloured(Part::ScalyBark, HEARTWOOD * 0.6);
            add_tube(&mut mesh, &nodes, 6, |girth| girth.vertex(like, 1.0));
        }
    }
    let mut random = Random::new(!seed);
    for _ in 0..leaves >> (level * 3).div_ceil(2) {
        let like =
            PlantVertex::coloured(Part::Leaf, FALLEN_LEAF[0].lerp(FALLEN_LEAF[1], random.unit().sqrt()));
        let length = random.between(0.05, 0.09) * (1.0 + 0.35 * level as f32);
        let along = (outward(random.unit()) + Vec3::Y * random.within(0.3)) * length;
        let foot = random.in_disc(RADIUS) + Vec3::Y * random.between(0.0, 0.03);
        let upper = Vec3::Y + random.direction() * 0.6;
        if level == 0 {
            add_leaf(&mut mesh, like, foot, along, upper, [0.5, 0.62, 0.45].map(|share| share * length));
        } else {
            let across = along.cross(upper) * 0.33;
            mesh.facet(like, [foot, foot + along * 0.5 + across, foot + along, foot + along * 0.5 - across]);
        }
    }
    mesh
}

/// Cushions of moss, with wood sorrel this tall among them.
pub(crate) fn grow_moss(height: f32, seed: u32, level: usize) -> PlantMesh {
    const SHOOTS: [u32; LEVELS] = [900, 260, 70, 18, 5];
    let mut random = Random::new(seed);
    let mut mesh = PlantMesh::default();
    let cushions =
        [(); 7].map(|()| (random.in_disc(RADIUS * 0.8), random.between(0.08, 0.2), random.green(0.22)));
    let size = (SHOOTS[0] as f32 / SHOOTS[level] as f32).powf(0.42);
    for index in 0..SHOOTS[level] {
        let (middle, radius, colour) = cushions[index as usize % cushions.len()];
        let offset = random.in_disc(1.0);
        let foot =
            middle + offset * radius + Vec3::Y * (radius * 0.25 * (1.0 - offset.length_squared()) - 0.012);
        let aim = (Vec3::Y * 0.8 + offset * 0.6 + random.in_disc(0.9)) * 0.026 * size.powf(0.7);
        let like = PlantVertex::tinted(Part::Needle, colour * random.green(0.2) * vec3(1.15, 1.0, 0.6));
        let half = aim.cross(Vec3::Y).normalize_or(Vec3::X) * 0.0055 * size.powf(1.3);
        add_blade(&mut mesh, like, &Arc { foot, aim, bend: Vec3::ZERO }, half, 1, 0.04);
    }
    let mut random = Random::new(!seed);
    for _ in 0..(36 * (seed % 3)) >> (2 * level) {
        let top = random.in_disc(RADIUS) + Vec3::Y * height * random.between(0.5, 1.0);
        let like = PlantVertex::tinted(Part::Leaf, random.green(0.15) * vec3(1.1, 1.35, 1.1));
        let turn = random.unit();
        let radius = random.between(0.014, 0.024) * size;
        for leaflet in [0.0, 0.333, 0.667] {
            let corner =
                |aside: f32, out: f32| top + (outward(turn + leaflet + aside) - Vec3::Y * 0.2) * radius * out;
            mesh.facet(like, [top, corner(-0.13, 0.85), corner(0.0, 1.0), corner(0.13, 0.85)]);
        }
    }
    mesh
}
