//! The objects that can be printed, each as a closed shell that reaches into the land. Slicers join such shells.

use std::collections::HashSet;

use glam::{DVec2, DVec3, I64Vec3, Vec3Swizzles, Vec4};

use super::cap::cut;
use super::layout::Layout;
use super::mesh::{PrintMesh, micrometres};
use super::surface::Surface;
use crate::picture::srgb;
use crate::shape::{MeshObject, Purpose, Support};

/// In millimetres: two lines of a 0.4 mm nozzle.
const THINNEST: f64 = 0.8;
/// In millimetres. Objects are lowered by this, so that one that only touches the ground is held by it.
const EMBEDDED: f64 = 0.3;

const TOO_SMALL: &str = "under 0.8 mm thick at this scale";
const OPEN: &str = "not a closed mesh";
const OUTSIDE: &str = "beyond the land";
const BURIED: &str = "under the ground or the water";
const FLOATING: &str = "in the air";
const UNCUT: &str = "not closed once it is cut at an edge";

/// An object or a boolean group.
pub(super) struct Shell {
    pub name: String,
    /// Its piece of each tile, which may be empty, or why it is left out.
    pub pieces: Result<Vec<PrintMesh>, &'static str>,
}

pub(super) fn shells(objects: &[MeshObject], surface: &Surface, layout: Layout) -> Vec<Shell> {
    let mut groups: Vec<Vec<&MeshObject>> = Vec::new();
    for object in objects.iter().filter(|own| matches!(own.purpose, Purpose::Solid | Purpose::Scenery)) {
        let is_grouped = matches!(object.support, Support::Group(_));
        match groups.iter_mut().find(|group| is_grouped && group[0].support == object.support) {
            Some(group) => group.push(object),
            None => groups.push(vec![object]),
        }
    }
    let mut shells = Vec::new();
    let (mut bearers, mut loose) = (Vec::new(), Vec::new());
    for (number, group) in groups.iter().enumerate() {
        let pieces = solid_of(group, surface, layout).and_then(|solid| {
            let [least, most] = clearances(&solid, surface, layout).ok_or(OUTSIDE)?;
            if most <= 0.0 {
                return Err(BURIED);
            }
            let pieces = pieces_of(&solid, layout, surface.size.base_mm * 0.5)?;
            if least < 0.0 { &mut bearers } else { &mut loose }.push((number, solid.bounds()));
            Ok(pieces)
        });
        shells.push(Shell { name: group[0].name.clone(), pieces });
    }
    // What stands on another object is found by their boxes.
    while let Some((_, [low, high])) = bearers.pop() {
        let touches = |(_, own): &mut (usize, [DVec3; 2])| {
            own[0].cmple(high + 0.05).all() && own[1].cmpge(low - 0.05).all()
        };
        bearers.extend(loose.extract_if(.., touches));
    }
    loose.into_iter().for_each(|(number, _)| shells[number].pieces = Err(FLOATING));
    shells
}

/// On the print, and stretched upward as the land is, so that what met in the scene still meets.
fn solid_of(group: &[&MeshObject], surface: &Surface, layout: Layout) -> Result<PrintMesh, &'static str> {
    let mut mesh = PrintMesh::default();
    for object in group {
        let world_from_local = object.place.world_from_local().as_daffine3();
        for part in object.shape.0.iter() {
            let first = mesh.positions.len() as u32;
            for (at, position) in part.positions.iter().enumerate() {
                let world = world_from_local.transform_point3(position.as_dvec3());
                let height = world.y * surface.mm_per_y + surface.zero - EMBEDDED;
                let pictured = part.pictures.colour.as_ref().zip(part.in_picture.get(at));
                let colour = part.material.colour
                    * part.colours.get(at).unwrap_or(&Vec4::ONE)
                    * pictured.map_or(Vec4::ONE, |(picture, &place)| picture.colour_at(place));
                let [red, green, blue, _] = srgb(colour.truncate(), 255);
                mesh.push(layout.place(world.xz()).extend(height), [red, green, blue]);
            }
            mesh.triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|at| at + first)));
        }
    }
    let [low, high] = mesh.bounds();
    if (high - low).max_element() < THINNEST {
        return Err(TOO_SMALL);
    }
    // Meshes have two vertices wherever a normal or a picture breaks.
    let mut solid = mesh.welded(1);
    if !solid.is_closed() {
        return Err(OPEN);
    }
    let volume = solid.volume();
    if volume < 0.0 {
        solid.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    }
    // Six times the volume over the area is a cube's side and a ball's diameter.
    let area = |&triangle| {
        let [a, b, c] = solid.corners(triangle);
        (b - a).cross(c - a).length() * 0.5
    };
    let thickness = 6.0 * volume.abs() / solid.triangles.iter().map(area).sum::<f64>();
    if thickness >= THINNEST && (high - low).min_element() >= THINNEST { Ok(solid) } else { Err(TOO_SMALL) }
}

/// The least and the greatest height of its skin over the surface. `None` if none of it is over the print.
fn clearances(solid: &PrintMesh, surface: &Surface, layout: Layout) -> Option<[f64; 2]> {
    // A wide face may rest on a summit while its corners are all in the air.
    let points = solid.triangles.iter().flat_map(|&triangle| {
        let [a, b, c] = solid.corners(triangle);
        let steps = (a.distance(b).max(a.distance(c)) / EMBEDDED).ceil().clamp(1.0, 200.0);
        let shares = (0..=steps as u32).flat_map(move |u| (0..=steps as u32 - u).map(move |v| (u, v)));
        shares.map(move |(u, v)| a + ((b - a) * f64::from(u) + (c - a) * f64::from(v)) / steps)
    });
    let over =
        points.filter(|point| point.xy().cmpge(DVec2::ZERO).all() && point.xy().cmple(layout.size).all());
    let heights = over.map(|point| [point.z - surface.height(point.xy()); 2]);
    heights.reduce(|[least, most], [height, _]| [least.min(height), most.max(height)])
}

/// Nothing of them is under `floor`.
fn pieces_of(solid: &PrintMesh, layout: Layout, floor: f64) -> Result<Vec<PrintMesh>, &'static str> {
    let [low, high] = solid.bounds();
    let piece = |[first, last]: [DVec2; 2]| {
        if low.xy().cmpge(last).any() || high.xy().cmple(first).any() {
            return Ok(PrintMesh::default());
        }
        let planes =
            [(2, floor, 1.0), (0, first.x, 1.0), (0, last.x, -1.0), (1, first.y, 1.0), (1, last.y, -1.0)];
        let crossed = planes.into_iter().filter(|&(axis, plane, _)| low[axis] < plane && plane < high[axis]);
        let piece = crossed.fold(solid.clone(), |piece, (axis, plane, side)| cut(piece, axis, plane, side));
        Some(piece.welded(0)).filter(PrintMesh::is_closed).ok_or(UNCUT)
    };
    layout.each_tile().map(|tile| piece(layout.corners(tile))).collect()
}

/// Adds pieces to a tile. An STL has no vertices but their places, so shells that shared an edge would read as one
/// that is not manifold. A piece therefore rises a micrometre at a time until it shares none.
pub(super) fn add_pieces<'a>(tile: &mut PrintMesh, pieces: impl Iterator<Item = &'a PrintMesh>) {
    let places = |mesh: &PrintMesh| Vec::from_iter(mesh.positions.iter().copied().map(micrometres));
    let mut taken: Option<HashSet<I64Vec3>> = None;
    for mut piece in pieces.filter(|piece| !piece.triangles.is_empty()).cloned() {
        let taken = taken.get_or_insert_with(|| HashSet::from_iter(places(tile)));
        while places(&piece).iter().any(|place| taken.contains(place)) {
            piece.shift(DVec3::Z * 0.001);
        }
        taken.extend(places(&piece));
        tile.append(&piece);
    }
}
