//! Lowers land until no slope is steeper than allowed, by sweeping it from each side (the eikonal equation).
//!
//! Heights built along a tree of rivers have cliffs on the divides and streaks on the faces. This leaves sharp
//! crests and clean faces instead, whichever way they lie on the grid, and it never makes a hollow.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use burysu_tasks::parallel;
use glam::Vec4;

use crate::Heightfield;
use crate::rows::each_row;

/// Rows that are turned on their side together, for the sweeps along x.
const STRIP: usize = 32;
const STRIPS_AT_ONCE: usize = 16;
/// Columns that are turned together, which stay in the nearest cache.
const BLOCK: usize = 64;

/// `rises` holds the most that each sample may stand above ground one cell away. The border stays as it is.
pub(crate) fn limit_slopes(land: &mut Heightfield, rises: &[f32]) {
    let (columns, rows) = (land.grid.columns as usize, land.grid.rows as usize);
    for (row, from) in there_and_back(rows) {
        lower_line(&mut land.heights, rises, columns, row, from);
    }
    // Each strip begins from the last one's result, so only turning them can be shared among threads.
    let tops = Vec::from_iter((0..rows - 2).step_by(STRIP));
    for tops in tops.chunks(STRIPS_AT_ONCE) {
        let strip = |top: usize| top * columns..rows.min(top + STRIP + 2) * columns;
        let mut turned = parallel::map(tops, |&top| {
            [&land.heights[..], rises].map(|all| transposed(&all[strip(top)], columns))
        });
        let mut edge = land.heights[tops[0] * columns..][..columns].to_vec();
        for [heights, rises] in &mut turned {
            let width = heights.len() / columns;
            heights.iter_mut().step_by(width).zip(&edge).for_each(|(height, &edge)| *height = edge);
            there_and_back(columns).for_each(|(line, from)| lower_line(heights, rises, width, line, from));
            edge.iter_mut().zip(heights.chunks_exact(width)).for_each(|(edge, line)| *edge = line[width - 2]);
        }
        let inner = (tops[0] + 1) * columns..(rows - 1).min(tops[tops.len() - 1] + STRIP + 1) * columns;
        each_row(&mut land.heights[inner], STRIP * columns, |strip, heights| {
            let [turned, _] = &turned[strip];
            for (first, block) in (0..).step_by(BLOCK).zip(turned.chunks(turned.len() / columns * BLOCK)) {
                for (row, heights) in (1..).zip(heights.chunks_exact_mut(columns)) {
                    let lines = block.chunks_exact(turned.len() / columns);
                    heights[first..].iter_mut().zip(lines).for_each(|(height, line)| *height = line[row]);
                }
            }
        });
    }
}

/// Each inner line with the line before it, in both directions.
fn there_and_back(lines: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..lines - 1).map(|line| (line, line - 1)).chain((1..lines - 1).rev().map(|line| (line, line + 1)))
}

fn transposed(values: &[f32], columns: usize) -> Vec<f32> {
    let (rows, mut turned) = (values.len() / columns, vec![0.0; values.len()]);
    for (first, block) in (0..).step_by(BLOCK).zip(turned.chunks_mut(rows * BLOCK)) {
        for (row, values) in values.chunks_exact(columns).enumerate() {
            block.chunks_exact_mut(rows).zip(&values[first..]).for_each(|(line, &value)| line[row] = value);
        }
    }
    turned
}

fn lower_line(heights: &mut [f32], rises: &[f32], width: usize, line: usize, from: usize) {
    let (earlier, later) = heights[line.min(from) * width..].split_at_mut(width);
    let (target, source) = if line < from { (earlier, &*later) } else { (later, &*earlier) };
    let (target, rises) = (&mut target[1..width - 1], &rises[line * width + 1..]);
    // The page's build vectorises no loop by itself.
    let (fours, rest) = target.as_chunks_mut::<4>();
    let done = 4 * fours.len();
    let [rise_fours, left, straight, right] =
        [rises, source, &source[1..], &source[2..]].map(|all| all[..done].as_chunks::<4>().0);
    for (at, heights) in fours.iter_mut().enumerate() {
        let behind = [left[at].into(), straight[at].into(), right[at].into()];
        *heights = lowered((*heights).into(), rise_fours[at].into(), behind).into();
    }
    for (at, height) in (done..).zip(rest) {
        let behind = [0, 1, 2].map(|step| Vec4::splat(source[at + step]));
        *height = lowered(Vec4::splat(*height), Vec4::splat(rises[at]), behind).x;
    }
}

#[inline]
fn lowered(height: Vec4, rise: Vec4, [left, straight, right]: [Vec4; 3]) -> Vec4 {
    // `min` picks between equal values in another way on each kind of processor.
    let lesser = |one: Vec4, other: Vec4| Vec4::select(one.cmplt(other), one, other);
    let aslant = lesser(left, right);
    let sideways = lesser((straight - aslant).max(Vec4::ZERO), rise * FRAC_1_SQRT_2);
    let over_facet = straight + (rise * rise - sideways * sideways).map(f32::sqrt);
    lesser(height, lesser(over_facet, aslant + rise * SQRT_2))
}
