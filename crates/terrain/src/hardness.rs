//! Where the rock is hard and where it is soft. Stages and masks share this one map of it.

use crate::math::smoothstep;
use crate::noise::wobble;
use crate::{Grid, Heightfield, MapParams};

/// Regions along a side of the terrain.
const REGIONS: f32 = 3.2;
/// Slow fields are worked out on at most this many samples a side.
pub(crate) const COARSE: u32 = 129;
/// The noise at which the rock is as hard or as soft as it gets.
const EXTREME: f32 = 0.42;

/// From 0 in the softest rock to 1 in the hardest. It depends on the seed and not on the heights, so no edit
/// moves it.
pub(crate) fn hardness(map: &MapParams, grid: Grid) -> Heightfield {
    let coarse = grid.at_most(COARSE);
    Heightfield::from_fn(coarse, |column, row, _| {
        let place = coarse.position(column, row) * (REGIONS / map.size);
        smoothstep(-EXTREME, EXTREME, wobble(place, map.seed ^ 0x6100, 3))
    })
    .into_resampled(grid)
}
