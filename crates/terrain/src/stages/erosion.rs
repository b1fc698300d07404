//! Thermal and hydraulic erosion. The twin of `erosion.wgsl`.
//!
//! Both run on a grid of limited size, so that every resolution weathers alike, and only their change is laid on
//! the land. Whatever leaves one sample enters another, and the border is closed: no mass is made or lost.

use burysu_scene::Erosion;
use burysu_tasks::{Cancelled, Progress};
use glam::{IVec2, Vec2, Vec4};

use super::shaping::Shaping;
use crate::math::{greater, lesser, mix, saturate};
use crate::routing::STEPS;
use crate::rows::tabulate;
use crate::twin_struct::vec2f;
use crate::workspace::Context;
use crate::{Grid, Ground, Heightfield, TerrainError, TerrainMaps};

const RESOLUTION: u32 = 513;

twin_struct! {
    /// The numbers of one step. Lengths are in metres.
    pub struct ErosionParams {
        cells: vec2f,
        cell: vec2f,
        /// The land's own cells, to which the change is enlarged.
        land_cells: vec2f,
        /// The steepest rise over run on which loose rock rests.
        talus: f32,
        /// The share of the excess that slides to each neighbour in a step.
        sliding: f32,
        slides: u32,
        showers: u32,
        rain: f32,
        /// Scales what water can carry; it falls to 0 as the rain ends.
        carrying: f32,
    }
}

/// A sample's first height, the change in it, the water on it, and the silt in that water.
type Column = Vec4;

impl Shaping for Erosion {
    fn apply(&self, mut ground: Ground, context: &mut Context) -> Result<Ground, TerrainError> {
        ErosionParams::of(self, ground.land.grid).run(&mut ground, context.progress)?;
        Ok(ground)
    }

    fn is_active(&self) -> bool {
        self.thermal + self.hydraulic > 0.0
    }

    fn is_sketched(&self) -> bool {
        false
    }

    fn reaches_surround(&self) -> bool {
        false
    }
}

impl ErosionParams {
    pub fn of(erosion: &Erosion, land: Grid) -> Self {
        let grid = land.at_most(RESOLUTION);
        let fineness = grid.cells().max_element() / (RESOLUTION - 1) as f32;
        // Rock spreads as the root of the time, so the square makes the amount feel even.
        let slides = 100.0 * (erosion.thermal * fineness) * (erosion.thermal * fineness);
        let showers = (100.0 * fineness * erosion.hydraulic.sqrt()).ceil();
        Self {
            cells: grid.cells(),
            cell: grid.cell,
            land_cells: land.cells(),
            talus: libm::tanf(erosion.talus.to_radians()),
            sliding: 0.11 * slides / slides.ceil().max(1.0),
            slides: slides.ceil() as u32,
            showers: showers as u32,
            rain: 0.003 * grid.cell.min_element(),
            carrying: erosion.hydraulic.sqrt(),
        }
    }

    /// The numbers for each step of rain. The silt settles gently over the last ones.
    pub fn each_shower(&self) -> impl Iterator<Item = Self> {
        (1..=self.showers).map(|step| {
            let left = (self.showers - step) as f32 / self.showers as f32;
            Self { carrying: self.carrying * saturate(left * 5.0 - 0.4), ..*self }
        })
    }

    pub fn size(&self) -> [u32; 2] {
        (self.cells + 1.0).as_uvec2().into()
    }

    fn grid(&self) -> Grid {
        let [columns, rows] = self.size();
        Grid { columns, rows, cell: self.cell }
    }

    /// Beyond the border, a sample is its own neighbour.
    fn neighbour(&self, column: u32, row: u32, direction: usize) -> usize {
        let own = IVec2::new(column as i32, row as i32);
        let next = own + IVec2::from(STEPS[direction]);
        let place = if next.clamp(IVec2::ZERO, self.cells.as_ivec2()) == next { next } else { own };
        (place.y * (self.cells.x as i32 + 1) + place.x) as usize
    }

    fn run(&self, ground: &mut Ground, progress: Progress) -> Result<(), Cancelled> {
        let rounds = (self.showers + self.slides) as f32;
        let grid = self.grid();
        let first = |column, row, _| {
            ground.land.between(Vec2::new(column as f32, row as f32) * self.land_cells / self.cells)
        };
        let first = Heightfield::from_fn(grid, first);
        let mut columns: Vec<Column> = first.heights.iter().map(|&height| Vec4::X * height).collect();
        let mut pipes = vec![Vec4::ZERO; columns.len()];
        for (round, shower) in self.each_shower().enumerate() {
            progress.report(round as f32 / rounds)?;
            pipes = tabulate(grid, |column, row, own| shower.pour(&columns, pipes[own], column, row, own));
            columns = tabulate(grid, |column, row, own| shower.wash(&columns, &pipes, column, row, own));
        }
        for round in 0..self.slides {
            progress.report((self.showers + round) as f32 / rounds)?;
            columns = tabulate(grid, |column, row, own| self.slide(&columns, column, row, own));
        }
        let change = Heightfield::from_fn(grid, |_, _, sample| columns[sample].y + columns[sample].w);
        let settled = |column, row, sample: usize| {
            let place = Vec2::new(column as f32, row as f32) * self.cells / self.land_cells;
            let (change, maps) = (change.between(place), TerrainMaps::unpack(ground.maps[sample]));
            // A deposit buries the detail that the simulation's grid is too coarse for.
            let buried = saturate(change / (0.25 * self.cell.min_element()));
            let height = mix(ground.land.heights[sample], first.between(place), 0.8 * buried) + change;
            (height, TerrainMaps { sediment: greater(maps.sediment, buried), ..maps }.pack())
        };
        (ground.land.heights, ground.maps) = tabulate(ground.land.grid, settled).into_iter().unzip();
        Ok(())
    }

    fn slide(&self, columns: &[Column], column: u32, row: u32, own: usize) -> Column {
        let mut gained = 0.0;
        for (direction, step) in STEPS.into_iter().enumerate() {
            let step_up = columns[self.neighbour(column, row, direction)] - columns[own];
            let rise = step_up.x + step_up.y;
            let rest = self.talus * (IVec2::from(step).as_vec2() * self.cell).length();
            gained += rise - rise.clamp(-rest, rest);
        }
        columns[own] + Vec4::Y * (gained * self.sliding)
    }

    /// The depth of water that leaves by each of four pipes (Mei, Decaudin and Hu 2007).
    fn pour(&self, columns: &[Column], earlier: Vec4, column: u32, row: u32, own: usize) -> Vec4 {
        let heads = Vec4::from_array(std::array::from_fn(|direction| {
            let drop = columns[own] - columns[self.neighbour(column, row, direction)];
            drop.x + drop.y + drop.z
        }));
        let pipes = (earlier * 0.7 + heads * 0.15).max(Vec4::ZERO);
        pipes * lesser(0.8 * columns[own].z / greater(pipes.element_sum(), 1e-20), 1.0)
    }

    /// Moves water and silt along the pipes, then lifts or drops silt towards what the flow can carry.
    fn wash(&self, columns: &[Column], pipes: &[Vec4], column: u32, row: u32, own: usize) -> Column {
        let here = columns[own];
        let load = |column: Column| Vec2::new(1.0, column.w / greater(column.z, 1e-20));
        let discharge = pipes[own].element_sum();
        let mut held = Vec2::new(here.z, here.w) - load(here) * discharge;
        let mut drop = 0.0;
        for direction in 0..4 {
            let neighbour = self.neighbour(column, row, direction);
            let there = columns[neighbour];
            if neighbour != own {
                held += load(there) * pipes[neighbour][direction ^ 1];
            }
            drop = greater(drop, (here.x - there.x) + (here.y - there.y));
        }
        let tilt = drop / Vec2::new(drop, self.cell.min_element()).length();
        let speed = lesser(discharge / (25.0 * self.rain), 3.0).sqrt();
        let spare = self.carrying * 2.5 * tilt * speed * discharge - held.y;
        // Water digs no deeper than the ground that it runs on to.
        let lifted = lesser(spare * 0.2, drop * 0.1);
        Vec4::new(here.x, here.y - lifted, held.x * 0.98 + self.rain, held.y + lifted)
    }
}
