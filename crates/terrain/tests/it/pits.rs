//! Whether land drains. The engine's tests use this too.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use burysu_terrain::Heightfield;

/// The share of the land that lies in hollows deeper than a hundredth of its relief.
pub fn deep_pits(land: &Heightfield) -> f64 {
    let ((low, high), side) = (land.range(), land.grid.columns as usize);
    let level = |sample: usize| ((land.heights[sample] - low) / (high - low) * 1e6) as u32;
    let is_border = |sample: usize| [sample % side, sample / side].iter().any(|at| at % (side - 1) == 0);
    let mut seen: Vec<bool> = (0..side * side).map(is_border).collect();
    let mut shore: BinaryHeap<_> = (0..side * side)
        .filter(|&sample| seen[sample])
        .map(|sample| Reverse((level(sample), sample)))
        .collect();
    let mut deep = 0;
    while let Some(Reverse((water, sample))) = shore.pop() {
        deep += u32::from(water > level(sample) + 10_000);
        for step in [1, side - 1, side, side + 1] {
            for next in [sample + step, sample.wrapping_sub(step)] {
                if seen.get(next) == Some(&false) {
                    seen[next] = true;
                    shore.push(Reverse((water.max(level(next)), next)));
                }
            }
        }
    }
    f64::from(deep) / (side * side) as f64
}
