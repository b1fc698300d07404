//! Row-by-row work on grids, in parallel where there are threads.

#[cfg(not(target_arch = "wasm32"))]
use rayon::prelude::*;

use crate::Grid;

/// Fewer samples than this take longer to hand to another thread than to work out.
#[cfg(not(target_arch = "wasm32"))]
const LEAST_FOR_A_THREAD: usize = 1 << 14;

/// Calls `work` with the index and the values of every row.
pub(crate) fn each_row<T: Send>(values: &mut [T], columns: usize, work: impl Fn(usize, &mut [T]) + Sync) {
    #[cfg(not(target_arch = "wasm32"))]
    let rows = values.par_chunks_mut(columns).with_min_len(LEAST_FOR_A_THREAD.div_ceil(columns));
    #[cfg(target_arch = "wasm32")]
    let rows = values.chunks_mut(columns);
    rows.enumerate().for_each(|(row, values)| work(row, values));
}

/// The value of `sample(column, row, index)` at every sample of a grid.
pub(crate) fn tabulate<T: Send + Clone + Default>(
    grid: Grid,
    sample: impl Fn(u32, u32, usize) -> T + Sync,
) -> Vec<T> {
    let columns = grid.columns as usize;
    let mut values = vec![T::default(); grid.samples()];
    each_row(&mut values, columns, |row, values| {
        for (column, value) in values.iter_mut().enumerate() {
            *value = sample(column as u32, row as u32, row * columns + column);
        }
    });
    values
}
