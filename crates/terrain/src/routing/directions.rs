//! The ways that water can leave a sample.

use crate::Grid;

/// Steps to the eight neighbours, cardinals first. Flipping the lowest bit of a direction reverses it.
pub(crate) const STEPS: [(i32, i32); 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1)];
/// The direction of a sample whose water leaves the map.
pub(crate) const OUTLET: u8 = 8;
/// The direction of a sample that has none yet.
pub(crate) const UNROUTED: u8 = 9;

/// From a sample's index to its neighbour's in each direction, and 0 for what is no step.
pub(super) fn offsets(grid: Grid) -> [isize; 16] {
    let mut offsets = [0; 16];
    for (offset, (east, south)) in offsets.iter_mut().zip(STEPS) {
        *offset = south as isize * grid.columns as isize + east as isize;
    }
    offsets
}

/// [`OUTLET`] along the border and wherever `is_sink(index)`, [`UNROUTED`] elsewhere.
pub(crate) fn outlets(grid: Grid, is_sink: impl Fn(usize) -> bool + Sync) -> Vec<u8> {
    crate::rows::tabulate(grid, |column, row, sample| {
        let border = column == 0 || row == 0 || column == grid.columns - 1 || row == grid.rows - 1;
        if border || is_sink(sample) { OUTLET } else { UNROUTED }
    })
}
