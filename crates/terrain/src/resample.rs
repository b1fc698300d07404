//! Moving heights from one grid to another: cubic when enlarging, averaged when reducing or blurring.

use glam::Vec4;

use crate::Grid;
use crate::math::{floor, greater, lesser};
use crate::rows::each_row;

/// Rows that are filtered side by side, since each sum along a row must be taken in order.
const LANES: usize = 8;

/// For each target sample along one axis, the source samples that it reads and their weights.
struct Taps {
    count: usize,
    taps: Vec<(u32, f32)>,
    /// For each target sample of a cubic, how far it lies from its second tap to its third. Empty when averaging.
    fractions: Vec<f32>,
}

impl Taps {
    /// Each axis is its number of samples and its cell; `blur` is a radius in the same unit as the cells.
    fn new((sources, source_cell): (u32, f32), (targets, target_cell): (u32, f32), blur: f32) -> Self {
        let stride = f64::from(target_cell) / f64::from(source_cell);
        let radius = (stride as f32).max(blur / source_cell).min(sources as f32);
        let averaged = radius > 1.01;
        let reach = if averaged { floor(radius) + 1 } else { 2 };
        let last = f64::from(sources - 1);
        let mut taps = Vec::with_capacity(targets as usize * 2 * reach as usize);
        let mut fractions = Vec::new();
        for target in 0..targets {
            let place = (f64::from(target) - f64::from(targets - 1) * 0.5) * stride + last * 0.5;
            let place = place.clamp(0.0, last) as f32;
            fractions.extend((!averaged).then_some(place - floor(place) as f32));
            let first = taps.len();
            taps.extend((floor(place) + 1 - reach..=floor(place) + reach).map(|source| {
                let distance = (source as f32 - place).abs();
                let weight =
                    if averaged { (1.0 - distance / radius).max(0.0) } else { catmull_rom(distance) };
                (source.clamp(0, sources as i32 - 1) as u32, weight)
            }));
            let total: f32 = taps[first..].iter().map(|tap| tap.1).sum();
            taps[first..].iter_mut().for_each(|tap| tap.1 /= total);
        }
        Self { count: 2 * reach as usize, taps, fractions }
    }

    /// A target sample that stays between the source samples around it. `source` gives their heights.
    fn bounded(&self, target: usize, source: impl Fn(usize) -> f32) -> f32 {
        let taps = &self.taps[target * self.count..][..self.count];
        let height = |tap: usize| source(taps[tap].0 as usize);
        let Some(&fraction) = self.fractions.get(target) else {
            // Counting from one of them keeps level ground exactly level.
            let middle = height(self.count / 2 - 1);
            return middle + (0..self.count).map(|tap| taps[tap].1 * (height(tap) - middle)).sum::<f32>();
        };
        let (from, to) = (height(1), height(2));
        // At an edge a tap repeats its neighbour, and the slope carries on instead.
        let step = |tap: usize| {
            if taps[tap].0 == taps[tap + 1].0 { to - from } else { height(tap + 1) - height(tap) }
        };
        monotone_cubic(from, to, [step(0), step(2)], fraction)
    }
}

/// Catmull-Rom with its slopes limited as by Fritsch and Carlson (1980), so that it cannot overshoot.
/// `beside` is the rise over the cell before and over the cell after.
fn monotone_cubic(from: f32, to: f32, beside: [f32; 2], fraction: f32) -> f32 {
    let rise = to - from;
    let [leaving, arriving] = beside.map(|other| match other * rise > 0.0 {
        true => lesser(0.5 * (other + rise).abs(), 3.0 * lesser(other.abs(), rise.abs())).copysign(rise),
        false => 0.0,
    });
    let bend = 3.0 * rise - 2.0 * leaving - arriving + fraction * (leaving + arriving - 2.0 * rise);
    let height = from + fraction * (leaving + fraction * bend);
    lesser(greater(height, lesser(from, to)), greater(from, to))
}

fn catmull_rom(distance: f32) -> f32 {
    if distance < 1.0 {
        1.0 + distance * distance * (1.5 * distance - 2.5)
    } else {
        -0.5 * (distance - 1.0) * (2.0 - distance) * (2.0 - distance)
    }
}

/// With no height beyond those around it.
pub(crate) fn bounded(sources: &[f32], from: Grid, grid: Grid) -> Vec<f32> {
    let across = Taps::new((from.columns, from.cell.x), (grid.columns, grid.cell.x), 0.0);
    let down = Taps::new((from.rows, from.cell.y), (grid.rows, grid.cell.y), 0.0);
    let width = from.columns as usize;
    let mut heights = vec![0.0; grid.samples()];
    each_row(&mut heights, grid.columns as usize, |row, heights| {
        let in_column = |column| down.bounded(row, |source| sources[source * width + column]);
        let line = Vec::from_iter((0..width).map(in_column));
        for (column, height) in heights.iter_mut().enumerate() {
            *height = across.bounded(column, |source| line[source]);
        }
    });
    heights
}

/// `blur` is a radius to average over, in the unit of the cells.
pub(crate) fn filtered(sources: &[f32], from: Grid, grid: Grid, blur: f32) -> Vec<f32> {
    let across = Taps::new((from.columns, from.cell.x), (grid.columns, grid.cell.x), blur);
    let down = Taps::new((from.rows, from.cell.y), (grid.rows, grid.cell.y), blur);
    let width = from.columns as usize;
    let mut heights = vec![0.0; grid.samples()];
    let columns = grid.columns as usize;
    each_row(&mut heights, columns * LANES, |block, heights| {
        let (mut line, mut lines) = (vec![0.0; width], vec![[Vec4::ZERO; LANES / 4]; width]);
        let rows = down.taps.chunks_exact(down.count).skip(block * LANES).take(LANES);
        for (lane, taps) in rows.enumerate() {
            line.fill(0.0);
            for &(source, weight) in taps.iter().filter(|tap| tap.1 != 0.0) {
                add_scaled(&mut line, &sources[source as usize * width..][..width], weight);
            }
            lines
                .iter_mut()
                .zip(&line)
                .for_each(|(lanes, &height)| lanes[lane / 4].as_mut()[lane % 4] = height);
        }
        let sums = Vec::from_iter(across.taps.chunks_exact(across.count).map(|taps| {
            taps.iter().fold([Vec4::splat(-0.0); LANES / 4], |sums, &(source, weight)| {
                let heights = &lines[source as usize];
                [sums[0] + weight * heights[0], sums[1] + weight * heights[1]]
            })
        }));
        for (lane, heights) in (0..LANES).zip(heights.chunks_exact_mut(columns)) {
            heights
                .iter_mut()
                .zip(&sums)
                .for_each(|(height, sums)| *height = sums[lane / 4].as_ref()[lane % 4]);
        }
    });
    heights
}

fn add_scaled(sums: &mut [f32], heights: &[f32], weight: f32) {
    let ((sums, rest), (heights, more)) = (sums.as_chunks_mut::<4>(), heights.as_chunks::<4>());
    for (sums, &heights) in sums.iter_mut().zip(heights) {
        *sums = (Vec4::from(*sums) + weight * Vec4::from(heights)).into();
    }
    rest.iter_mut().zip(more).for_each(|(sum, height)| *sum += weight * height);
}
