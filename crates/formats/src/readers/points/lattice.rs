//! Finds the rows and columns of points that were written from a grid.

use std::collections::HashSet;

use crate::readers::rows::LONGEST_SIDE;

/// How far, in cells, the rounding of a printed coordinate may have moved it.
const TOLERANCE: f64 = 0.3;

/// Evenly spaced cells along x or y.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// The centre of the first cell, which is the lowest.
    pub first: f64,
    pub step: f64,
    pub count: usize,
}

impl Axis {
    /// The cell that a coordinate lies in, and how far past its centre, in cells.
    pub fn locate(self, coordinate: f64) -> (usize, f64) {
        let position = (coordinate - self.first) / self.step;
        let cell = ((position + 0.5) as usize).min(self.count - 1);
        (cell, position - cell as f64)
    }

    /// The axis on whose centres all these coordinates lie, if there is one. It may have empty cells.
    pub fn through(coordinates: impl Iterator<Item = f64>) -> Option<Self> {
        let mut seen = HashSet::new();
        let mut last = None;
        for bits in coordinates.map(f64::to_bits) {
            if last.replace(bits) != Some(bits) && seen.insert(bits) && seen.len() as u64 > LONGEST_SIDE {
                return None;
            }
        }
        let mut lines = Vec::from_iter(seen.into_iter().map(f64::from_bits));
        lines.sort_unstable_by(f64::total_cmp);
        let (first, extent) = (*lines.first()?, lines.last()? - lines.first()?);
        // Arithmetic leaves one line with several spellings.
        lines.dedup_by(|next, kept| *next - *kept < extent * 1e-6);
        let mut gaps = Vec::from_iter(lines.windows(2).map(|pair| pair[1] - pair[0]));
        gaps.sort_unstable_by(f64::total_cmp);
        [*gaps.get(gaps.len() / 2)?, gaps[0]].into_iter().find_map(|typical| {
            let single = gaps.iter().filter(|&gap| (0.6..1.6).contains(&(gap / typical)));
            let rough = single.clone().sum::<f64>() / single.count() as f64;
            let steps: f64 = gaps.iter().map(|gap| (gap / rough).round()).sum();
            if !(1.0..LONGEST_SIDE as f64).contains(&steps) || gaps[0] < rough / 2.0 + extent * 1e-9 {
                return None;
            }
            let axis = Self { first, step: extent / steps, count: steps as usize + 1 };
            lines.iter().all(|&line| axis.locate(line).1.abs() <= TOLERANCE).then_some(axis)
        })
    }
}
