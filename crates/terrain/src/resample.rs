//! Moving heights from one grid to another: cubic when enlarging, averaged when reducing or blurring.

use glam::Vec2;

use crate::math::{floor, mix};
use crate::rows::each_row;
use crate::{Grid, Heightfield};

/// For each target sample along one axis, the source samples that it reads and their weights.
struct Taps {
    count: usize,
    taps: Vec<(u32, f32)>,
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
        for target in 0..targets {
            let place = (f64::from(target) - f64::from(targets - 1) * 0.5) * stride + last * 0.5;
            let place = place.clamp(0.0, last) as f32;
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
        Self { count: 2 * reach as usize, taps }
    }
}

fn catmull_rom(distance: f32) -> f32 {
    if distance < 1.0 {
        1.0 + distance * distance * (1.5 * distance - 2.5)
    } else {
        -0.5 * (distance - 1.0) * (2.0 - distance) * (2.0 - distance)
    }
}

impl Heightfield {
    /// The bilinear height at a fractional column and row.
    pub(crate) fn between(&self, place: Vec2) -> f32 {
        let Grid { columns, rows, .. } = self.grid;
        let place = place.max(Vec2::ZERO).min(self.grid.cells());
        let (column, row) = ((place.x as i32).min(columns as i32 - 2), (place.y as i32).min(rows as i32 - 2));
        let along = |row: i32| {
            let pair = &self.heights[row as usize * columns as usize + column as usize..][..2];
            mix(pair[0], pair[1], place.x - column as f32)
        };
        mix(along(row), along(row + 1), place.y - row as f32)
    }

    /// The same land on another grid. Beyond this one's edge, the nearest edge answers.
    pub async fn resampled(&self, grid: Grid) -> Self {
        if grid == self.grid { self.clone() } else { self.filtered(grid, 0.0).await }
    }

    pub(crate) async fn into_resampled(self, grid: Grid) -> Self {
        if grid == self.grid { self } else { self.filtered(grid, 0.0).await }
    }

    /// Much like [`Heightfield::blurred`], at a cost that does not grow with the radius.
    pub(crate) async fn softened(&self, radius: f32) -> Self {
        let samples = (self.grid.extent() / (0.4 * radius)).ceil() + 1.0;
        let coarse = self.grid.with_samples(
            (samples.x as u32).clamp(2, self.grid.columns),
            (samples.y as u32).clamp(2, self.grid.rows),
        );
        self.filtered(coarse, radius).await.into_resampled(self.grid).await
    }

    /// The land averaged over `radius`, in the unit of the grid's cells.
    pub(crate) async fn blurred(&self, radius: f32) -> Self {
        self.filtered(self.grid, radius).await
    }

    pub(crate) async fn filtered(&self, grid: Grid, blur: f32) -> Self {
        let from = self.grid;
        let across = Taps::new((from.columns, from.cell.x), (grid.columns, grid.cell.x), blur);
        let down = Taps::new((from.rows, from.cell.y), (grid.rows, grid.cell.y), blur);
        let width = from.columns as usize;
        let mut heights = vec![0.0; grid.samples()];
        each_row(&mut heights, grid.columns as usize, |row, heights| {
            let mut line = vec![0.0; width];
            for &(source, weight) in
                down.taps[row * down.count..][..down.count].iter().filter(|tap| tap.1 != 0.0)
            {
                for (sum, height) in line.iter_mut().zip(&self.heights[source as usize * width..]) {
                    *sum += weight * height;
                }
            }
            for (height, taps) in heights.iter_mut().zip(across.taps.chunks_exact(across.count)) {
                *height = taps.iter().map(|&(source, weight)| weight * line[source as usize]).sum();
            }
        })
        .await;
        Self { grid, heights }
    }
}
