//! Heights for the coarse levels of the ground's mesh, which keep its summits and ridges.
//!
//! A level that took every other sample of the last would cut off each crest that fell between two of them. So such a
//! crest hands its height to the higher of its neighbours. It moves by less than a triangle, and the skyline stays.
//!
//! The levels lie one below the other, in rows as long as the first's. `crest_height` of `rings.wgsl` reads them.

use burysu_terrain::Heightfield;

/// A level's heights, row by row.
struct Level {
    heights: Vec<f32>,
    columns: usize,
}

/// Every level from that of two cells to that of one sample.
pub(super) fn crest_levels(field: &Heightfield) -> Vec<f32> {
    let [cells_across, cells_down] = field.grid.sides().map(|samples| samples as usize - 1);
    let width = cells_across / 2 + 1;
    let levels = cells_across.max(cells_down).ilog2() as usize + 1;
    let mut packed = vec![0.0; width * (cells_down + levels + 1)];
    let mut level = halved(&field.heights, cells_across + 1);
    for finer in 0..levels {
        let first_row = cells_down - (cells_down >> finer) + finer;
        for (to, from) in
            packed[first_row * width..].chunks_mut(width).zip(level.heights.chunks(level.columns))
        {
            to[..from.len()].copy_from_slice(from);
        }
        level = halved(&level.heights, level.columns);
    }
    packed
}

fn halved(heights: &[f32], columns: usize) -> Level {
    let rows = heights.len() / columns;
    let own = columns.div_ceil(2);
    let kept = heights.chunks(columns).step_by(2).flat_map(|row| row.iter().step_by(2));
    let mut level = Level { heights: kept.copied().collect(), columns: own };
    let mut hand_over = |height: f32, around: &[[usize; 2]]| {
        let at = |[column, row]: [usize; 2]| heights[row * columns + column];
        let highest =
            around.iter().fold(around[0], |best, &each| if at(each) > at(best) { each } else { best });
        let vertex = &mut level.heights[highest[1] / 2 * own + highest[0] / 2];
        *vertex = vertex.max(height);
    };
    // The last of an even number has a neighbour on one side only.
    for row in 0..=(rows - 1) / 2 * 2 {
        for column in (0..=(columns - 1) / 2 * 2).filter(|column| (column | row) & 1 == 1) {
            let [west, east, north, south] = [column & !1, (column + 1) & !1, row & !1, (row + 1) & !1];
            let around = [[west, north], [east, south], [east, north], [west, south]];
            hand_over(heights[row * columns + column], &around[..2 << (column & row & 1)]);
        }
    }
    level
}

#[cfg(test)]
mod tests {
    use burysu_terrain::Grid;

    use super::*;

    #[test]
    fn a_summit_keeps_its_height_in_every_level_and_a_slope_is_not_raised() {
        let grid = Grid::square(17, 16.0);
        let cone = |column: u32, row: u32, _| 100.0 - (column.abs_diff(5) + row.abs_diff(11)) as f32;
        let levels = crest_levels(&Heightfield::from_fn(grid, cone));
        for (first_row, rows) in [(0, 9), (9, 5), (14, 3), (17, 2)] {
            assert_eq!(levels[first_row * 9..][..rows * 9].iter().copied().fold(0.0, f32::max), 100.0);
        }
        let slope = Heightfield::from_fn(grid, |column, row, _| (column + 3 * row) as f32);
        assert_eq!(crest_levels(&slope)[10 * 9..][..5], [12.0, 16.0, 20.0, 24.0, 28.0]);
    }
}
