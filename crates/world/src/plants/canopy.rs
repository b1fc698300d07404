//! The woods as a whole, for picking viewpoints that they do not block.

use burysu_gpu::{Batch, Kernel, Wgsl, bind_group, constants, wgsl};
use burysu_terrain::Heightfield;

use crate::error::WorldError;
use crate::frame::SITE;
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
        canopy: StorageMut("array<f32>"),
    }
}

/// The height of the woods above the terrain.
pub async fn canopy_heights(world: &World, view: &View) -> Result<Heightfield, WorldError> {
    let gpu = world.gpu();
    let canopy = gpu.storage("canopy", 4 * u64::from(CANOPY_SIDE * CANOPY_SIDE));
    let own = CanopyBindings { canopy: &canopy }.bind(gpu);
    let mut batch = Batch::new(gpu);
    batch.dispatch(
        &Kernel::new(&CANOPY, "measure_canopy"),
        [CANOPY_SIDE; 2],
        &[&world.bind_ground(view)?, &own],
    );
    batch.submit();
    let heights =
        gpu.read::<f32>(&canopy).await?.into_iter().map(|height| height * view.plants.size).collect();
    Ok(Heightfield { grid: world.land()?.main.field.grid.with_samples(CANOPY_SIDE, CANOPY_SIDE), heights })
}
