//! Reads back the whole terrain's plants for exports, in blocks that a small GPU finishes promptly.

use std::f32::consts::TAU;

use burysu_gpu::{Batch, Uniform, Wgsl, bind_group, uniform, vec2f, vec2i, vec3f, wgsl};
use burysu_vegetation::Habitat;
use glam::{IVec2, UVec2};

use super::scatter::{SCATTER, bind_scatter, scatter_kernel};
use crate::error::WorldError;
use crate::view::View;
use crate::world::World;

static GATHER: Wgsl = wgsl!("gather.wgsl", SCATTER, GATHER_PARAMS, PLANT_INSTANCE, GATHER_BINDINGS);

/// Places a side in one dispatch.
const BLOCK: u32 = 512;
/// Places a side in all of a habitat, at most: ten million, of which an export keeps only some.
const WIDEST: f32 = 3300.0;

bind_group! {
    struct GatherBindings in GATHER_BINDINGS for Kernels {
        params: Uniform("GatherParams"),
        gathered: StorageMut("array<PlantInstance>"),
        count: StorageMut("atomic<u32>"),
    }
}

uniform! {
    struct GatherParams in GATHER_PARAMS {
        first_square: vec2i,
        /// Cells along a side of a square.
        stride: i32,
        spare: i32,
    }
}

uniform! {
    /// One plant or rock, in the land's own metres.
    pub struct PlantInstance in PLANT_INSTANCE {
        /// On the ground.
        anchor: vec3f,
        height: f32,
        colour: vec3f,
        /// In whole turns.
        turn: f32,
        /// From 0 to 1.
        snow: f32,
        /// An index into the flora's models.
        model: u32,
        is_bare: u32,
        /// A factor on its width.
        girth: f32,
        /// How far it rises for a metre along X and Z.
        tilt: vec2f,
        /// How far it is sunk, against its height.
        sink: f32,
        spare: f32,
    }
}

impl PlantInstance {
    /// Its turn about +Y, in radians.
    pub fn yaw(&self) -> f32 {
        -self.turn * TAU
    }
}

/// One habitat's plants on the whole terrain.
pub struct GatheredPlants {
    pub habitat: &'static Habitat,
    /// No two anchors are nearer than this, seen from above.
    pub spacing: f32,
    /// The share of the places that were looked at, which is under 1 on very wide land.
    pub share: f32,
    /// From north to south.
    pub plants: Vec<PlantInstance>,
}

/// What grows on the terrain and is exported, wherever the camera is.
pub async fn gather_plants(world: &World, view: &View) -> Result<Vec<GatheredPlants>, WorldError> {
    let gpu = world.gpu();
    let frame = world.bind_ground(view)?;
    let extent = world.land()?.main.field.grid.extent();
    let gathered = gpu.storage("plants", u64::from(BLOCK * BLOCK) * size_of::<PlantInstance>() as u64);
    let count = gpu.storage("plants", 4);
    let mut all = Vec::new();
    let kernel = scatter_kernel(world, &GATHER, "gather_plants");
    for habitat in world.flora().habitats().into_iter().filter(|habitat| habitat.is_exported) {
        let scatter = bind_scatter(gpu, world.flora(), habitat, view, world.obstacles());
        let stride = (extent.element_product().sqrt() / habitat.cell / WIDEST).ceil();
        let half = (extent * 0.5 / (habitat.cell * stride)).ceil().as_ivec2() + 1;
        let starts = |half: i32| (-half..half).step_by(BLOCK as usize);
        let mut plants = Vec::new();
        for first in starts(half.y).flat_map(|z| starts(half.x).map(move |x| IVec2::new(x, z))) {
            let params = GatherParams { first_square: first.into(), stride: stride as i32, spare: 0 };
            let own = GatherBindings { params: params.bytes(), gathered: &gathered, count: &count }.bind(gpu);
            let size = (half - first).as_uvec2().min(UVec2::splat(BLOCK));
            let mut batch = Batch::new(gpu);
            batch.clear(&count);
            batch.dispatch(&kernel, size.into(), &[&frame, &scatter, &own]);
            batch.submit();
            let found = gpu.read::<u32>(&count).await?[0] as usize;
            if found > 0 {
                plants.extend_from_slice(&gpu.read::<PlantInstance>(&gathered).await?[..found]);
            }
        }
        // The kernel lists them in no fixed order.
        plants.sort_unstable_by(|one, other| {
            one.anchor[2].total_cmp(&other.anchor[2]).then(one.anchor[0].total_cmp(&other.anchor[0]))
        });
        // Far from the origin, float32's steps eat into the spacing.
        let spacing = (habitat.spacing() - extent.max_element() * 2e-7).max(0.0);
        all.push(GatheredPlants { habitat, spacing, share: stride.powi(-2), plants });
    }
    Ok(all)
}
