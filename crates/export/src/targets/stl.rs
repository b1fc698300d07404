//! A print in millimetres, or else the bare terrain as a closed solid in metres. +Z is up and +Y north.

use burysu_scene::quoted;
use glam::{Vec3, Vec3Swizzles};
use serde_json::json;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::options::ExportOptions;
use crate::print::checks::{Facet, open_edges_and_volume};
use crate::print::write::{self as print, PrintFormat};
use crate::saved::SavedExport;
use crate::scene::ExportScene;
use crate::target::{GroundDetail, Prints, Sides, Target};
use crate::tin::{HeightLookup, Tin};

pub(super) const TARGET: Target = Target {
    name: "stl",
    title: "STL",
    icon: "Printer",
    about: "A watertight solid on a flat base, for a 3D printer. Given a width, it has the water, the tracks and the objects too.",
    next: "Open the print in your slicer. If you gave it a size it is in millimetres; otherwise it is in metres, and you \
           scale it there.",
    extensions: &["stl"],
    suffix: "",
    sides: Sides::Mesh,
    plants: None,
    needs_terrain: true,
    takes_maps: false,
    tiling: None,
    takes_no_instancing: false,
    prints: Prints::OnRequest,
    spacing: None,
    ground: GroundDetail::Bare,
    needs_sampled_material: false,
    material_sides: |_, _| None,
    write: |scene, options, bundle| match options.print.is_given() {
        true => print::write(scene, options, &FORMAT, bundle),
        false => write(&scene, options, bundle),
    },
    audit: |saved, bundle| match saved.manifest.get(print::KEY) {
        Some(_) => print::audit(saved, &FORMAT, bundle),
        None => audit(saved, bundle),
    },
};

const FORMAT: PrintFormat = PrintFormat {
    is_coloured: false,
    encode: |solid| {
        let facets = solid.triangles.iter().map(|&triangle| solid.corners(triangle).map(|own| own.as_vec3()));
        encode("burysu print, in millimetres", facets)
    },
    decode: |file| Ok(decode(file)),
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

    // Subtracting from zero never gives the negative zero that some readers take for another vertex.
    let z_up = |corner: Vec3| Vec3::new(corner.x + 0.0, 0.0 - corner.z, corner.y + 0.0);
    let file = encode("burysu terrain, in metres", facets.into_iter().map(|facet| facet.map(z_up)));

    let read = corners(&file);
    let is_top = |facet: &[u32; 3]| facet.iter().all(|&at| read[at as usize].y > floor);
    let tops =
        Vec::from_iter((0..read.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).filter(is_top));
    tin.check(field, &HeightLookup::new(&read, &tops, field.grid), bundle);
    check_watertight(&read, bundle);
    bundle.note("base_m", json!(burysu_scene::tidy(floor)));
    bundle.manifest.warnings.extend(left_out_warning(scene));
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
    let (open, volume) = open_edges_and_volume(corners.as_chunks().0);
    bundle.check(
        "watertight",
        open == 0 && volume > 0.0,
        format!("{open} open edges; it holds {volume:.4e} m³"),
    );
}

/// What the bare land lacks of the scene.
fn left_out_warning(scene: &ExportScene) -> Option<String> {
    let has_water = scene.sea.is_some_and(|level| level > scene.field.range().0) || !scene.waters.is_empty();
    let mut names = Vec::from_iter(has_water.then(|| "the water".to_owned()));
    names.extend(scene.tracks.iter().map(|track| quoted(&track.name)).chain(scene.left_out.iter().cloned()));
    (!names.is_empty()).then(|| {
        format!(
            "this is the bare land in metres, without {}; give a width in millimetres for a print with water, \
             tracks and objects",
            print::listed(&names)
        )
    })
}

fn encode(title: &str, facets: impl ExactSizeIterator<Item = Facet>) -> Vec<u8> {
    let mut file = format!("{title:80}").into_bytes();
    file.extend((facets.len() as u32).to_le_bytes());
    for [a, b, c] in facets {
        // Normalised with the scene's order of axes, which decides the last bit.
        let normal = (b - a).cross(c - a).xzy().normalize_or_zero().xzy() + 0.0;
        let numbers = [normal, a, b, c].map(|vector| vector.to_array());
        file.extend(numbers.as_flattened().iter().flat_map(|number| number.to_le_bytes()).chain([0, 0]));
    }
    file
}

fn decode(file: &[u8]) -> Vec<Facet> {
    let facet = |bytes: &[u8]| {
        let number = |at: usize| f32::from_le_bytes(bytes.as_chunks().0[at]);
        [3, 6, 9].map(|first| Vec3::new(number(first), number(first + 1), number(first + 2)))
    };
    file.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(FACET_BYTES).map(facet).collect()
}

/// Three for each facet, in the scene's axes.
fn corners(file: &[u8]) -> Vec<Vec3> {
    decode(file).iter().flatten().map(|corner| Vec3::new(corner.x, corner.z, -corner.y)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_or_flipped_facet_leaves_open_edges() {
        let [o, x, y, z] = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
        let mut solid = vec![o, y, x, o, x, z, o, z, y, x, y, z];
        let measured = |corners: &[Vec3]| open_edges_and_volume(corners.as_chunks().0);
        assert_eq!(measured(&solid), (0, 1.0 / 6.0));
        assert_eq!(measured(&solid[3..]).0, 3);
        solid.swap(0, 1);
        assert_eq!(measured(&solid).0, 3);
    }
}
