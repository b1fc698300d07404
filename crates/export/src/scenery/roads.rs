//! Roads as meshes and as centre lines.

use burysu_scene::tidy;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::json;

use super::drape::lift_clear;
use super::water::centimetres;
use crate::look::Road;
use crate::shape::{ExportMesh, MeshObject, Part, Purpose};

/// The file of centre lines in a folder.
pub(crate) const LINES: &str = "roads.json";
/// In metres: the most from one section to the next, and how far the surface stays over the terrain.
const STEP: f32 = 2.0;
const CLEARANCE: f32 = 0.04;
/// Across a section, in halves of the width. The verges lie beyond.
const ACROSS: [f32; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];

/// A road keeps its own level where it can. The terrain's samples are too far apart to hold its cuttings, so it
/// rises over whatever would bury it.
pub(super) fn objects(roads: &[Road], ground: &dyn Fn(Vec2) -> f32) -> Vec<MeshObject> {
    let object = |road: &Road| {
        MeshObject::in_place(&road.name, ExportMesh::of_parts([ribbon(road, ground)]), Purpose::Solid)
    };
    roads.iter().filter(|road| road.line.len() > 1).map(object).collect()
}

fn ribbon(road: &Road, ground: &dyn Fn(Vec2) -> f32) -> Part {
    /// The rise over run of a verge where the road is higher than the ground, and how far it then runs, in metres.
    const BANK: f32 = 0.6;
    const WIDEST_BANK: f32 = 5.0;
    let pieces = road.line.windows(2).flat_map(|ends| {
        let steps = (ends[0].distance(ends[1]) / STEP).ceil();
        (0..steps as u32).map(move |step| ends[0].lerp(ends[1], step as f32 / steps))
    });
    let points = Vec::from_iter(pieces.chain(road.line.last().copied()));
    let size = road.pictures.size;
    let mut part = Part { pictures: road.pictures.of_part(), is_ground: true, ..Part::default() };
    let mut travelled = 0.0;
    for (index, &point) in points.iter().enumerate() {
        let [before, after] =
            [index.saturating_sub(1), (index + 1).min(points.len() - 1)].map(|at| points[at]);
        let right = -(after - before).xz().normalize_or(Vec2::X).perp();
        let aside = |metres: f32| point + (right * metres).extend(0.0).xzy();
        let verge = |side: f32| {
            let drop = (point.y - ground(aside(side * size.x * 0.5).xz())).max(0.0);
            let foot = aside(side * (size.x * 0.5 + (drop / BANK).min(WIDEST_BANK)));
            // It ends just under the ground, unless a river has cut that away.
            foot.with_y((ground(foot.xz()) - CLEARANCE).max(point.y - WIDEST_BANK))
        };
        travelled += point.distance(before);
        let surface = ACROSS.map(|share| share * road.half_width);
        part.positions.extend([verge(-1.0)].into_iter().chain(surface.map(aside)).chain([verge(1.0)]));
        let across = [-0.49 * size.x].into_iter().chain(surface).chain([0.49 * size.x]);
        part.in_picture.extend(across.map(|metres| Vec2::new(metres / size.x + 0.5, travelled / size.y)));
    }
    let columns = ACROSS.len() as u32 + 2;
    part.join_rows(0, columns);
    let is_surface =
        |triangle: &[u32; 3]| triangle.iter().all(|at| (1..columns - 1).contains(&(at % columns)));
    let surface = Vec::from_iter(part.triangles.iter().copied().filter(is_surface));
    lift_clear(&mut part.positions, &surface, ground, CLEARANCE);
    part.smooth();
    part
}

/// In the scene's own axes and metres.
pub(crate) fn lines(roads: &[Road]) -> String {
    let road = |road: &Road| {
        let points = Vec::from_iter(road.line.iter().map(|point: &Vec3| point.to_array().map(centimetres)));
        json!({ "name": road.name, "width": tidy(2.0 * road.half_width), "surface": road.paving.word(), "points": points })
    };
    json!({ "roads": Vec::from_iter(roads.iter().map(road)) }).to_string()
}
