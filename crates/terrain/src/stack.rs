//! The whole stack on the CPU.

use burysu_scene::{Datum, Terrain};

use crate::weather::spare_flats;
use crate::{Base, Fit, Grid, Heightfield, Rivers, Sculpted, Survey, Weathering, grid_of};

/// Samples along the longer side of a sketch or a draft.
pub const DRAFT_RESOLUTION: u32 = 257;

/// Land on its way through the stack.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    pub land: Heightfield,
    /// Packed [`crate::Marks`] for each sample.
    pub marks: Vec<u32>,
}

/// A coarse likeness of the finished land and its datum, the same to the bit on every machine.
pub async fn sketch(terrain: &Terrain, survey: Option<&Survey>) -> (Heightfield, Datum) {
    let grid = grid_of(terrain, terrain.basis.resolution).at_most(DRAFT_RESOLUTION);
    let drained = drained(terrain, survey, grid).await;
    let bedded = async |shape: &Terrain| {
        let mut sculpted = Sculpted::from(drained.clone());
        sculpted.catch_up(&shape.strokes, &|_| 0.0).await;
        let Sculpted { mut ground, flattened, .. } = sculpted;
        let before = ground.land.clone();
        Weathering::of(terrain, grid).lay_beds(&mut ground).await;
        if !flattened.is_empty() {
            spare_flats(&mut ground, &before, &flattened).await;
        }
        ground.land
    };
    let (mut land, datum_shape) = (bedded(terrain).await, terrain.datum_shape());
    let is_its_own_datum = datum_shape.strokes.len() == terrain.strokes.len();
    let range = if is_its_own_datum { land.range() } else { bedded(&datum_shape).await.range() };
    if let Some(fit) = Fit::of(terrain, range) {
        land.update(|height, _| fit.apply(height)).await;
    }
    (land, Fit::datum(terrain, range))
}

/// Every stage, by the twins of the GPU's kernels.
pub async fn finished(terrain: &Terrain, survey: Option<&Survey>) -> Ground {
    let grid = grid_of(terrain, terrain.basis.resolution);
    let (drained, weathering) = (drained(terrain, survey, grid).await, Weathering::of(terrain, grid));
    let mut change = None;
    if terrain.strokes.iter().any(|stroke| stroke.stays_level()) {
        let mut bare = weathering.apply(terrain, drained.clone().into(), None).await.land;
        bare.update(|height, sample| height - drained.land.heights[sample]).await;
        change = Some(bare);
    }
    let finish = async |shape: &Terrain, ground: Ground, fit| {
        let mut sculpted = Sculpted::from(ground);
        sculpted.catch_up(&shape.strokes, &|place| change.as_ref().map_or(0.0, |by| by.height(place))).await;
        weathering.apply(terrain, sculpted, fit).await
    };
    let fit = match terrain.basis.exact {
        true => Fit::of(terrain, finish(&terrain.datum_shape(), drained.clone(), None).await.land.range()),
        false => None,
    };
    finish(terrain, drained, fit).await
}

async fn drained(terrain: &Terrain, survey: Option<&Survey>, grid: Grid) -> Ground {
    let base = Base::new(terrain, survey).await;
    if terrain.drainage.amount > 0.0 {
        Rivers::new(&base, &terrain.drainage).await.cut(&base, grid).await
    } else {
        Ground::with_own_rivers(base.field(grid).await, base.size).await
    }
}
