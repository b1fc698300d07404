//! Row-by-row work on grids, in parallel where there are threads.

use burysu_tasks::parallel;
#[cfg(not(target_arch = "wasm32"))]
use rayon::prelude::*;

use crate::Grid;

/// Fewer samples than this take longer to hand to another thread than to work out.
#[cfg(not(target_arch = "wasm32"))]
const LEAST_FOR_A_THREAD: usize = 1 << 14;

/// Rows that are one thread's work, where a row alone is too little.
pub(crate) const BAND: usize = 64;

/// Calls `work` with the index and the values of every row.
pub(crate) fn each_row<T: Send>(values: &mut [T], columns: usize, work: impl Fn(usize, &mut [T]) + Sync) {
    #[cfg(not(target_arch = "wasm32"))]
    let rows = values.par_chunks_mut(columns).with_min_len(LEAST_FOR_A_THREAD.div_ceil(columns));
    #[cfg(target_arch = "wasm32")]
    let rows = values.chunks_mut(columns);
    rows.enumerate().for_each(|(row, values)| work(row, values));
}

/// Two values for every sample, as [`tabulate`] gives one.
pub(crate) fn tabulate_pairs<T: Send + Clone + Default, U: Send + Clone + Default>(
    grid: Grid,
    sample: impl Fn(u32, u32, usize) -> (T, U) + Sync,
) -> (Vec<T>, Vec<U>) {
    tabulate_pairs_with(grid, |(): &mut (), column, row, index| sample(column, row, index))
}

/// The same, with something that the samples of a row hand on from west to east.
pub(crate) fn tabulate_pairs_with<S: Default, T: Send + Clone + Default, U: Send + Clone + Default>(
    grid: Grid,
    sample: impl Fn(&mut S, u32, u32, usize) -> (T, U) + Sync,
) -> (Vec<T>, Vec<U>) {
    let columns = grid.columns as usize;
    let (mut firsts, mut seconds) = (vec![T::default(); grid.samples()], vec![U::default(); grid.samples()]);
    parallel::map(
        firsts.chunks_mut(columns).zip(seconds.chunks_mut(columns)).enumerate(),
        |(row, (firsts, seconds))| {
            let mut state = S::default();
            for (column, (first, second)) in firsts.iter_mut().zip(seconds).enumerate() {
                (*first, *second) = sample(&mut state, column as u32, row as u32, row * columns + column);
            }
        },
    );
    (firsts, seconds)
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
