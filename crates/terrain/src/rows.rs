//! Row-by-row work on grids: in parallel where there are threads, and in slices everywhere.

#[cfg(not(target_arch = "wasm32"))]
use rayon::prelude::*;

use crate::{Grid, Heightfield, breathe};

/// Samples handled between two breaths.
pub(crate) const SLICE: usize = if cfg!(target_arch = "wasm32") { 1 << 13 } else { 1 << 18 };

/// Calls `work` with the index and the values of every row.
pub(crate) async fn each_row<T: Send>(
    values: &mut [T],
    columns: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    let rows_in_slice = SLICE.div_ceil(columns);
    for (slice, values) in values.chunks_mut(rows_in_slice * columns).enumerate() {
        #[cfg(not(target_arch = "wasm32"))]
        let rows = values.par_chunks_mut(columns).with_min_len((1usize << 14).div_ceil(columns));
        #[cfg(target_arch = "wasm32")]
        let rows = values.chunks_mut(columns);
        rows.enumerate().for_each(|(row, values)| work(slice * rows_in_slice + row, values));
        breathe().await;
    }
}

/// The value of `sample(column, row, index)` at every sample of a grid.
pub(crate) async fn tabulate<T: Send + Clone + Default>(
    grid: Grid,
    sample: impl Fn(u32, u32, usize) -> T + Sync,
) -> Vec<T> {
    let columns = grid.columns as usize;
    let mut values = vec![T::default(); grid.samples()];
    each_row(&mut values, columns, |row, values| {
        for (column, value) in values.iter_mut().enumerate() {
            *value = sample(column as u32, row as u32, row * columns + column);
        }
    })
    .await;
    values
}

impl Heightfield {
    pub(crate) async fn from_fn(grid: Grid, sample: impl Fn(u32, u32, usize) -> f32 + Sync) -> Self {
        Self { grid, heights: tabulate(grid, sample).await }
    }

    /// Replaces every height by `change(height, index)`.
    pub(crate) async fn update(&mut self, change: impl Fn(f32, usize) -> f32 + Sync) {
        let columns = self.grid.columns as usize;
        each_row(&mut self.heights, columns, |row, heights| {
            for (column, height) in heights.iter_mut().enumerate() {
                *height = change(*height, row * columns + column);
            }
        })
        .await;
    }
}
