//! What the survey's own samples say about the land, which guides and bounds the invented detail.

use crate::routing::STEPS;
use crate::{Grid, Heightfield};

/// The mean departure from smooth ground, over the rise across one cell, at which land counts as fully dissected.
const DISSECTED: f32 = 0.08;
/// The least and the most that its roughness can make of a slope's gullies.
const BY_ROUGHNESS: [f32; 2] = [0.4, 1.2];

/// How a survey lies in its scene.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    /// Where its own samples are.
    pub grid: Grid,
    /// The height drawn for one true metre.
    pub exaggeration: f32,
    /// The height at and below which nothing may change.
    pub shore: f32,
    pub seed: u32,
}

/// Each field is on the survey's own grid.
pub(super) struct Survey {
    pub setting: Setting,
    pub land: Heightfield,
    /// The rise over run round each sample, so that a crest counts as steep as its sides.
    pub slopes: Heightfield,
    /// About 1 where the land is already cut up. A fan or a lava shield is smooth, and stays nearly so.
    pub dissection: Heightfield,
}

impl Survey {
    /// Reads it back from finer land, which earlier stages may have changed.
    pub fn under(fine: &Heightfield, setting: Setting) -> Self {
        let (grid, cell) = (setting.grid, setting.grid.cell.element_product().sqrt());
        let stride = |column: u32, row: u32| glam::UVec2::new(column, row).as_vec2() * fine.grid.cells();
        let land =
            Heightfield::from_fn(grid, |column, row, _| fine.between(stride(column, row) / grid.cells()));
        let slopes = Heightfield::from_fn(grid, |column, row, _| land.gradient(column, row).length())
            .blurred(1.5 * cell);
        let mut roughness = land.blurred(2.0 * cell);
        roughness.update(|smooth, sample| (land.heights[sample] - smooth).abs() / cell);
        let mut dissection = roughness.blurred(3.0 * cell);
        dissection.update(|roughness, sample| {
            (roughness / (DISSECTED * slopes.heights[sample] + 1e-9)).clamp(BY_ROUGHNESS[0], BY_ROUGHNESS[1])
        });
        Self { setting, land, slopes, dissection }
    }

    /// The height that `pick` prefers among each sample and its eight neighbours.
    pub fn extremes(&self, pick: fn(f32, f32) -> f32) -> Heightfield {
        let Heightfield { grid, heights } = &self.land;
        Heightfield::from_fn(*grid, |column, row, sample| {
            STEPS
                .iter()
                .fold(heights[sample], |best, &step| pick(best, heights[grid.beside(column, row, step)]))
        })
    }
}
