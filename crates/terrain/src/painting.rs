//! What was painted on the land, as opposed to sculpted into it: plant density, and masks.

use std::sync::Arc;

use burysu_scene::{Brush, Canvas, Stroke};

use crate::Grid;
use crate::math::{mix, smoothstep};
use crate::stroke_mask::StrokeMask;

/// The share of a brush's radius within which it presses fully.
const CORE: f32 = 0.6;

/// Calls `press` with each sample that a stroke reaches, and how hard it presses there, from 0 to 1.
pub fn each_painted_sample(stroke: &Stroke, grid: Grid, mut press: impl FnMut(usize, f32)) {
    for (sample, away) in StrokeMask::of(stroke, grid).samples(grid) {
        press(sample, smoothstep(1.0, CORE, away) * stroke.strength * (2.0 - stroke.strength));
    }
}

/// A value for each sample, from -1 where plants were cleared to 1 where they were sown. `None` if none were.
pub fn painted_density(strokes: &[Arc<Stroke>], grid: Grid) -> Option<Vec<f32>> {
    let mut values = None;
    for stroke in strokes.iter().filter(|stroke| stroke.brush.canvas() == Canvas::Plants) {
        let values = values.get_or_insert_with(|| vec![0.0; grid.samples()]);
        let aim = if stroke.brush == Brush::Sow { 1.0 } else { -1.0 };
        each_painted_sample(stroke, grid, |sample, pressure| {
            values[sample] = mix(values[sample], aim, pressure)
        });
    }
    values
}
