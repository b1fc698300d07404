//! Lowers land until no slope is steeper than allowed, by sweeping it from each side (the eikonal equation).
//!
//! Heights built along a tree of rivers have cliffs on the divides and streaks on the faces. This leaves sharp
//! crests and clean faces instead, whichever way they lie on the grid, and it never makes a hollow.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use crate::Heightfield;
use crate::math::{greater, lesser};

/// Rows that are turned on their side together, for the sweeps along x.
const STRIP: usize = 32;

/// `rises` holds the most that each sample may stand above ground one cell away. The border stays as it is.
pub(crate) fn limit_slopes(land: &mut Heightfield, rises: &[f32]) {
    let (columns, rows) = (land.grid.columns as usize, land.grid.rows as usize);
    for (row, from) in there_and_back(rows) {
        lower_line(&mut land.heights, rises, columns, row, from);
    }
    let mut turned = [vec![0.0; columns * (STRIP + 2)], vec![0.0; columns * (STRIP + 2)]];
    for top in (0..rows - 2).step_by(STRIP) {
        let strip = top * columns..rows.min(top + STRIP + 2) * columns;
        lower_strip(&mut land.heights[strip.clone()], &rises[strip], columns, &mut turned);
    }
}

/// Each inner line with the line before it, in both directions.
fn there_and_back(lines: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..lines - 1).map(|line| (line, line - 1)).chain((1..lines - 1).rev().map(|line| (line, line + 1)))
}

fn lower_strip(heights: &mut [f32], rises: &[f32], columns: usize, turned: &mut [Vec<f32>; 2]) {
    let rows = heights.len() / columns;
    let [turned_heights, turned_rises] = turned.each_mut().map(|values| &mut values[..heights.len()]);
    transpose(heights, columns, turned_heights);
    transpose(rises, columns, turned_rises);
    for (line, from) in there_and_back(columns) {
        lower_line(turned_heights, turned_rises, rows, line, from);
    }
    for (row, line) in heights.chunks_exact_mut(columns).enumerate() {
        line.iter_mut()
            .zip(turned_heights.chunks_exact(rows))
            .for_each(|(height, turned)| *height = turned[row]);
    }
}

fn transpose(values: &[f32], columns: usize, turned: &mut [f32]) {
    let rows = values.len() / columns;
    for (row, line) in values.chunks_exact(columns).enumerate() {
        line.iter().zip(turned.chunks_exact_mut(rows)).for_each(|(value, turned)| turned[row] = *value);
    }
}

fn lower_line(heights: &mut [f32], rises: &[f32], width: usize, line: usize, from: usize) {
    let (earlier, later) = heights[line.min(from) * width..].split_at_mut(width);
    let (target, source) = if line < from { (earlier, &*later) } else { (later, &*earlier) };
    let behind = source.iter().zip(&source[1..]).zip(&source[2..]);
    for ((height, &rise), ((&left, &straight), &right)) in
        target[1..width - 1].iter_mut().zip(&rises[line * width + 1..]).zip(behind)
    {
        let aslant = lesser(left, right);
        let sideways = lesser(greater(straight - aslant, 0.0), rise * FRAC_1_SQRT_2);
        let over_facet = straight + (rise * rise - sideways * sideways).sqrt();
        *height = lesser(*height, lesser(over_facet, aslant + rise * SQRT_2));
    }
}
