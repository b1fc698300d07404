//! One resolution of the drainage, in the base's unit space.

use std::f32::consts::SQRT_2;

use glam::{IVec2, Vec2};

use super::rock::Rock;
use crate::math::{greater, lesser};
use crate::noise::{hash, signed_pair};
use crate::routing::{BandedNetwork, STEPS, outlets};
use crate::rows::{each_row, tabulate};
use crate::slope_limit::limit_slopes;
use crate::{Base, Grid, Heightfield};

/// The cell, in unit space, of the level on which sediment and ice are worked out.
pub(super) const VALLEY_CELL: f32 = 1.0 / 128.0;
/// Higher than any land, so that water never leaves by a wall.
const WALL: f32 = 8.0;

#[derive(Clone)]
pub(super) struct Level {
    pub land: Heightfield,
    /// The base, which rivers cut into.
    pub ceiling: Heightfield,
    /// The ground that drains through each sample, as a share of a square map.
    pub area: Vec<f32>,
    pub network: BandedNetwork,
    /// How fast the ground is pushed up, which steepens its rivers.
    pub uplift: Heightfield,
    /// How much steeper than average each place stands, about -1 to 1.
    hardness: Heightfield,
    /// The coarser level's land, which a fine level only adds detail to.
    guide: Option<Heightfield>,
    outlets: Vec<u8>,
    /// Samples of the border that water may not leave by, each with its inner neighbour.
    walls: Vec<(usize, usize)>,
    /// Rivers that enter from beyond the window: their sample and their area.
    inflows: Vec<(usize, f32)>,
}

impl Level {
    pub fn root(base: &Base, grid: Grid) -> Self {
        let ceiling = base.unit_field(grid);
        let mut uplift = ceiling.blurred(0.05);
        uplift.update(|height, _| 0.09 + greater(height, 0.0) * (0.4 + 0.6 * height));
        let mut hardness = ripples(grid, 6.0, level_seed(base, grid) ^ 5);
        hardness.update(|hardness, _| hardness * 0.4);
        // Only the low stretches of the border let water out, which gathers it into long rivers.
        let mut rim: Vec<f32> = border(grid).map(|place| ceiling.heights[index(grid, place)]).collect();
        rim.sort_by(f32::total_cmp);
        let spill = greater(rim[rim.len() / 10], base.sink);
        let walls = walls(grid, |place| ceiling.heights[index(grid, place)] > spill);
        let mut level = Self::new(base, ceiling.clone(), ceiling, hardness, uplift, walls);
        level.land.update(|height, _| lesser(height, 0.1 * height));
        level
    }

    /// The next level, on a grid with half the cell that lies within this one.
    pub fn refine(&self, base: &Base, rock: &Rock, grid: Grid) -> Self {
        // Old land keeps none of its base's detail, so a coarse base will do.
        let finest_base = if rock.headroom > 0.1 { 128.0 } else { 512.0 };
        let ceiling = if grid.cell.x * finest_base >= 1.0 || !base.is_generated() {
            base.unit_field(grid)
        } else {
            self.ceiling.resampled(grid)
        };
        let land = enlarged_and_bent(&self.land, grid, level_seed(base, grid));
        let guide = (grid.cell.x < VALLEY_CELL).then(|| land.clone());
        let walls = walls(grid, |place| !self.lets_out(place, grid));
        let (hardness, uplift) = (self.hardness.resampled(grid), self.uplift.resampled(grid));
        Self {
            inflows: self.inflows_to(grid),
            guide,
            ..Self::new(base, land, ceiling, hardness, uplift, walls)
        }
    }

    fn new(
        base: &Base,
        mut land: Heightfield,
        ceiling: Heightfield,
        mut hardness: Heightfield,
        uplift: Heightfield,
        walls: Vec<(usize, usize)>,
    ) -> Self {
        let grid = land.grid;
        let seed = level_seed(base, grid);
        let grain = ripples(grid, 3.0, seed ^ 4);
        let contrast = if grid.cell.x < VALLEY_CELL { 0.2 } else { 0.4 };
        hardness.update(|hardness, sample| hardness + contrast * grain.heights[sample]);
        drop(grain);
        let is_sink = |sample: usize| ceiling.heights[sample] <= base.sink;
        let outlets = outlets(grid, is_sink);
        land.update(|height, sample| if is_sink(sample) { base.sink } else { height });
        // Enlarged valleys are straight; a little roughness lets the rivers wander within them.
        let mut rough = Heightfield::from_fn(grid, |column, row, sample| {
            let random =
                hash(column as i32 - grid.columns as i32 / 2, row as i32 - grid.rows as i32 / 2, seed ^ 1);
            land.heights[sample] + signed_pair(random).x * grid.cell.x * lesser(uplift.heights[sample], 0.5)
        });
        let walls: Vec<_> = walls.into_iter().filter(|&(wall, _)| !is_sink(wall)).collect();
        let highest = rough.range().1;
        walls.iter().for_each(|&(wall, _)| rough.heights[wall] = highest);
        let network = BandedNetwork::flood(&rough, outlets.clone());
        Self {
            land,
            ceiling,
            area: rough.heights,
            network,
            hardness,
            uplift,
            outlets,
            walls,
            inflows: Vec::new(),
            guide: None,
        }
    }

    pub fn cell(&self) -> f32 {
        self.land.grid.cell.x
    }

    /// Frees what [`Level::refine`] does not need.
    pub fn shed_routes(&mut self) {
        self.network.forget_order();
        (self.outlets, self.guide) = (Vec::new(), None);
    }

    pub fn into_land_and_ceiling(self) -> (Heightfield, Heightfield) {
        (self.land, self.ceiling)
    }

    /// Whether this level's water, from near a place on a finer window's border, goes on to leave that window.
    fn lets_out(&self, place: IVec2, window: Grid) -> bool {
        let (grid, edge) = (self.land.grid, middle(window) / 2);
        let mut place = place / 2;
        // Just inside the border, where this level has a route even if it ends there itself.
        place = place.clamp(1 - edge, edge - 1);
        for _ in 0..2 {
            let sample = index(grid, place);
            let Some(&step) = STEPS.get(usize::from(self.network.routes.directions[sample])) else {
                return true;
            };
            place += IVec2::from(step);
            if place.abs().cmpge(edge).any() {
                return true;
            }
        }
        false
    }

    fn inflows_to(&self, window: Grid) -> Vec<(usize, f32)> {
        let last = middle(window) / 2 - 1;
        let entering = ring(last + 1).filter_map(|place| {
            let sample = index(self.land.grid, place);
            let entry = place + IVec2::from(*STEPS.get(usize::from(self.network.routes.directions[sample]))?);
            entry.abs().cmple(last).all().then(|| (index(window, entry * 2), self.area[sample]))
        });
        entering.collect()
    }

    /// Rebuilds the land from its outlets upward, at the slopes that its rivers would settle to.
    pub fn settle(&mut self, base: &Base, rock: &Rock, reroute: bool) {
        let (grid, cell) = (self.land.grid, self.cell());
        self.walls.iter().for_each(|&(wall, _)| self.land.heights[wall] = WALL);
        if reroute {
            self.network.descend(&self.land, &self.outlets, level_seed(base, grid));
        }
        each_row(&mut self.area, grid.columns as usize, |_, area| area.fill(cell * cell));
        self.inflows.iter().for_each(|&(sample, area)| self.area[sample] += area);
        self.network.accumulate(&mut self.area);
        let Self { area, hardness, uplift, ceiling, network, land, walls, guide, .. } = self;
        let rises = tabulate(grid, |_, _, sample| {
            cell * rock.slope(area[sample], uplift.heights[sample], hardness.heights[sample])
        });
        // Enough to survive rounding, so that every river keeps falling.
        let least = greater(cell * 0.01, 5e-7);
        let rule = |sample: usize, below: f32, own: f32| {
            let run = if network.routes.directions[sample] < 4 { 1.0 } else { SQRT_2 };
            let settled = lesser(below + rises[sample] * run, ceiling.heights[sample] + rock.headroom);
            // Left free, one captured river would raise or sink a whole basin, and no preview could be trusted.
            let settled = guide.as_ref().map_or(settled, |guide| {
                let slack = 2.5 * rises[sample] + 0.2 * rock.talus * cell;
                lesser(greater(settled, guide.heights[sample] - slack), guide.heights[sample] + slack)
            });
            if below < WALL { greater(settled, below + least * run) } else { own }
        };
        network.climb(&mut land.heights, rule);
        limit_slopes(land, &rises);
        walls.iter().for_each(|&(wall, inner)| land.heights[wall] = land.heights[inner]);
    }
}

/// A grid with a sample at the centre and an even number of cells from there to each side.
pub(super) fn window(cell: f32, reach: Vec2) -> Grid {
    let half = (reach / cell * 0.5).ceil() * 2.0;
    Grid { columns: 2 * half.x as u32 + 1, rows: 2 * half.y as u32 + 1, cell: Vec2::splat(cell) }
}

fn middle(grid: Grid) -> IVec2 {
    IVec2::new(grid.columns as i32 / 2, grid.rows as i32 / 2)
}

/// The sample at a place that is counted from the middle.
fn index(grid: Grid, place: IVec2) -> usize {
    let place = place + middle(grid);
    place.y as usize * grid.columns as usize + place.x as usize
}

fn ring(reach: IVec2) -> impl Iterator<Item = IVec2> {
    let along = (-reach.x..=reach.x).flat_map(move |x| [IVec2::new(x, -reach.y), IVec2::new(x, reach.y)]);
    along.chain((1 - reach.y..reach.y).flat_map(move |y| [IVec2::new(-reach.x, y), IVec2::new(reach.x, y)]))
}

fn border(grid: Grid) -> impl Iterator<Item = IVec2> {
    ring(middle(grid))
}

fn walls(grid: Grid, is_wall: impl Fn(IVec2) -> bool) -> Vec<(usize, usize)> {
    let last = middle(grid) - 1;
    let pair = |place: IVec2| (index(grid, place), index(grid, place.clamp(-last, last)));
    border(grid).filter(|&place| is_wall(place)).map(pair).collect()
}

/// Random values from -1 to 1 on a lattice `cells` samples apart, smoothly joined.
pub(crate) fn ripples(grid: Grid, cells: f32, seed: u32) -> Heightfield {
    let lattice = window(grid.cell.x * cells, grid.extent() * 0.5 + 2.0 * grid.cell * cells);
    let middle = middle(lattice);
    let value = |column, row, _| signed_pair(hash(column as i32 - middle.x, row as i32 - middle.y, seed)).x;
    Heightfield::from_fn(lattice, value).resampled(grid)
}

/// Valleys come from the coarser grid as straight runs in eight directions; bending them hides that grid.
fn enlarged_and_bent(land: &Heightfield, grid: Grid, seed: u32) -> Heightfield {
    const SPACING: f32 = 5.0;
    const FARTHEST: f32 = 1.6;
    let (mut bent, south) = (ripples(grid, SPACING, seed ^ 2), ripples(grid, SPACING, seed ^ 3));
    let land = land.resampled(grid);
    let last = grid.cells();
    each_row(&mut bent.heights, grid.columns as usize, |row, heights| {
        for (column, (height, south)) in
            heights.iter_mut().zip(&south.heights[row * grid.columns as usize..]).enumerate()
        {
            let place = Vec2::new(column as f32, row as f32);
            // The border stays put, so that rivers still leave where they did.
            let freedom = lesser(place.min(last - place).min_element() * 0.4, FARTHEST);
            *height = land.between(place + Vec2::new(*height, *south) * freedom);
        }
    });
    bent
}

fn level_seed(base: &Base, grid: Grid) -> u32 {
    base.params.seed ^ grid.cell.x.to_bits()
}
