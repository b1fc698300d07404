//! Threads where there are any. Work is cut by its size alone, so their number never changes a result.
//!
//! `burysu-tasks` is not used, since this crate is packaged by itself.

/// Calls `work` with each run of `grain` items and the index of its first. One run wakes no thread.
pub fn for_each_run<T: Send>(items: &mut [T], grain: usize, work: impl Fn(usize, &mut [T]) + Sync) {
    #[cfg(not(target_arch = "wasm32"))]
    if items.len() > grain {
        use rayon::prelude::*;
        return items.par_chunks_mut(grain).enumerate().for_each(|(run, items)| work(run * grain, items));
    }
    items.chunks_mut(grain).enumerate().for_each(|(run, items)| work(run * grain, items));
}

/// Sets each item to a function of its index.
pub fn fill<T: Send>(items: &mut [T], grain: usize, value: impl Fn(usize) -> T + Sync) {
    for_each_run(items, grain, |first, run| {
        for (index, item) in (first..).zip(run) {
            *item = value(index);
        }
    });
}

/// Runs both, side by side if `items` are enough to repay a thread.
pub fn join(items: usize, left: impl FnOnce() + Send, right: impl FnOnce() + Send) {
    if items > 16_384 {
        #[cfg(not(target_arch = "wasm32"))]
        return rayon::join(left, right).0;
    }
    left();
    right();
}
