//! Invents relief finer than a survey's cells, in the spirit of Schott and others, "Terrain amplification using
//! multi-scale erosion" (2024).
//!
//! The survey's cells are halved again and again. At each level the creases that enlarging has blurred are folded
//! sharp, streams cut gullies, and the land is brought back to the survey at the survey's own scale. The gullies of
//! one level steer the water of the next, so they branch, and all of them run into the real valleys.
//!
//! `subdivision.rs` cuts such gullies a tile at a time, for worlds that fit in no memory.

mod creases;
mod incision;
mod limits;
mod subdivision;
mod survey;

use burysu_scene::Refine;
use burysu_tasks::{Cancelled, Progress};

use crate::math::mix;
use crate::{Grid, Heightfield};
pub use subdivision::Subdivision;
pub(crate) use survey::Setting;
use survey::Survey;

/// A level is left out unless its cells are this much wider than those of the last.
const LEAST_STEP: f32 = 1.2;
/// Cells whose sides differ by less than this factor are routed as if they were square.
const NEARLY_SQUARE: f32 = 1.2;
/// A survey's sample is nearer to a mean over its cell than to a point, so interpolation loses relief. This much
/// of the loss is put back.
const REGAINED: f32 = 0.4;

/// `None` if the land's cells are not fine enough to hold more than the survey's.
pub(crate) fn amplified(
    land: &Heightfield,
    refine: &Refine,
    setting: Setting,
    progress: Progress,
) -> Result<Option<Heightfield>, Cancelled> {
    if width(land.grid) * LEAST_STEP > width(setting.grid) || land.grid.columns.min(land.grid.rows) < 3 {
        return Ok(None);
    }
    let survey = Survey::under(land, setting);
    let mut fine = survey.land.clone();
    for (level, grid) in (0..).zip(levels(setting.grid, land.grid)) {
        // The work grows with the samples, so each level takes longer than all before it.
        let end = 0.85 * (grid.samples() as f32 / land.grid.samples() as f32).min(1.0);
        fine = fine.into_resampled(grid);
        creases::sharpen(&mut fine, &survey.slopes.resampled(grid), refine.crests);
        incision::cut_gullies(&mut fine, &survey, refine, level, progress.part(0.7 * end, end))?;
        restore(&mut fine, &survey.land);
        limits::lower_summits(&mut fine, &survey);
    }
    // As a change, it keeps whatever finer work the earlier stages did.
    let change = on_grid(fine, &survey.land, land.grid);
    let change = less(change, &survey.land.resampled_within(land.grid));
    progress.report(0.9)?;
    Ok(Some(limits::changed(land, change, &survey, refine)))
}

fn less(mut land: Heightfield, other: &Heightfield) -> Heightfield {
    land.update(|height, sample| height - other.heights[sample]);
    land
}

/// Only the detail is resampled, since a slight reduction leaves ripples in proportion to the slope.
fn on_grid(fine: Heightfield, survey: &Heightfield, grid: Grid) -> Heightfield {
    if fine.grid == grid {
        return fine;
    }
    let lack = less(survey.resampled(fine.grid), &fine).into_resampled(grid);
    less(survey.resampled(grid), &lack)
}

/// The side of a square with the area of a cell.
fn width(grid: Grid) -> f32 {
    grid.cell.element_product().sqrt()
}

/// All but the last depend on the survey alone, so every resolution has the same larger gullies.
fn levels(survey: Grid, finest: Grid) -> Vec<Grid> {
    let square = |cell: f32| {
        let samples = (survey.extent() / cell + 1.5).as_uvec2();
        survey.with_samples(samples.x.max(3), samples.y.max(3))
    };
    let halved = std::iter::successors(Some(0.5 * width(survey)), |cell| Some(0.5 * cell));
    let is_square = finest.cell.max_element() < NEARLY_SQUARE * finest.cell.min_element();
    let last = if is_square { finest } else { square(width(finest)) };
    halved.take_while(|&cell| cell > LEAST_STEP * width(finest)).map(square).chain([last]).collect()
}

/// Takes out whatever has changed at the survey's own scale.
fn restore(fine: &mut Heightfield, survey: &Heightfield) {
    let grid = survey.grid;
    let (seen, blurred) = (fine.resampled(grid), survey.resampled(fine.grid).into_resampled(grid));
    let excess = Heightfield::from_fn(grid, |column, row, sample| {
        // On the border an average is one-sided, so it differs from the survey on any slope.
        let is_inside = column % (grid.columns - 1) != 0 && row % (grid.rows - 1) != 0;
        let regained = if is_inside { REGAINED } else { 0.0 };
        seen.heights[sample] - mix(blurred.heights[sample], survey.heights[sample], regained)
    });
    let excess = excess.into_resampled(fine.grid);
    fine.update(|height, sample| height - excess.heights[sample]);
}
