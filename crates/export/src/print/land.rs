//! The land of each tile as a closed solid.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::layout::Layout;
use super::mesh::PrintMesh;
use super::options::PrintError;
use super::surface::Surface;
use crate::error::ExportError;
use crate::tin::Tin;

const MOST_TRIANGLES: usize = 4_000_000;
/// Colours belong to vertices, so a coloured print has no edge longer than so many millimetres, or than this share of
/// its longer side.
const COLOUR_STEP: f64 = 0.6;
const COLOUR_SHARE: f64 = 1.0 / 400.0;
const SIDE_COLOUR: [u8; 3] = [0xd8, 0xd2, 0xc4];

/// In the layout's order. They are cut from one mesh, so neighbours have the same vertices where they meet.
pub(super) fn tiles(
    surface: &Surface,
    layout: Layout,
    max_error: f64,
    is_coloured: bool,
) -> Result<Vec<PrintMesh>, ExportError> {
    let mut top = top(surface, max_error)?;
    if is_coloured {
        top.refine(COLOUR_STEP.max(layout.size.max_element() * COLOUR_SHARE));
    }
    for axis in [0, 1] {
        layout.cuts(axis).for_each(|cut| top.divide(axis, cut));
    }
    top.colours = top.positions.iter().map(|position| surface.colour(position.xy())).collect();
    let mut shares = vec![Vec::new(); layout.tile_count()];
    for &triangle in &top.triangles {
        let middle = top.corners(triangle).iter().sum::<DVec3>() / 3.0;
        shares[layout.tile_at(middle.xy())].push(triangle);
    }
    Ok(shares.into_iter().map(|triangles| closed(top.part(triangles))).collect())
}

fn top(surface: &Surface, max_error: f64) -> Result<PrintMesh, ExportError> {
    let tin = match Tin::within(&surface.field, max_error, MOST_TRIANGLES) {
        Err(ExportError::TooManyTriangles { .. }) => {
            Err(PrintError::TooManyTriangles { max_error_m: max_error / surface.mm_per_y }.into())
        }
        other => other,
    }?;
    let positions = tin.positions.iter().map(|own| surface.sample_place(own.xz()).extend(own.y.into()));
    let colours = vec![SIDE_COLOUR; tin.positions.len()];
    Ok(PrintMesh { positions: positions.collect(), colours, triangles: tin.triangles })
}

/// With upright sides and a flat underside.
fn closed(mut solid: PrintMesh) -> PrintMesh {
    let [low, high] = solid.bounds();
    let on_bed = |solid: &mut PrintMesh, place: DVec2| solid.push(place.extend(0.0), SIDE_COLOUR);
    let middle = on_bed(&mut solid, low.midpoint(high).xy());
    for [from, to] in solid.rim() {
        let places = [from, to].map(|at| solid.positions[at as usize].xy());
        let [under_from, under_to] = places.map(|place| on_bed(&mut solid, place));
        solid.triangles.extend([
            [to, from, under_from],
            [to, under_from, under_to],
            [under_to, under_from, middle],
        ]);
    }
    solid.welded(0)
}
