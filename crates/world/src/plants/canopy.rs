//! The woods and the meadows as a whole, for picking viewpoints and finding landmarks.

use burysu_gpu::{Batch, Wgsl, bind_group, constants, wgsl};
use burysu_terrain::Heightfield;

use crate::error::WorldError;
use crate::frame::SITE;
use crate::land::textures::GroundCuts;
use crate::view::View;
use crate::world::World;

static CANOPY: Wgsl = wgsl!("canopy.wgsl", SITE, CANOPY_CONSTANTS, CANOPY_BINDINGS);

constants! {
    in CANOPY_CONSTANTS {
        /// About a sample for each tree on the usual terrain.
        CANOPY_SIDE = 768,
    }
}

bind_group! {
    struct CanopyBindings in CANOPY_BINDINGS for Kernels {
        canopy: StorageMut("array<vec2f>"),
    }
}

/// The shares of the terrain that are under trees, and in open grass.
pub async fn woods_and_grass(world: &World, view: &View) -> Result<[Heightfield; 2], WorldError> {
    let gpu = world.gpu();
    let canopy = gpu.storage("canopy", 8 * u64::from(CANOPY_SIDE * CANOPY_SIDE));
    let own = CanopyBindings { canopy: &canopy }.bind(gpu);
    let mut batch = Batch::new(gpu);
    batch.dispatch(
        &world.kernels().get(&CANOPY, "measure_canopy", &GroundCuts::default().prelude()),
        [CANOPY_SIDE; 2],
        &[&world.bind_ground(view)?, &own],
    );
    batch.submit();
    let shares = gpu.read::<[f32; 2]>(&canopy).await?;
    let grid = world.land()?.main.field.grid.with_samples(CANOPY_SIDE, CANOPY_SIDE);
    Ok([0, 1].map(|kind| Heightfield { grid, heights: shares.iter().map(|both| both[kind]).collect() }))
}
