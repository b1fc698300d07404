//! What the stages that work along streams share.
//!
//! They read the streams off the flow map, and route no water themselves: routing would let a stroke in one
//! place move streams far below it.

use crate::math::greater;
use crate::slope_limit::limit_slopes;
use crate::{Ground, Heightfield, MapParams, TerrainMaps, flow};

/// `value(flow, sample)` along the middle of each stream with more than the `least` flow, and 0 elsewhere.
pub(super) fn along_streams(
    ground: &Ground,
    map: &MapParams,
    least: f32,
    value: impl Fn(f32, usize) -> f32 + Sync,
) -> Heightfield {
    let grid = ground.land.grid;
    let flow_at = |column: u32, row: u32| {
        TerrainMaps::unpack(ground.maps[row as usize * grid.columns as usize + column as usize]).flow
    };
    // A sample on a stream's bank has a neighbour with this much more flow.
    let bank = 0.65 * flow::fall(grid.scaled(1.0 / map.size)) * grid.cell.min_element() / map.size;
    Heightfield::from_fn(grid, |column, row, sample| {
        let flow = flow_at(column, row);
        if flow <= least {
            return 0.0;
        }
        let across =
            greater(flow_at(column.saturating_sub(1), row), flow_at((column + 1).min(grid.columns - 1), row));
        let down =
            greater(flow_at(column, row.saturating_sub(1)), flow_at(column, (row + 1).min(grid.rows - 1)));
        if greater(across, down) - flow < bank { value(flow, sample) } else { 0.0 }
    })
}

/// The most flow within two samples of one. A stream's line runs between the samples, so their own flows
/// flicker.
pub(super) fn flow_round(ground: &Ground, sample: usize) -> f32 {
    let (columns, rows) = (ground.land.grid.columns as usize, ground.land.grid.rows as usize);
    let near = |middle: usize, count: usize| middle.saturating_sub(2)..count.min(middle + 3);
    near(sample / columns, rows)
        .flat_map(|row| &ground.maps[row * columns..][near(sample % columns, columns)])
        .fold(0.0, |most, &maps| greater(most, TerrainMaps::unpack(maps).flow))
}

/// Widens each value into a cone that falls to 0 at `slope`.
pub(super) fn cones(mut peaks: Heightfield, slope: f32) -> Heightfield {
    let grid = peaks.grid;
    let (columns, rows) = (grid.columns as usize, grid.rows as usize);
    if columns < 3 || rows < 3 {
        return peaks;
    }
    peaks.update(|peak, _| -peak);
    let falls = vec![slope * grid.cell.max_element(); grid.samples()];
    // One pass leaves steps between its strips.
    limit_slopes(&mut peaks, &falls);
    limit_slopes(&mut peaks, &falls);
    peaks.update(|peak, _| -peak);
    // The sweeps leave the border out, where it would stand as a lip.
    for line in peaks.heights.chunks_exact_mut(columns) {
        (line[0], line[columns - 1]) = (line[1], line[columns - 2]);
    }
    peaks.heights.copy_within(columns..2 * columns, 0);
    peaks.heights.copy_within((rows - 2) * columns..(rows - 1) * columns, (rows - 1) * columns);
    peaks
}
