//! What must hold of a print's files as they are read back.

use std::collections::BTreeSet;

use burysu_terrain::Heightfield;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::mesh::{micrometres, open_edges, volume};
use crate::bundle::Bundle;
use crate::heights::greatest_error;
use crate::tin::HeightLookup;

/// In millimetres: twice what a vertex is rounded by.
const ROUNDING: f64 = 0.002;

/// A triangle as a file holds it.
pub(crate) type Facet = [Vec3; 3];

/// One file, in the manifest.
#[derive(Serialize, Deserialize)]
pub(super) struct TileEntry {
    pub file: String,
    /// Counted from 1, from the north and from the west.
    pub row: u32,
    pub column: u32,
    /// Of its south-west corner on the whole print. In its file that is the origin.
    pub origin_mm: [f64; 2],
    pub size_mm: [f64; 3],
    /// They come first, and the objects' follow.
    pub land_triangles: usize,
}

pub(super) struct ReadTile {
    pub entry: TileEntry,
    pub facets: Vec<Facet>,
}

impl ReadTile {
    /// The land, without its sides and its underside.
    fn top(&self) -> impl Iterator<Item = &Facet> {
        let land = self.facets.iter().take(self.entry.land_triangles);
        land.filter(|facet| facet.iter().all(|corner| corner.z > 0.0))
    }

    /// The vertices of the top where `axis` is `at`, by their other two coordinates.
    fn profile(&self, axis: usize, at: f64) -> BTreeSet<[i64; 2]> {
        let at = micrometres(DVec3::splat(at)).x;
        let corners = self.top().flatten().map(|corner| micrometres(corner.as_dvec3()));
        corners.filter(|corner| corner[axis] == at).map(|corner| [corner[1 - axis], corner.z]).collect()
    }
}

/// The open edges of facets whose corners are joined by their places, and what they enclose.
pub(crate) fn open_edges_and_volume(facets: &[Facet]) -> (usize, f64) {
    let bits = facets.iter().map(|facet| facet.map(|corner| corner.to_array().map(f32::to_bits)));
    (open_edges(bits), volume(facets.iter().map(|facet| facet.map(|corner| corner.as_dvec3()))))
}

/// All that needs no scene.
pub(super) fn check_files(tiles: &[ReadTile], bed: Option<[f64; 2]>, bundle: &mut Bundle) {
    let solids = Vec::from_iter(tiles.iter().map(|tile| open_edges_and_volume(&tile.facets)));
    let (open, held) = solids.iter().fold((0, 0.0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
    let is_solid = open == 0 && solids.iter().all(|&(_, volume)| volume > 0.0);
    bundle.check("watertight", is_solid, format!("{open} open edges; it holds {:.1} cm³", held / 1000.0));
    check_sizes(tiles, bed, bundle);
    if tiles.len() > 1 {
        check_seams(tiles, bundle);
    }
}

fn check_sizes(tiles: &[ReadTile], bed: Option<[f64; 2]>, bundle: &mut Bundle) {
    let is_right = |tile: &&ReadTile| {
        let corners = tile.facets.iter().flatten().map(|corner| corner.as_dvec3());
        let (low, high) =
            corners.fold((DVec3::MAX, DVec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let fits = |bed: DVec2| high.xy().cmple(bed + ROUNDING).all();
        low == DVec3::ZERO
            && high.abs_diff_eq(tile.entry.size_mm.into(), ROUNDING)
            && bed
                .is_none_or(|[width, depth]| fits(DVec2::new(width, depth)) || fits(DVec2::new(depth, width)))
    };
    let right = tiles.iter().filter(is_right).count();
    let fit = if bed.is_some() { ", and fit the bed" } else { "" };
    let found = format!("{right} of {} solids have the size that the manifest gives{fit}", tiles.len());
    bundle.check("size", right == tiles.len(), found);
}

fn check_seams(tiles: &[ReadTile], bundle: &mut Bundle) {
    let (mut seams, mut uneven) = (0, 0);
    for tile in tiles {
        let TileEntry { row, column, size_mm, .. } = tile.entry;
        for (axis, next) in [(0, (row, column.wrapping_add(1))), (1, (row.wrapping_sub(1), column))] {
            let Some(next) = tiles.iter().find(|other| (other.entry.row, other.entry.column) == next) else {
                continue;
            };
            let own = tile.profile(axis, size_mm[axis]);
            seams += 1;
            uneven += usize::from(own.is_empty() || own != next.profile(axis, 0.0));
        }
    }
    let found = format!("{} of {seams} pairs of tiles have the same edge where they meet", seams - uneven);
    bundle.check("seams", uneven == 0, found);
}

/// Compares the tiles with every sample of the surface that they were made from.
pub(super) fn check_heights(tiles: &[ReadTile], surface: &Heightfield, max_error: f64, bundle: &mut Bundle) {
    let grid = surface.grid;
    let half = grid.extent() * 0.5;
    let in_field = |tile: &ReadTile, corner: Vec3| {
        let place = corner.xy() + DVec2::from(tile.entry.origin_mm).as_vec2() - half;
        Vec3::new(place.x, corner.z, -place.y)
    };
    let corners =
        tiles.iter().flat_map(|tile| tile.top().flatten().map(move |&corner| in_field(tile, corner)));
    let corners = Vec::from_iter(corners);
    let triangles = Vec::from_iter((0..corners.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]));
    let read = HeightLookup::new(&corners, &triangles, grid);
    let samples = (0..grid.samples()).map(|sample| read.height(grid.position_of(sample).as_dvec2()));
    let error = greatest_error(&surface.heights, samples);
    // Rounding and cutting also shift vertices sideways, which counts for more the steeper the ground is.
    let rise = |apart: usize| {
        let pairs = surface.heights.chunks(if apart == 1 { grid.columns as usize } else { usize::MAX });
        let pairs = pairs.flat_map(|run| run.iter().zip(&run[apart..]));
        pairs.map(|(one, other)| (one - other).abs()).fold(0.0, f32::max)
    };
    let steepest = rise(1) / grid.cell.x + rise(grid.columns as usize) / grid.cell.y;
    let allowed = max_error + ROUNDING * (1.0 + 2.0 * f64::from(steepest));
    let found = format!("at most {error:.3} mm from the surface, of {allowed:.3} mm allowed");
    bundle.check("heights", error <= allowed, found);
}
