//! One resolution of the drainage, in the base's unit space.

use glam::Vec2;

use super::sweep::limit_slopes;
use super::{Rock, tune};
use crate::math::{greater, lesser};
use crate::noise::{hash, noise, signed_pair, turn};
use crate::routing::{Network, OUTLET, STEPS, outlets};
use crate::rows::tabulate;
use crate::{Base, Grid, Heightfield};

/// Up to this many cells a side the base is sampled; finer levels enlarge it, since rivers erase its detail.
const FINEST_BASE: f32 = 256.0;

pub(super) struct Level {
    pub land: Heightfield,
    /// The base, which rivers only cut into.
    pub ceiling: Heightfield,
    /// The ground that drains through each sample, as a share of a square map.
    pub area: Vec<f32>,
    pub network: Network,
    /// How much steeper than average each place stands, about -1 to 1.
    hardness: Heightfield,
    /// How fast the ground is pushed up, which steepens its rivers.
    uplift: Heightfield,
    outlets: Vec<u8>,
    /// Rivers that enter from beyond the window: their sample and their area.
    inflows: Vec<(usize, f32)>,
}

impl Level {
    pub async fn root(base: &Base, grid: Grid) -> Self {
        let ceiling = base.unit_field(grid).await;
        let mut uplift = ceiling.blurred(tune("UB", 0.06)).await;
        let (u0, u1) = (tune("U0", 0.06), tune("U1", 0.7));
        uplift
            .update(|height, _| {
                let h = greater(height, 0.0);
                u0 + h * (1.0 - u1 + u1 * h)
            })
            .await;
        let mut hardness = Heightfield { grid, heights: vec![0.0; grid.samples()] };
        add_hardness(&mut hardness, base, 4.0).await;
        // Rivers must be able to leave, even where the window's border happens to be high.
        let land = Heightfield::from_fn(grid, |_, _, sample| {
            lesser(ceiling.heights[sample], 0.15 * ceiling.heights[sample])
        })
        .await;
        Self::new(base, land, ceiling, hardness, uplift, Vec::new()).await
    }

    /// The next level, on a grid with half the cell that lies within this one.
    pub async fn refine(self, base: &Base, grid: Grid) -> Self {
        let inflows = self.inflows_to(grid);
        let Self { land, ceiling, hardness, uplift, .. } = self;
        let ceiling = if grid.cell.x * FINEST_BASE >= 1.0 || !base.is_generated() {
            base.unit_field(grid).await
        } else {
            ceiling.resampled(grid).await
        };
        let land = enlarged_and_bent(&land, grid, level_seed(base, grid), tune("W", 1.6)).await;
        Self::new(base, land, ceiling, hardness.resampled(grid).await, uplift.resampled(grid).await, inflows)
            .await
    }

    async fn new(
        base: &Base,
        mut land: Heightfield,
        ceiling: Heightfield,
        mut hardness: Heightfield,
        uplift: Heightfield,
        inflows: Vec<(usize, f32)>,
    ) -> Self {
        let grid = land.grid;
        add_hardness(&mut hardness, base, 2.0).await;
        let is_sink = |sample: usize| ceiling.heights[sample] <= base.sink;
        let outlets = outlets(grid, is_sink).await;
        // Enlarged valleys are straight; a little roughness lets the rivers wander within them.
        let roughness = tune("JIT", 0.25) * grid.cell.x * 4.0;
        let seed = level_seed(base, grid);
        let rough = Heightfield::from_fn(grid, |column, row, sample| {
            let luck =
                hash(column as i32 - grid.columns as i32 / 2, row as i32 - grid.rows as i32 / 2, seed ^ 1);
            land.heights[sample] + signed_pair(luck).x * roughness * lesser(uplift.heights[sample], 0.5)
        });
        let network = Network::flood(&rough.await, outlets.clone()).await;
        land.update(|height, sample| if is_sink(sample) { ceiling.heights[sample] } else { height }).await;
        Self { land, ceiling, area: vec![0.0; grid.samples()], network, hardness, uplift, outlets, inflows }
    }

    fn inflows_to(&self, window: Grid) -> Vec<(usize, f32)> {
        let grid = self.land.grid;
        // The last ring of this level's samples that lies inside the window's border.
        let (middle_x, middle_y) = (grid.columns as i32 / 2, grid.rows as i32 / 2);
        let (last_x, last_y) = (window.columns as i32 / 4 - 1, window.rows as i32 / 4 - 1);
        let inside = |x: i32, y: i32| x.abs() <= last_x && y.abs() <= last_y;
        let along = (-last_x - 1..=last_x + 1).flat_map(|x| [(x, -last_y - 1), (x, last_y + 1)]);
        let down = (-last_y..=last_y).flat_map(|y| [(-last_x - 1, y), (last_x + 1, y)]);
        let entering = along.chain(down).filter_map(|(x, y)| {
            let sample = ((y + middle_y) * grid.columns as i32 + x + middle_x) as usize;
            let (east, south) = STEPS.get(usize::from(self.network.directions[sample]))?;
            let (x, y) = (x + east, y + south);
            let entry =
                (2 * y + window.rows as i32 / 2) * window.columns as i32 + 2 * x + window.columns as i32 / 2;
            inside(x, y).then_some((entry as usize, self.area[sample]))
        });
        entering.collect()
    }

    pub async fn reroute(&mut self, base: &Base) {
        self.network = Network::descend(&self.land, &self.outlets, level_seed(base, self.land.grid)).await;
    }

    /// Rebuilds the land from its outlets upward, at the slopes that its rivers would settle to.
    pub async fn settle(&mut self, rock: &Rock, sink: f32) {
        let grid = self.land.grid;
        let cell = grid.cell.x;
        self.area.fill(cell * cell);
        self.inflows.iter().for_each(|&(sample, area)| self.area[sample] += area);
        self.network.accumulate(&mut self.area).await;
        let Self { area, hardness, uplift, ceiling, network, land, outlets, .. } = self;
        let rises = tabulate(grid, |_, _, sample| {
            cell * rock.slope(area[sample], uplift.heights[sample], hardness.heights[sample])
        })
        .await;
        // Enough to survive rounding, so that every river keeps falling.
        let least = greater(cell * 0.004, 5e-7);
        let rule = |sample: usize, below: f32, _| {
            let run = if network.directions[sample] < 4 { 1.0 } else { std::f32::consts::SQRT_2 };
            greater(
                lesser(greater(below, sink) + rises[sample] * run, ceiling.heights[sample] + rock.headroom),
                greater(below, sink) + least * run,
            )
        };
        network.climb(&mut land.heights, rule).await;
        // Shores rise from the waterline, however deep the sea beside them.
        land.update(|height, sample| if outlets[sample] == OUTLET { greater(height, sink) } else { height })
            .await;
        limit_slopes(land, &rises).await;
    }
}

/// Random values from -1 to 1 on a lattice `cells` samples apart, smoothly joined.
async fn ripples(grid: Grid, cells: f32, seed: u32) -> Heightfield {
    let lattice = super::window(grid.cell.x * cells, grid.extent() * 0.5 + 2.0 * grid.cell * cells);
    let (middle_x, middle_y) = (lattice.columns as i32 / 2, lattice.rows as i32 / 2);
    let value = |column, row, _| signed_pair(hash(column as i32 - middle_x, row as i32 - middle_y, seed)).x;
    Heightfield::from_fn(lattice, value).await.resampled(grid).await
}

/// Valleys come from the coarser grid as straight runs in eight directions; bending them hides that grid.
async fn enlarged_and_bent(land: &Heightfield, grid: Grid, seed: u32, cells: f32) -> Heightfield {
    let spacing = tune("WS", 5.0);
    let (east, south) = (ripples(grid, spacing, seed ^ 2).await, ripples(grid, spacing, seed ^ 3).await);
    let land = land.resampled(grid).await;
    Heightfield::from_fn(grid, |column, row, sample| {
        let push = Vec2::new(east.heights[sample], south.heights[sample]) * cells;
        land.between(Vec2::new(column as f32, row as f32) + push)
    })
    .await
}

fn level_seed(base: &Base, grid: Grid) -> u32 {
    base.recipe.seed ^ grid.cell.x.to_bits()
}

/// Adds an octave of variation whose features are `cells` apart.
async fn add_hardness(hardness: &mut Heightfield, base: &Base, cells: f32) {
    let grid = hardness.grid;
    let seed = level_seed(base, grid) ^ cells.to_bits();
    let middle = grid.cells() * 0.5;
    let (strength, spacing) = (tune("HS", 0.5), tune("HC", 1.6));
    crate::rows::each_row(&mut hardness.heights, grid.columns as usize, |row, values| {
        for (column, value) in values.iter_mut().enumerate() {
            *value += strength
                * noise(turn((Vec2::new(column as f32, row as f32) - middle) / (cells * spacing)), seed);
        }
    })
    .await;
}
