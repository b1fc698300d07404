//! The terrain as a closed solid, with +Z up and +Y north.

use glam::{Vec3, Vec3Swizzles};
use serde_json::json;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::options::ExportOptions;
use crate::saved::SavedExport;
use crate::scene::ExportScene;
use crate::target::{Ground, Sides, Target};
use crate::tin::{HeightLookup, Tin};

pub(super) const TARGET: Target = Target {
    name: "stl",
    title: "STL",
    icon: "Printer",
    about: "The terrain as a watertight solid on a flat base, for a 3D printer.",
    next: "Open the file in your slicer, and scale it there: its units are metres.",
    extensions: &["stl"],
    suffix: "",
    sides: Sides::Mesh,
    plants: None,
    needs_terrain: true,
    takes_tiles_and_maps: false,
    takes_no_instancing: false,
    spacing: None,
    ground: Ground::Bare,
    needs_sampled_material: false,
    material_sides: |_, _| None,
    write: |scene, options, bundle| write(&scene, options, bundle),
    audit,
};

const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;
/// How far the base lies under the lowest ground, as a share of the longer side.
const PLINTH: f32 = 0.02;

fn write(scene: &ExportScene, options: &ExportOptions, bundle: &mut Bundle) -> Result<(), ExportError> {
    let field = &scene.field;
    let tin = Tin::of(&scene.field, options)?;
    let half = field.grid.position(0, 0).abs();
    let floor = field.range().0 - half.max_element() * 2.0 * PLINTH;
    let mut facets =
        Vec::from_iter(tin.triangles.iter().map(|corners| corners.map(|at| tin.positions[at as usize])));
    let is_rim = |from: Vec3, to: Vec3| (from.xz().cmpeq(to.xz()) & from.xz().abs().cmpeq(half)).any();
    let rim =
        facets.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).filter(|&(from, to)| is_rim(from, to));
    for (from, to) in Vec::from_iter(rim) {
        let under_from = from.with_y(floor);
        let under_to = to.with_y(floor);
        facets.extend([
            [to, from, under_from],
            [to, under_from, under_to],
            [under_to, under_from, Vec3::Y * floor],
        ]);
    }

    let mut file = format!("{:80}", "burysu terrain, in metres").into_bytes();
    file.extend((facets.len() as u32).to_le_bytes());
    for [a, b, c] in facets {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        // Subtracting from zero never gives the negative zero that some readers take for another vertex.
        let numbers = [normal, a, b, c].map(|vector| [vector.x + 0.0, 0.0 - vector.z, vector.y + 0.0]);
        file.extend(numbers.as_flattened().iter().flat_map(|number| number.to_le_bytes()).chain([0, 0]));
    }

    let read = corners(&file);
    let is_top = |facet: &[u32; 3]| facet.iter().all(|&at| read[at as usize].y > floor);
    let tops =
        Vec::from_iter((0..read.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).filter(is_top));
    tin.check(field, &HeightLookup::new(&read, &tops, field.grid), bundle);
    check_watertight(&read, bundle);
    bundle.note("base_m", json!(burysu_scene::tidy(floor)));
    bundle.add(&options.name, file);
    Ok(())
}

fn audit(saved: &SavedExport, bundle: &mut Bundle) -> Result<(), ExportError> {
    let read = corners(saved.file_ending(&[".stl"])?.1);
    let floor: f32 = saved.get("base_m")?;
    let tops = read.iter().filter(|corner| corner.y != floor).map(|corner| corner.y.into());
    saved.check_range(tops, saved.get("max_error_m")?, true, bundle)?;
    check_watertight(&read, bundle);
    Ok(())
}

fn check_watertight(corners: &[Vec3], bundle: &mut Bundle) {
    let (open, volume) = (open_edges(corners), volume(corners));
    bundle.check(
        "watertight",
        open == 0 && volume > 0.0,
        format!("{open} open edges; it holds {volume:.4e} m³"),
    );
}

/// Three for each facet, in the scene's axes.
fn corners(file: &[u8]) -> Vec<Vec3> {
    let corner = |bytes: &[u8]| {
        let [x, north, up] = [0, 1, 2].map(|axis| f32::from_le_bytes(bytes.as_chunks().0[axis]));
        Vec3::new(x, up, -north)
    };
    file.get(HEADER_BYTES..)
        .unwrap_or_default()
        .chunks_exact(FACET_BYTES)
        .flat_map(|facet| facet[12..48].chunks(12).map(corner))
        .collect()
}

/// In a closed surface, each edge is walked exactly once in each direction.
fn open_edges(corners: &[Vec3]) -> usize {
    let facets = corners
        .as_chunks::<3>()
        .0
        .iter()
        .map(|facet| facet.map(|corner| corner.to_array().map(f32::to_bits)));
    let mut edges = Vec::from_iter(
        facets
            .flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)])
            .map(|(from, to)| (from.min(to), from.max(to), from < to)),
    );
    edges.sort_unstable();
    let shared = edges.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1));
    shared.filter(|walks| !matches!(walks, [(_, _, false), (_, _, true)])).count()
}

fn volume(corners: &[Vec3]) -> f64 {
    let facets = corners.as_chunks::<3>().0.iter().map(|facet| facet.map(|corner| corner.as_dvec3()));
    facets.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_or_flipped_facet_leaves_open_edges() {
        let [o, x, y, z] = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
        let mut solid = vec![o, y, x, o, x, z, o, z, y, x, y, z];
        assert_eq!((open_edges(&solid), volume(&solid)), (0, 1.0 / 6.0));
        assert_eq!(open_edges(&solid[3..]), 3);
        solid.swap(0, 1);
        assert_eq!(open_edges(&solid), 3);
    }
}
