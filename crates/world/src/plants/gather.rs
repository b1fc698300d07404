//! Reads back the whole terrain's plants, in blocks that a small GPU finishes promptly.

use burysu_gpu::{Batch, Kernel, Wgsl, bind_group, wgsl};
use glam::{IVec2, UVec2};

use super::instances::{Growth, PlantInstance};
use super::placing::{PLACING, bind_scatter};
use super::scatter::ScatterParams;
use crate::error::WorldError;
use crate::view::View;
use crate::world::World;

static GATHER: Wgsl = wgsl!("gather.wgsl", PLACING, GATHER_BINDINGS);

/// The layers in their order, but for grass, which engines grow from the layer weights.
const LAYERS: [&str; 3] = ["trees", "shrubs", "rocks"];
/// Places a side in one dispatch, and in all of a layer at most.
const BLOCK: u32 = 512;
const WIDEST: f32 = 3300.0;

bind_group! {
    struct GatherBindings in GATHER_BINDINGS for Kernels {
        gathered: StorageMut("array<PlantInstance>"),
        count: StorageMut("atomic<u32>"),
    }
}

/// What grows on the terrain, wherever the camera is.
pub async fn gather_plants(world: &World, view: &View) -> Result<Vec<Growth>, WorldError> {
    let gpu = world.gpu();
    let frame = world.bind_ground(view)?;
    let extent = world.land()?.main.field.grid.extent();
    let gathered = gpu.storage("plants", u64::from(BLOCK * BLOCK) * size_of::<PlantInstance>() as u64);
    let count = gpu.storage("plants", 4);
    let own = GatherBindings { gathered: &gathered, count: &count }.bind(gpu);
    let mut layers = Vec::new();
    for (layer, name) in LAYERS.into_iter().enumerate() {
        let params = ScatterParams::of(&view.plants, layer);
        let stride = (extent.element_product().sqrt() / params.cell / WIDEST).ceil();
        let half = (extent * 0.5 / (params.cell * stride)).ceil().as_ivec2() + 1;
        let starts = |half: i32| (-half..half).step_by(BLOCK as usize);
        let prelude = format!("const LAYER = {layer}i; const STRIDE = {}i;", stride as i32);
        let kernel = Kernel::with_prelude(&GATHER, "gather_plants", prelude);
        let mut plants = Vec::new();
        for first in starts(half.y).flat_map(|z| starts(half.x).map(move |x| IVec2::new(x, z))) {
            let block = bind_scatter(gpu, &ScatterParams { first: first.as_vec2().into(), ..params });
            let size = (half - first).as_uvec2().min(UVec2::splat(BLOCK));
            let mut batch = Batch::new(gpu);
            batch.clear(&count);
            batch.dispatch(&kernel, size.into(), &[&frame, &block, &own]);
            batch.submit();
            let found = gpu.read::<u32>(&count).await?[0] as usize;
            if found > 0 {
                plants.extend_from_slice(&gpu.read::<PlantInstance>(&gathered).await?[..found]);
            }
        }
        // The kernel lists them in no fixed order.
        plants.sort_unstable_by(|one, other| {
            one.anchor.z.total_cmp(&other.anchor.z).then(one.anchor.x.total_cmp(&other.anchor.x))
        });
        // The margin is for float32's rounding.
        let spacing = params.cell * (1.0 - 2.0 * params.jitter) * 0.9 - extent.max_element() * 2e-7;
        layers.push(Growth { name, spacing: spacing.max(0.0), share: stride.powi(-2), plants });
    }
    Ok(layers)
}
