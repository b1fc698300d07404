//! Cuts a closed mesh by a plane, and closes the cut.

use std::collections::{BTreeMap, HashMap, HashSet};

use earcut::Earcut;
use glam::{DVec2, DVec3};

use super::mesh::PrintMesh;

/// The part of `solid` on the side of the plane where `axis` is greater if `side` is 1, or less if it is -1.
pub(super) fn cut(mut solid: PrintMesh, axis: usize, plane: f64, side: f64) -> PrintMesh {
    solid.divide(axis, plane);
    let is_kept = |triangle: &[u32; 3]| {
        let corners @ [a, b, c] = solid.corners(*triangle);
        match corners.iter().map(|corner| corner[axis] - plane).sum::<f64>() {
            // A face in the plane belongs to the solid behind it.
            0.0 => (b - a).cross(c - a)[axis] * side < 0.0,
            beyond => beyond * side > 0.0,
        }
    };
    let mut part = solid.part(solid.triangles.iter().copied().filter(is_kept));
    // As seen from outside the cut, where outlines run anticlockwise and holes clockwise.
    let flat = |position: &DVec3| DVec2::new(position[(axis + 1) % 3] * -side, position[(axis + 2) % 3]);
    let cap = cap(&loops(&part.rim()), &Vec::from_iter(part.positions.iter().map(flat)));
    part.triangles.extend(cap);
    part
}

/// They run against the rim, as the triangles that close it must.
fn loops(rim: &[[u32; 2]]) -> Vec<Vec<u32>> {
    let mut onward = BTreeMap::<u32, Vec<u32>>::new();
    rim.iter().for_each(|&[from, to]| onward.entry(to).or_default().push(from));
    let mut loops = Vec::new();
    for &[_, start] in rim {
        let (mut ring, mut at) = (Vec::new(), start);
        while let Some(next) = onward.get_mut(&at).and_then(Vec::pop) {
            ring.push(std::mem::replace(&mut at, next));
            if at == start {
                break;
            }
        }
        loops.extend((ring.len() > 2).then_some(ring));
    }
    loops
}

fn edges(ring: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    (0..ring.len()).map(|at| [ring[at], ring[(at + 1) % ring.len()]])
}

fn cap(loops: &[Vec<u32>], places: &[DVec2]) -> Vec<[u32; 3]> {
    let sides = |ring| edges(ring).map(|ends| ends.map(|at| places[at as usize]));
    let area = |ring| sides(ring).map(|[from, to]| from.perp_dot(to)).sum::<f64>();
    let encloses = |ring, place: DVec2| {
        let crosses = |[from, to]: &[DVec2; 2]| {
            (from.y > place.y) != (to.y > place.y)
                && ((to - from).perp_dot(place - from) > 0.0) == (to.y > from.y)
        };
        sides(ring).filter(crosses).count() % 2 == 1
    };
    let (mut outlines, holes): (Vec<&[u32]>, Vec<_>) =
        loops.iter().map(Vec::as_slice).partition(|ring| area(ring) > 0.0);
    outlines.sort_by(|one, other| area(one).total_cmp(&area(other)));
    let mut polygons = Vec::from_iter(outlines.into_iter().map(|outline| vec![outline]));
    for hole in holes {
        let smallest = polygons.iter_mut().find(|rings| encloses(rings[0], places[hole[0] as usize]));
        smallest.into_iter().for_each(|rings| rings.push(hole));
    }
    polygons.iter().flat_map(|rings| filled(rings, places)).collect()
}

/// Triangles over an outline and its holes, which use every vertex of them.
fn filled(rings: &[&[u32]], places: &[DVec2]) -> Vec<[u32; 3]> {
    let turn = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(|at| places[at as usize]);
        (b - a).perp_dot(c - a)
    };
    // Vertices along a straight side would give ears with no area.
    let (mut corners, mut starts) = (Vec::new(), Vec::new());
    for ring in rings {
        starts.push(corners.len() as u32);
        let bends = (0..ring.len()).map(|at| [0, 1, 2].map(|step| ring[(at + step) % ring.len()]));
        corners.extend(bends.filter(|&bend| turn(bend).abs() > 1e-9).map(|[_, corner, _]| corner));
    }
    let mut ears = Vec::<u32>::new();
    Earcut::new().earcut(corners.iter().map(|&at| places[at as usize].to_array()), &starts[1..], &mut ears);
    let mut pending =
        Vec::from_iter(ears.as_chunks::<3>().0.iter().map(|ear| ear.map(|at| corners[at as usize])));
    if pending.iter().map(|&ear| turn(ear)).sum::<f64>() < 0.0 {
        pending.iter_mut().for_each(|ear| ear.reverse());
    }

    // Each vertex that was passed over splits the triangle along whose side it lies.
    let next =
        HashMap::<_, _>::from_iter(rings.iter().flat_map(|ring| edges(ring)).map(|[from, to]| (from, to)));
    let mut used = HashSet::<u32>::from_iter(pending.iter().flatten().copied());
    let mut triangles = Vec::new();
    while let Some([a, b, c]) = pending.pop() {
        let passes_over = |&[from, to, _]: &[u32; 3]| {
            let mut onward = std::iter::successors(Some(next[&from]), |at| Some(next[at])).take(next.len());
            !used.contains(&next[&from]) && onward.find(|at| used.contains(at)) == Some(to)
        };
        match [[a, b, c], [b, c, a], [c, a, b]].into_iter().find(passes_over) {
            Some([from, to, apex]) => {
                used.insert(next[&from]);
                pending.extend([[from, next[&from], apex], [next[&from], to, apex]]);
            }
            None => triangles.push([a, b, c]),
        }
    }
    triangles
}
