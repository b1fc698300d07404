//! Lets rivers cut what strokes have raised or sunk, and nothing else.

use burysu_scene::Drainage;
use burysu_tasks::{Cancelled, Progress};

use super::rivers::Rivers;
use crate::math::{mix, smoothstep};
use crate::{Base, Ground, Heightfield, TerrainMaps};

/// Forms wider than this, in sides of the map, stay as they were drawn. The rivers shape what is narrower.
const DRAWN_WIDTH: f32 = 0.05;
/// How far the land must have been moved, in sides of the map, for its valleys to be wholly new.
const FULL_CHANGE: f32 = 0.008;

/// `sculpted` is the `drained` land with strokes on it.
pub(crate) fn regrow(
    base: &Base,
    drainage: &Drainage,
    drained: &Heightfield,
    mut sculpted: Ground,
    progress: Progress,
) -> Result<Ground, Cancelled> {
    let grid = drained.grid;
    let moved = Heightfield::from_fn(grid, |_, _, sample| {
        (sculpted.land.heights[sample] - drained.heights[sample]).abs()
    });
    // Ice and sediment belong to the main valleys, which have them already.
    let drainage = Drainage { amount: 1.0, glaciers: 0.0, floors: 0.0, ..*drainage };
    let survey = base.as_survey(sculpted.land.clone());
    let cut = Rivers::new(&survey, &drainage).cut(&survey, grid, progress)?;
    let depth =
        Heightfield::from_fn(grid, |_, _, sample| sculpted.land.heights[sample] - cut.land.heights[sample]);
    let lost = depth.softened(DRAWN_WIDTH * base.size);
    let flattened = &sculpted.brushwork.flattened;
    let share = |sample: usize| {
        smoothstep(0.0, FULL_CHANGE * base.size, moved.heights[sample])
            * (1.0 - flattened.get(sample).unwrap_or(&0.0))
    };
    sculpted
        .land
        .update(|height, sample| mix(height, cut.land.heights[sample] + lost.heights[sample], share(sample)));
    for (sample, maps) in sculpted.maps.iter_mut().enumerate() {
        *maps = TerrainMaps::mix(*maps, cut.maps[sample], share(sample));
    }
    Ok(sculpted)
}
