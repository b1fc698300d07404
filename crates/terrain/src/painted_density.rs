//! Plant density as it was painted.

use std::sync::Arc;

use burysu_scene::{Brush, Canvas, Stroke};

use crate::Grid;
use crate::math::{mix, smoothstep};
use crate::stroke_mask::StrokeMask;

/// A value for each sample, from -1 where plants were cleared to 1 where they were sown. `None` if none were.
pub fn painted_density(strokes: &[Arc<Stroke>], grid: Grid) -> Option<Vec<f32>> {
    let mut values = None;
    for stroke in strokes.iter().filter(|stroke| stroke.brush.canvas() == Canvas::Plants) {
        let values = values.get_or_insert_with(|| vec![0.0; grid.samples()]);
        let aim = if stroke.brush == Brush::Sow { 1.0 } else { -1.0 };
        for (sample, away) in StrokeMask::of(stroke, grid).samples(grid) {
            values[sample] = mix(
                values[sample],
                aim,
                smoothstep(1.0, 0.6, away) * stroke.strength * (2.0 - stroke.strength),
            );
        }
    }
    values
}
