//! The flow map: where water gathers, drawn as smooth lines.

use burysu_tasks::parallel;
use glam::Vec2;

use crate::math::{floor, greater, saturate};
use crate::routing::{BandedNetwork, Network, OUTLET, outlets};
use crate::rows::{BAND, each_row};
use crate::segment::distance_to_segment;
use crate::{Grid, Ground, Heightfield, TerrainMaps};

/// Flow under this is left off the map.
const FAINTEST: f32 = 0.42;

/// A short reach of a river.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    ends: [Vec2; 2],
    flow: f32,
}

/// From the share of a square map that drains through a place to [`TerrainMaps::flow`].
fn flow_of(area: f32) -> f32 {
    saturate(1.0 + libm::log2f(area * 4.0) / 24.0)
}

/// The rivers of a network on a grid in unit space.
pub(crate) fn reaches(grid: Grid, network: &Network, area: &[f32]) -> Vec<Reach> {
    let least_area = greater(0.25 * libm::exp2f((FAINTEST - 1.0) * 24.0), 12.0 * grid.cell.element_product());
    let position = |sample: usize| grid.position(sample as u32 % grid.columns, sample as u32 / grid.columns);
    let reach = |(sample, &area): (usize, &f32)| {
        (area > least_area && network.directions[sample] != OUTLET).then(|| {
            let next = network.receiver(sample);
            let [first, second, third] = [sample, next, network.receiver(next)].map(position);
            // Running from middle to middle cuts the grid's corners.
            Reach { ends: [first.midpoint(second), second.midpoint(third)], flow: flow_of(area) }
        })
    };
    let band = BAND * grid.columns as usize;
    let bands = (0..).step_by(band).zip(area.chunks(band));
    parallel::map(bands, |(first, area)| Vec::from_iter((first..).zip(area).filter_map(reach))).concat()
}

/// The rate at which flow falls away from a river's line on a grid in unit space, so that larger rivers are
/// wider.
pub(crate) fn fall(grid: Grid) -> f32 {
    0.16 / greater(grid.cell.max_element(), 1.0 / 1024.0)
}

/// Draws rivers, scaled by `amount`, into the maps of a grid in unit space.
pub(crate) fn draw(reaches: &[Reach], grid: Grid, maps: &mut [u32], amount: f32) {
    let fall = fall(grid);
    // The first and the last sample that a reach may touch.
    let corners = |&Reach { ends: [from, to], flow }: &Reach| {
        let radius = (flow - 0.3) / fall;
        let first = grid.locate(from.min(to) - radius).max(Vec2::splat(-1.0));
        let last = grid.locate(from.max(to) + radius).min(grid.cells());
        [[floor(first.x) + 1, floor(first.y) + 1], [floor(last.x), floor(last.y)]]
    };
    let mut bands = vec![Vec::new(); (grid.rows as usize).div_ceil(BAND)];
    for reach in reaches {
        let [[_, north], [_, south]] = corners(reach);
        let touched = north as usize / BAND..((south + 1).max(0) as usize).div_ceil(BAND);
        touched.for_each(|band| bands[band].push(reach));
    }
    each_row(maps, BAND * grid.columns as usize, |band, maps| {
        let top = (band * BAND) as i32;
        for &reach in &bands[band] {
            let Reach { ends: [from, to], flow } = *reach;
            let [[west, north], [east, south]] = corners(reach);
            for row in north.max(top)..(south + 1).min(top + BAND as i32) {
                for column in west..east + 1 {
                    let away = distance_to_segment(grid.position(column as u32, row as u32), from, to);
                    let mark = &mut maps[(row - top) as usize * grid.columns as usize + column as usize];
                    let level = (saturate(flow - fall * away) * amount * 255.0) as u32;
                    *mark = *mark & !255 | level.max(*mark & 255);
                }
            }
        }
    });
}

/// Water leaves by the border, and crosses hollows. `rain` falls on each sample.
fn routed(land: &Heightfield, rain: f32) -> (BandedNetwork, Vec<f32>) {
    let network = BandedNetwork::flood(land, outlets(land.grid, |_| false));
    let mut water = vec![rain; land.heights.len()];
    network.accumulate(&mut water);
    (network, water)
}

/// The square metres that drain through each sample.
pub fn drained_areas(land: &Heightfield) -> Vec<f32> {
    routed(land, land.grid.cell.element_product()).1
}

/// Land that no drainage has shaped, with the rivers that its slopes would carry. `size` is the map's side.
pub(crate) fn with_own_rivers(land: Heightfield, size: f32) -> Ground {
    let coarse = land.resampled(land.grid.at_most(1025));
    let grid = coarse.grid.scaled(1.0 / size);
    let (network, mut area) = routed(&coarse, grid.cell.element_product());
    // No river shows where it would have to cross a hollow.
    let mut brim = coarse.heights.clone();
    network.climb(&mut brim, |_, below, own| greater(below, own));
    let (low, high) = coarse.range();
    for ((area, brim), height) in area.iter_mut().zip(brim).zip(&coarse.heights) {
        *area *= f32::from(u8::from(brim - height < (high - low) * 0.01));
    }
    let mut maps = vec![TerrainMaps::NONE.pack(); land.heights.len()];
    if high > low {
        draw(&reaches(grid, &network.routes, &area), land.grid.scaled(1.0 / size), &mut maps, 1.0);
    }
    Ground::new(land, maps)
}
