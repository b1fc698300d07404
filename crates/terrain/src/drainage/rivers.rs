//! Runs the levels from coarse to fine, and lays the result on the wanted grid.

use burysu_scene::Drainage;
use burysu_tasks::{Cancelled, Progress};
use glam::Vec2;

use super::level::{Level, VALLEY_CELL, window};
use super::rock::Rock;
use super::valleys::Valleys;
use crate::base::unit_from;
use crate::math::{greater, lesser, mix};
use crate::{Base, Grid, Ground, Heightfield, flow};

/// Cells that each level keeps beyond the ground that is wanted, to hide its own border.
const MARGIN: f32 = 12.0;
/// Cells from the centre of the coarsest level to its border.
const ROOT_REACH: f32 = 52.0;

/// The main rivers of a base, from which land of any resolution or extent is cut.
pub(crate) struct Rivers {
    drainage: Drainage,
    rock: Rock,
    /// The last level that covers the land around the map.
    region: Level,
    /// The first level that covers only the map.
    map: Level,
    /// Scale and offset that give the map its full relief.
    unit_from_level: Vec2,
}

impl Rivers {
    pub fn new(base: &Base, drainage: &Drainage) -> Self {
        let wanted = Rock::new(base, drainage);
        let mut rock = wanted;
        let mut region =
            Level::root(base, window(4.0 * VALLEY_CELL, Vec2::splat(4.0 * VALLEY_CELL * ROOT_REACH)));
        for round in 0..10 {
            region.settle(base, &rock, round > 0);
            // The land will be stretched to its full relief, and its slopes with it.
            rock.talus = mix(rock.talus, wanted.talus * relief_on_map(&region.land, base), 0.5);
        }
        let region = finer(&region, base, &rock, Vec2::INFINITY);
        let map = finer(&region, base, &rock, base.reach);
        let valleys = Valleys::new(&map, base, drainage, &rock);
        let (low, high) = range_on_map(&valleys.coarse_land(), base);
        let unit_from_level = if base.keeps_hollows { Vec2::X } else { unit_from((low, high)) };
        Self { drainage: *drainage, rock, region, map, unit_from_level }
    }

    /// The base with its valleys cut, in metres on `grid`.
    pub fn cut(&self, base: &Base, grid: Grid, progress: Progress) -> Result<Ground, Cancelled> {
        let wanted = grid.scaled(1.0 / base.size);
        let reach = wanted.extent() * 0.5;
        let covers = |level: &&Level| reach.cmple(level.land.grid.extent() * 0.5).all();
        let mut level = match [&self.map, &self.region].into_iter().find(covers) {
            Some(level) => level.clone(),
            None => self.far_root(base, reach),
        };
        let is_fine =
            |level: &Level| level.cell() < wanted.cell.min_element() * 1.3 || level.cell() <= 1.0 / 4096.0;
        while level.cell() > VALLEY_CELL && !is_fine(&level) {
            level = finer(&level, base, &self.rock, reach);
        }
        let valleys = Valleys::new(&level, base, &self.drainage, &self.rock);
        while !is_fine(&level) {
            // Each level takes four times as long as the last, and about a third of the time comes after them.
            progress.report(0.7 * (wanted.cell.min_element() / level.cell()).powi(2))?;
            level.shed_routes();
            level = finer(&level, base, &self.rock, reach);
        }
        progress.report(0.7)?;
        let reaches = flow::reaches(level.land.grid, &level.network.routes, &level.area);
        let (land, ceiling) = level.into_land_and_ceiling();
        let (land, ceiling) = (land.into_resampled(wanted), ceiling.into_resampled(wanted));
        let Ground { mut land, mut maps, .. } = valleys.reshape(land, self.drainage.amount);
        flow::draw(&reaches, wanted, &mut maps, self.drainage.amount.sqrt().sqrt());
        let unit = self.unit_from_level;
        land.update(|height, sample| {
            let ceiling = ceiling.heights[sample];
            let height = height * unit.x + unit.y;
            if base.keeps_hollows {
                lesser(height, ceiling)
            } else {
                height + lesser(ceiling - base.sink, 0.0)
            }
        });
        drop(ceiling);
        let mut land = base.in_metres(land, grid);
        if self.drainage.amount < 1.0 {
            let uncut = base.field(grid);
            land.update(|height, sample| mix(uncut.heights[sample], height, self.drainage.amount));
        }
        Ok(Ground::new(land, maps))
    }

    fn far_root(&self, base: &Base, reach: Vec2) -> Level {
        let mut cell = 4.0 * VALLEY_CELL;
        while reach.max_element() > cell * ROOT_REACH {
            cell *= 2.0;
        }
        let mut level = Level::root(base, window(cell, Vec2::splat(cell * ROOT_REACH)));
        for round in 0..4 {
            level.settle(base, &self.rock, round > 0);
        }
        level
    }
}

/// The next level, settled, over at least `reach` from the centre if its parent goes so far.
fn finer(parent: &Level, base: &Base, rock: &Rock, reach: Vec2) -> Level {
    let cell = parent.cell() * 0.5;
    let grid = window(cell, (reach + MARGIN * cell).min(parent.land.grid.extent() * 0.5));
    let mut level = parent.refine(base, rock, grid);
    let rounds = if cell == 2.0 * VALLEY_CELL || cell == VALLEY_CELL { 3 } else { 2 };
    for round in 0..rounds {
        level.settle(base, rock, round > 0);
    }
    level
}

fn relief_on_map(land: &Heightfield, base: &Base) -> f32 {
    let (low, high) = range_on_map(land, base);
    if base.keeps_hollows { 1.0 } else { (high - low).clamp(0.05, 2.0) }
}

/// The lowest and the highest of the samples on the map itself.
fn range_on_map(land: &Heightfield, base: &Base) -> (f32, f32) {
    let first = land.grid.locate(-base.reach).round().max(Vec2::ZERO);
    let (column, row, columns) = (first.x as usize, first.y as usize, land.grid.columns as usize);
    let rows = land.heights.chunks_exact(columns).take(land.grid.rows as usize - row).skip(row);
    let heights = rows.flat_map(|heights| &heights[column..columns - column]);
    let (low, high) =
        heights.fold((f32::MAX, f32::MIN), |(low, high), &h| (lesser(h, low), greater(h, high)));
    (if base.has_sea() { 0.0 } else { low }, high)
}
