//! Thermal and hydraulic erosion. The twin of `erosion.wgsl`.
//!
//! A broad pass runs on a grid of limited size, so that every resolution weathers alike, and lays its change on the
//! land. A short fine pass then runs on the land's own samples. Whatever leaves one sample enters another, and the
//! border is closed: no mass is made or lost.
//!
//! The fine pass goes over large land in bands, which each fit a storage buffer. Nothing moves further than a sample
//! in a step, so with a margin a band comes out just as the whole would.

use burysu_scene::Erosion;
use burysu_tasks::{Cancelled, Progress};
use glam::{IVec2, Vec2, Vec4};

use super::shaping::Shaping;
use crate::math::{greater, lesser, mix, saturate};
use crate::routing::STEPS;
use crate::rows::{tabulate, tabulate_pairs};
use crate::twin_struct::vec2f;
use crate::workspace::Context;
use crate::{Grid, Ground, Heightfield, TerrainError, TerrainMaps};

/// Of the broad pass.
const RESOLUTION: u32 = 513;
/// Of either kind in the fine pass, at the full amounts.
const FINE_STEPS: f32 = 24.0;
const SAMPLES_IN_BAND: u32 = 1 << 21;

twin_struct! {
    /// The numbers of one step. Lengths are in metres.
    pub struct ErosionParams {
        /// Of the band that is simulated.
        cells: vec2f,
        cell: vec2f,
        /// The land's own cells, to which the change is enlarged.
        land_cells: vec2f,
        /// The simulation's cells over all of the land.
        whole_cells: vec2f,
        /// The band's first row among those.
        top: u32,
        /// The rows of the land that it settles.
        first_row: u32,
        rows: u32,
        spare_a: u32,
        spare_b: vec2f,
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
        let passes = ErosionParams::passes(self, ground.land.grid);
        for (number, bands) in passes.iter().enumerate() {
            let [from, to] = [number, number + 1].map(|done| done as f32 / passes.len() as f32);
            run_pass(bands, &mut ground, context.progress.part(from, to))?;
        }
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

fn run_pass(bands: &[ErosionParams], ground: &mut Ground, progress: Progress) -> Result<(), Cancelled> {
    let before = ground.land.clone();
    for (number, band) in bands.iter().enumerate() {
        let [from, to] = [number, number + 1].map(|done| done as f32 / bands.len() as f32);
        band.run(&before, ground, progress.part(from, to))?;
    }
    Ok(())
}

impl ErosionParams {
    /// The bands of each pass. All the bands of a pass start from the land that the last pass left.
    pub fn passes(erosion: &Erosion, land: Grid) -> Vec<Vec<Self>> {
        let broad = land.at_most(RESOLUTION);
        let fineness = broad.cells().max_element() / (RESOLUTION - 1) as f32;
        let mut passes = vec![vec![Self::of(erosion, broad, land, 100.0, fineness)]];
        if erosion.algorithm > 1 && broad != land {
            passes.push(Self::of(erosion, land, land, FINE_STEPS, 1.0).bands(SAMPLES_IN_BAND));
        }
        passes
    }

    /// `steps` are those at the full amounts, on a grid with a `fineness` of 1.
    fn of(erosion: &Erosion, grid: Grid, land: Grid, steps: f32, fineness: f32) -> Self {
        // Rock spreads as the root of the time, so the square makes the amount feel even.
        let slides = steps * (erosion.thermal * fineness) * (erosion.thermal * fineness);
        let showers = (steps * fineness * erosion.hydraulic.sqrt()).ceil();
        Self {
            cells: grid.cells(),
            cell: grid.cell,
            land_cells: land.cells(),
            whole_cells: grid.cells(),
            top: 0,
            first_row: 0,
            rows: land.rows,
            spare_a: 0,
            spare_b: Vec2::ZERO,
            talus: libm::tanf(erosion.talus.to_radians()),
            sliding: 0.11 * slides / slides.ceil().max(1.0),
            slides: slides.ceil() as u32,
            showers: showers as u32,
            rain: 0.003 * grid.cell.min_element(),
            carrying: erosion.hydraulic.sqrt(),
        }
    }

    /// Of a pass on the land's own samples.
    fn bands(self, most_samples: u32) -> Vec<Self> {
        let [columns, rows] = self.size();
        let margin = 2 * self.showers + self.slides + 1;
        let kept = (most_samples / columns).saturating_sub(2 * margin).max(margin);
        let kept = if columns * rows <= most_samples { rows } else { rows.div_ceil(rows.div_ceil(kept)) };
        let band = |first_row: u32| {
            let (top, end) = (first_row.saturating_sub(margin), rows.min(first_row + kept + margin));
            let cells = self.cells.with_y((end - top - 1) as f32);
            Self { cells, top, first_row, rows: kept.min(rows - first_row), ..self }
        };
        (0..rows).step_by(kept as usize).map(band).collect()
    }

    /// The columns and rows of the land that it settles.
    pub fn settled_size(&self) -> [u32; 2] {
        [self.land_cells.x as u32 + 1, self.rows]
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

    fn run(&self, before: &Heightfield, ground: &mut Ground, progress: Progress) -> Result<(), Cancelled> {
        let rounds = (self.showers + self.slides) as f32;
        let grid = self.grid();
        let first = |column, row, _| {
            before.between(
                Vec2::new(column as f32, (row + self.top) as f32) * self.land_cells / self.whole_cells,
            )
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
        let start = (self.first_row * before.grid.columns) as usize;
        let settled = |column, row, sample: usize| {
            let (sample, place) = (start + sample, Vec2::new(column as f32, (row + self.first_row) as f32));
            let place = place * self.whole_cells / self.land_cells - Vec2::Y * self.top as f32;
            let (change, maps) = (change.between(place), TerrainMaps::unpack(ground.maps[sample]));
            // A deposit buries the detail that the simulation's grid is too coarse for.
            let buried = saturate(change / (0.25 * self.cell.min_element()));
            let height = mix(before.heights[sample], first.between(place), 0.8 * buried) + change;
            (height, TerrainMaps { sediment: greater(maps.sediment, buried), ..maps }.pack())
        };
        let (heights, maps) = tabulate_pairs(Grid { rows: self.rows, ..before.grid }, settled);
        ground.land.heights[start..][..heights.len()].copy_from_slice(&heights);
        ground.maps[start..][..maps.len()].copy_from_slice(&maps);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::wobble;

    fn rough(grid: Grid) -> Ground {
        let land =
            Heightfield::from_fn(grid, |_, _, sample| 60.0 * wobble(grid.position_of(sample) / 90.0, 1, 5));
        Ground::new(land, vec![TerrainMaps::NONE.pack(); grid.samples()])
    }

    fn eroded(passes: &[Vec<ErosionParams>], grid: Grid) -> Ground {
        let mut ground = rough(grid);
        for bands in passes {
            run_pass(bands, &mut ground, Progress::new(&|_| Ok(()))).unwrap();
        }
        ground
    }

    #[test]
    fn bands_come_out_as_the_whole_would() {
        let erosion = Erosion { thermal: 0.5, hydraulic: 0.3, ..Erosion::default() };
        let grid = Grid { columns: 21, rows: 400, cell: Vec2::splat(2.0) };
        let whole = ErosionParams::of(&erosion, grid, grid, FINE_STEPS, 1.0);
        let bands = whole.bands(21 * 150);
        assert!(bands.len() > 3);
        assert!(eroded(&[bands], grid) == eroded(&[vec![whole]], grid));
    }

    #[test]
    fn only_new_scenes_lose_the_cliffs_that_are_finer_than_the_broad_pass() {
        let grid = Grid { columns: 2049, rows: 41, cell: Vec2::splat(2.0) };
        let [old, new] = [1, Erosion::default().algorithm].map(|algorithm| {
            let erosion = Erosion { thermal: 1.0, talus: 30.0, algorithm, ..Erosion::default() };
            let land = eroded(&ErosionParams::passes(&erosion, grid), grid).land;
            land.heights.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 2.0).count()
        });
        assert!(new * 2 < old, "{old} steps of over 45 degrees became {new}");
    }
}
