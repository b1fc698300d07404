//! The whole stack on the CPU.

use burysu_scene::{Datum, Terrain};

use crate::weather::spare_flats;
use crate::{Base, Dem, Fit, Grid, Heightfield, Rivers, Sculpted, Weathering, grid_of};

/// Samples along the longer side of a sketch or a draft.
pub const DRAFT_RESOLUTION: u32 = 257;

/// Land on its way through the stack.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    pub land: Heightfield,
    /// Packed [`crate::TerrainMaps`] for each sample.
    pub maps: Vec<u32>,
}

/// A coarse likeness of the finished land and its datum, the same to the bit on every machine.
pub fn sketch(terrain: &Terrain, dem: Option<&Dem>) -> (Heightfield, Datum) {
    let grid = grid_of(terrain, terrain.basis.resolution).at_most(DRAFT_RESOLUTION);
    let drained = drained(terrain, dem, grid);
    let bedded = |shape: &Terrain| {
        let mut sculpted = Sculpted::from(drained.clone());
        sculpted.catch_up(&shape.strokes, &|_| 0.0);
        let Sculpted { mut ground, flattened, .. } = sculpted;
        let before = ground.land.clone();
        Weathering::of(terrain, grid).lay_beds(&mut ground);
        if !flattened.is_empty() {
            spare_flats(&mut ground, &before, &flattened);
        }
        ground.land
    };
    let (mut land, datum_shape) = (bedded(terrain), terrain.datum_shape());
    let is_its_own_datum = datum_shape.strokes.len() == terrain.strokes.len();
    let range = if is_its_own_datum { land.range() } else { bedded(&datum_shape).range() };
    if let Some(fit) = Fit::of(terrain, range) {
        land.update(|height, _| fit.apply(height));
    }
    (land, Fit::datum(terrain, range))
}

/// Every stage, by the twins of the GPU's kernels.
pub fn finished(terrain: &Terrain, dem: Option<&Dem>) -> Ground {
    let grid = grid_of(terrain, terrain.basis.resolution);
    let (drained, weathering) = (drained(terrain, dem, grid), Weathering::of(terrain, grid));
    let mut change = None;
    if terrain.strokes.iter().any(|stroke| stroke.stays_level()) {
        let mut bare = weathering.apply(terrain, drained.clone().into(), None).land;
        bare.update(|height, sample| height - drained.land.heights[sample]);
        change = Some(bare);
    }
    let finish = |shape: &Terrain, ground: Ground, fit| {
        let mut sculpted = Sculpted::from(ground);
        sculpted.catch_up(&shape.strokes, &|place| change.as_ref().map_or(0.0, |by| by.height(place)));
        weathering.apply(terrain, sculpted, fit)
    };
    let fit = match terrain.basis.exact {
        true => Fit::of(terrain, finish(&terrain.datum_shape(), drained.clone(), None).land.range()),
        false => None,
    };
    finish(terrain, drained, fit)
}

fn drained(terrain: &Terrain, dem: Option<&Dem>, grid: Grid) -> Ground {
    let base = Base::new(terrain, dem);
    if terrain.drainage.amount > 0.0 {
        Rivers::new(&base, &terrain.drainage).cut(&base, grid)
    } else {
        Ground::with_own_rivers(base.field(grid), base.size)
    }
}
