//! Land on a grid that fits in no memory, a window at a time.
//!
//! A window's heights are the true ground of some coarser land, with gullies that are cut level by level, each with
//! half the cell of the last. Every step reads only samples within a known reach, in the same order wherever the
//! window lies, and every random number belongs to a place. So a level needs only a margin of its parent:
//!
//! ```text
//! coarser level   [ margin [        what the finer level needs        ] margin ]
//! finer level              [ margin [      what is wanted      ] margin ]
//! ```
//!
//! Two windows that overlap therefore agree there to the bit, however the world is cut. The price is that a stream
//! knows only the nearest part of its catchment, which is enough for gullies: the valleys are the coarser land's.

use glam::{DVec2, IVec2, UVec2, Vec2};

use super::incision::{BUMPS, CUT_REACH, FADING, lay_cut, stream_power};
use super::limits::within;
use crate::math::{greater, lesser, smoothstep};
use crate::noise::{hash, noise, turn, wobble};
use crate::routing::{Network, STEPS};
use crate::rows::{each_row, tabulate};
use crate::{Earthworks, FineGround, Grid, Heightfield, Roughness, TerrainMaps, Waters, Window};

const PASSES: i32 = 2;
/// In cells: how far upstream a catchment is counted, and how far downstream a cut is felt.
const UPSTREAM: i32 = 16;
const DOWNSTREAM: i32 = 4;
/// In cells: the radius over which the ground's slope is measured.
const MEASURED: i32 = 4;
/// In cells: how far into a level its border can be felt. Enlarging reads 4, and a slope and a direction 1 each.
const MARGIN: i32 = 4 + (MEASURED + 2) + PASSES * (1 + UPSTREAM + DOWNSTREAM + CUT_REACH);
/// How hard the first level's streams cut.
const VIGOUR: f32 = 0.9;
/// In cells: the width of a patch of softer or harder rock.
const PATCHES: f32 = 40.0;
/// The rise over run under which nothing is cut, and from which all of it is.
const SLOPES: [f32; 2] = [0.03, 0.25];
/// The share of its height over water, and of its distance from a road or a river, that the ground may move.
const SHARE_OF_HEIGHT: f32 = 0.85;
const SHARE_OF_DISTANCE: f32 = 0.2;

pub struct Subdivision<'a> {
    pub coarse: &'a Heightfield,
    /// The lowest and the highest of its samples. No height goes beyond them.
    pub range: (f32, f32),
    pub cuts: (&'a Earthworks, &'a Waters),
    pub roughness: Roughness,
    /// Over the same ground, with more samples.
    pub grid: Grid,
    /// For the gullies. Without one there are none.
    pub seed: Option<u32>,
}

/// A part of one level. Its grid has a cell of 1, so that no step's rounding depends on where it lies.
struct Patch {
    /// Its first sample, in the level's cells from the world's north-west corner.
    corner: IVec2,
    land: Heightfield,
    /// The same land without gullies.
    uncut: Heightfield,
}

impl Subdivision<'_> {
    pub fn heights(&self, window: Window) -> Heightfield {
        let ground = FineGround::new(self.coarse, self.roughness).with(self.cuts.0, self.cuts.1);
        let first = window.first.as_ivec2();
        let gullied = self.seed.map(|seed| self.patch(0, [first, first + window.sides.as_ivec2() - 1], seed));
        Heightfield::from_fn(window.grid(self.grid), |column, row, sample| {
            let place = self.place(first + UVec2::new(column, row).as_ivec2());
            let height = ground.exact_height(place);
            let change =
                gullied.as_ref().map_or(0.0, |own| own.land.heights[sample] - own.uncut.heights[sample]);
            let room = if change == 0.0 { 0.0 } else { self.room(place.as_vec2(), height) };
            (if room > 0.0 { height + within(change, room) } else { height })
                .clamp(self.range.0, self.range.1)
        })
    }

    /// A window's part of the coarser land's packed [`TerrainMaps`].
    pub fn maps(&self, coarse: &[u32], window: Window) -> Vec<u32> {
        let grid = self.coarse.grid;
        tabulate(window.grid(self.grid), |column, row, _| {
            let place =
                grid.locate(self.place((window.first + UVec2::new(column, row)).as_ivec2()).as_vec2());
            let cell = place.as_uvec2().min(grid.cells().as_uvec2() - 1);
            let (within, first) = (place - cell.as_vec2(), (cell.y * grid.columns + cell.x) as usize);
            let along = |west: usize| TerrainMaps::mix(coarse[west], coarse[west + 1], within.x);
            TerrainMaps::mix(along(first), along(first + grid.columns as usize), within.y)
        })
    }

    fn place(&self, sample: IVec2) -> DVec2 {
        (sample.as_dvec2() - self.grid.cells().as_dvec2() * 0.5) * self.grid.cell.as_dvec2()
    }

    /// How far the ground may move, so that shores, rivers, pads and roads stay as they are.
    fn room(&self, place: Vec2, height: f32) -> f32 {
        let (earthworks, waters) = self.cuts;
        let levels =
            [self.range.0, self.range.1].into_iter().chain(self.roughness.sea).chain(waters.lake_near(place));
        let river = waters.river_near(place).map(|(outside, _)| outside);
        let road = Some(earthworks.clearance(place)).filter(|&outside| outside < Earthworks::CLEAR);
        let by_height = levels.map(|level| SHARE_OF_HEIGHT * (height - level).abs());
        by_height
            .chain(river.into_iter().chain(road).map(|outside| SHARE_OF_DISTANCE * outside))
            .fold(f32::MAX, lesser)
    }

    /// How many times the coarser land's cell is halved, to the nearest.
    fn levels(&self) -> u32 {
        let ratio = self.grid.cells().max_element() / self.coarse.grid.cells().max_element();
        ((ratio * std::f32::consts::SQRT_2) as u32).max(2).ilog2()
    }

    /// The samples from one corner to the other, on the level whose cell is two to this power of the finest.
    fn patch(&self, level: u32, [first, last]: [IVec2; 2], seed: u32) -> Patch {
        let grid_to = |first: IVec2, last: IVec2| {
            let sides = (last - first + 1).as_uvec2();
            Grid { columns: sides.x, rows: sides.y, cell: Vec2::ONE }
        };
        if level == self.levels() {
            let smooth = FineGround::new(self.coarse, Roughness::default());
            let land = Heightfield::from_fn(grid_to(first, last), |column, row, _| {
                smooth.exact_height(self.place((first + UVec2::new(column, row).as_ivec2()) << level))
            });
            return Patch { corner: first, uncut: land.clone(), land };
        }
        let ends = [(first - MARGIN) >> 1, (last + MARGIN + 1) >> 1];
        let parent = self.patch(level + 1, ends, seed);
        let halved = Grid { cell: Vec2::splat(0.5), ..grid_to(ends[0] * 2, ends[1] * 2) };
        let [land, uncut] = [parent.land, parent.uncut]
            .map(|own| Heightfield { grid: halved.scaled(2.0), heights: own.into_resampled(halved).heights });
        let mut patch = Patch { corner: ends[0] * 2, land, uncut };
        let vigour = VIGOUR * libm::powf(0.5, FADING * (self.levels() - 1 - level) as f32);
        let cell = self.grid.cell.element_product().sqrt() * (1 << level) as f32;
        patch.cut_gullies(vigour, cell, hash(level as i32, 0x7469, seed));

        let grid = grid_to(first, last);
        let wanted = Window { first: (first - patch.corner).as_uvec2(), sides: grid.sides().into() };
        let [land, uncut] = [patch.land, patch.uncut]
            .map(|own| Heightfield { grid, heights: wanted.cut(&own.heights, halved.sides()).into_owned() });
        Patch { corner: first, land, uncut }
    }
}

impl Patch {
    /// `cell` is in metres.
    fn cut_gullies(&mut self, vigour: f32, cell: f32, seed: u32) {
        let Self { corner, land, uncut } = self;
        let (grid, corner) = (land.grid, *corner);
        let place = |column: u32, row: u32| (corner + UVec2::new(column, row).as_ivec2()).as_vec2();
        let falls = Heightfield::from_fn(grid, |column, row, _| uncut.gradient(column, row).length())
            .blurred(MEASURED as f32);
        let vigour = tabulate(grid, |_, _, sample| {
            vigour * smoothstep(SLOPES[0], SLOPES[1], falls.heights[sample] / cell)
        });
        *land = Heightfield::from_fn(grid, |column, row, sample| {
            let bump = BUMPS.1 * falls.heights[sample] * vigour[sample];
            land.heights[sample]
                + if bump > 0.0 { bump * noise(turn(place(column, row) / BUMPS.0), seed) } else { 0.0 }
        });
        drop(falls);
        let softness = tabulate(grid, |column, row, _| {
            greater(1.0 + wobble(place(column, row) / PATCHES, !seed, 1), 0.2)
        });
        for pass in 0..PASSES {
            let network = Network::of_part(land, corner, seed.wrapping_add(pass as u32));
            let area = near_catchments(&network, grid);
            let shares = tabulate(grid, |_, _, sample| {
                let power = vigour[sample] * stream_power(area[sample].into(), softness[sample]);
                power / (1.0 + power)
            });
            let mut cut = Heightfield { grid, heights: vec![0.0; grid.samples()] };
            for _ in 0..DOWNSTREAM {
                cut = Heightfield::from_fn(grid, |_, _, sample| {
                    let below = network.receiver(sample);
                    shares[sample] * (land.heights[sample] - land.heights[below] + cut.heights[below])
                });
            }
            lay_cut(land, &cut, 1.0);
        }
    }
}

/// For each sample, how many drain through it from within [`UPSTREAM`] steps, up to 255.
fn near_catchments(network: &Network, grid: Grid) -> Vec<u8> {
    let [columns, rows] = grid.sides().map(|side| side as usize);
    let [mut area, mut next] = [(); 2].map(|()| vec![1u8; grid.samples()]);
    for _ in 0..UPSTREAM {
        each_row(&mut next[columns..(rows - 1) * columns], columns, |row, next| {
            next.fill(1);
            for direction in 0..STEPS.len() as u8 {
                let donor = network.neighbour((row + 1) * columns + 1, direction);
                let donors = area[donor..].iter().zip(&network.directions[donor..]);
                for (sum, (&area, &towards)) in next[1..columns - 1].iter_mut().zip(donors) {
                    *sum = sum.saturating_add(if towards == direction ^ 1 { area } else { 0 });
                }
            }
        });
        std::mem::swap(&mut area, &mut next);
    }
    area
}
