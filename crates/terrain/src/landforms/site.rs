//! The land that landforms are fitted to, on the coarse grid where they are planned.

use burysu_scene::{Drainage, Exaggeration, Feature};
use glam::Vec2;

use crate::math::{greater, lesser, mix, tangent};
use crate::noise::hash;
use crate::slope_limit::limit_slopes;
use crate::{Fit, Heightfield};

/// The share of a crest's height above the base level that the old land round it may keep.
pub(super) const OLD_SHARE: f32 = 0.68;
/// How far up from the base level to the mean land a new mountain's footing lies.
const FOOTING: f32 = 0.6;
/// The slope at which the base level climbs away from the rivers.
const BASE_SLOPE: f32 = 0.05;

pub(super) struct Site {
    pub land: Heightfield,
    /// A gentle surface under the land, which touches it along the main rivers.
    pub base_level: Heightfield,
    /// A smooth surface between that and the land, which new mountains stand on.
    pub footing: Heightfield,
    /// The land without its spurs and side valleys.
    mean: Heightfield,
    pub size: f32,
    pub relief: f32,
    /// The rise over run of its steeper hillsides.
    pub slope: f32,
    /// The steepest that a new mountain may be from foot to crest. A higher one spreads.
    pub steepest: f32,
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
        let base_level = under_cones(land.clone(), BASE_SLOPE).blurred(0.02 * size);
        let mean = land.softened(0.08 * size);
        let mut footing = mean.clone();
        footing.update(|height, sample| mix(base_level.heights[sample], height, FOOTING));
        Self {
            base_level,
            footing,
            mean,
            steepest: (0.53 * tangent(drainage.slope)).clamp(0.36, 0.6),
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

    /// The footing of a crest of this height, once the land has been pressed down for it.
    pub fn footing_under(&self, position: Vec2, height: f32) -> f32 {
        let place = self.land.grid.locate(position);
        let pressed = mix(self.base_level.between(place), height, 0.75 * OLD_SHARE);
        lesser(lesser(self.footing.between(place), pressed), height - 0.02 * self.relief)
    }

    /// From -1 in a valley of the old land to 1 on a spur.
    pub fn prominence(&self, position: Vec2) -> f32 {
        let place = self.land.grid.locate(position);
        let above = self.land.between(place) - self.mean.between(place);
        above / (above.abs() + 0.08 * self.relief)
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
    for (sample, inner) in grid.border_and_inside() {
        field.heights[sample] = lesser(field.heights[sample], field.heights[inner]);
    }
    field
}
