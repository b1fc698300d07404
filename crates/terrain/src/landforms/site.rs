//! The land that landforms are fitted to, on the coarse grid where they are planned.

use burysu_scene::{Drainage, Exaggeration, Feature};
use glam::Vec2;

use crate::math::{greater, lesser, mix, tangent};
use crate::noise::hash;
use crate::slope_limit::limit_slopes;
use crate::{Fit, Heightfield};

/// The slope at which the base level climbs away from the rivers.
const BASE_SLOPE: f32 = 0.05;

pub(super) struct Site {
    pub land: Heightfield,
    /// A gentle surface under the land, which touches it along the main rivers.
    pub base_level: Heightfield,
    pub size: f32,
    pub relief: f32,
    /// The rise over run of its steeper hillsides.
    pub slope: f32,
    /// How far soil rounds its crests, from 0 to 1.
    pub soil: f32,
    pub seed: u32,
    exaggeration: Exaggeration,
    fit: Option<Fit>,
}

impl Site {
    /// `fit` is the stretch that the land will get later.
    pub fn new(
        land: Heightfield,
        drainage: &Drainage,
        seed: u32,
        exaggeration: Exaggeration,
        fit: Option<Fit>,
    ) -> Self {
        let (grid, (low, high)) = (land.grid, land.range());
        let size = grid.extent().max_element();
        let slopes = Heightfield::from_fn(grid, |column, row, _| land.gradient(column, row).length());
        Self {
            base_level: under_cones(land.clone(), BASE_SLOPE).blurred(0.02 * size),
            size,
            relief: greater(high - low, 0.002 * size),
            slope: lesser(greater(slopes.percentile(0.8), 0.15), tangent(drainage.slope)),
            soil: lesser(2.5 * drainage.rounding, 1.0),
            seed,
            exaggeration,
            fit,
            land,
        }
    }

    /// The height that will end up at a true altitude.
    pub fn height_of(&self, altitude: f32) -> f32 {
        let y = self.exaggeration.y(altitude);
        self.fit.map_or(y, |fit| fit.undo(y))
    }

    pub fn seed_of(&self, feature: &Feature) -> u32 {
        hash(feature.id.0 as i32, 17, self.seed)
    }

    pub fn cell(&self) -> f32 {
        self.land.grid.cell.max_element()
    }
}

/// Eight places round a centre.
pub(super) fn ring(centre: Vec2, radius: f32) -> [Vec2; 8] {
    let half = [Vec2::new(0.96, 0.28), Vec2::new(0.48, 0.88), Vec2::new(-0.28, 0.96), Vec2::new(-0.88, 0.48)];
    std::array::from_fn(|at| centre + half[at / 2] * mix(radius, -radius, (at % 2) as f32))
}

/// A field lowered until it nowhere climbs faster than `slope`.
pub(super) fn under_cones(mut field: Heightfield, slope: f32) -> Heightfield {
    let grid = field.grid;
    limit_slopes(&mut field, &vec![slope * grid.cell.max_element(); grid.samples()]);
    let within =
        |column: u32, row: u32| field.at(column.clamp(1, grid.columns - 2), row.clamp(1, grid.rows - 2));
    Heightfield::from_fn(grid, |column, row, sample| lesser(field.heights[sample], within(column, row)))
}
