//! The whole stack on the CPU.

use burysu_scene::Terrain;

use crate::{Base, Grid, Heightfield, Survey, drain, grid_of};

/// Samples along the longer side of a sketch or a draft.
pub const DRAFT_RESOLUTION: u32 = 257;

/// A coarse likeness of the finished land, the same to the bit on every machine.
pub async fn sketch(terrain: &Terrain, survey: Option<&Survey>) -> Heightfield {
    shaped(terrain, survey, grid_of(terrain, terrain.basis.resolution).at_most(DRAFT_RESOLUTION)).await
}

/// The land on any grid.
pub async fn shaped(terrain: &Terrain, survey: Option<&Survey>, grid: Grid) -> Heightfield {
    let base = Base::new(terrain, survey).await;
    if terrain.drainage.amount > 0.0 {
        drain(&base, &terrain.drainage, grid).await.land
    } else {
        base.field(grid).await
    }
}
