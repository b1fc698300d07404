//! The whole stack on the CPU.

use burysu_scene::Terrain;

use crate::{Base, Grid, Heightfield, Rivers, Sculpted, Survey, Weathering, grid_of};

/// Samples along the longer side of a sketch or a draft.
pub const DRAFT_RESOLUTION: u32 = 257;

/// Land on its way through the stack.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    pub land: Heightfield,
    /// Packed [`crate::Marks`] for each sample.
    pub marks: Vec<u32>,
}

/// A coarse likeness of the finished land, the same to the bit on every machine.
pub async fn sketch(terrain: &Terrain, survey: Option<&Survey>) -> Heightfield {
    let grid = grid_of(terrain, terrain.basis.resolution).at_most(DRAFT_RESOLUTION);
    let mut ground = sculpted(terrain, survey, grid).await.ground;
    Weathering::of(terrain, grid).lay_beds(&mut ground).await;
    ground.land
}

/// Every stage, by the twins of the GPU's kernels.
pub async fn finished(terrain: &Terrain, survey: Option<&Survey>) -> Ground {
    let grid = grid_of(terrain, terrain.basis.resolution);
    Weathering::of(terrain, grid).apply(terrain, sculpted(terrain, survey, grid).await).await
}

async fn sculpted(terrain: &Terrain, survey: Option<&Survey>, grid: Grid) -> Sculpted {
    let base = Base::new(terrain, survey).await;
    let mut sculpted = Sculpted::from(if terrain.drainage.amount > 0.0 {
        Rivers::new(&base, &terrain.drainage).await.cut(&base, grid).await
    } else {
        Ground::with_own_rivers(base.field(grid).await, base.size).await
    });
    sculpted.catch_up(&terrain.strokes).await;
    sculpted
}
