//! Reads plants back: each one for audits, and the woods as a whole for viewpoints.

use std::time::Duration;

use burysu_gpu::{Batch, BindGroup, Buffer, Gpu, GpuError, Kernel, Wgsl};
use burysu_gpu::{bind_group, uniform, vec2i, vec3f, wgsl};
use burysu_scene::Plants;
use burysu_terrain::Heightfield;
use glam::{Vec2, Vec3, Vec3Swizzles};
use web_time::Instant;

use super::placing::{PLACING, bind_scatter};
use super::scatter::{LAYERS, ScatterParams};
use crate::error::WorldError;
use crate::frame::SITE;
use crate::terrain::LandRing;
use crate::view::View;
use crate::world::World;

static CENSUS: Wgsl = wgsl!("readback.wgsl", PLACING, LISTED, LIST_BINDINGS);
static CANOPY: Wgsl = wgsl!("canopy.wgsl", SITE, CANOPY_BINDINGS);

const CANOPY_SIDE: u32 = 768;

bind_group! {
    struct ListBindings in LIST_BINDINGS for Kernels {
        listed: StorageMut("array<Listed>"),
        count: StorageMut("atomic<u32>"),
        samples: Storage("array<f32>"),
    }
}

bind_group! {
    struct CanopyBindings in CANOPY_BINDINGS for Kernels {
        canopy: StorageMut("array<f32>"),
    }
}

uniform! {
    /// A plant as the kernel lists it.
    struct Listed in LISTED {
        anchor: vec3f,
        sink: f32,
        normal: vec3f,
        radius: f32,
        cell: vec2i,
        species: u32,
        height: f32,
    }
}

/// One plant or rock. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlantRecord {
    /// Its cell, which names it within its layer through any edit.
    pub id: [i32; 2],
    /// On the ground.
    pub anchor: Vec3,
    pub normal: Vec3,
    /// How far below the anchor its base is, so that all of its foot is in the ground.
    pub sink: f32,
    /// Of its foot.
    pub radius: f32,
}

/// The trees, the shrubs, the rocks or the grass of a region.
pub struct PlantLayer {
    pub name: &'static str,
    /// No two anchors are nearer than this, seen from above.
    pub spacing: f32,
    /// In the order of their ids.
    pub plants: Vec<PlantRecord>,
}

/// Lists one layer's plants on the terrain.
struct Census {
    kernel: Kernel,
    sowing: ScatterParams,
    cells: [u32; 2],
    listed: Buffer,
    count: Buffer,
}

impl Census {
    /// For each layer, a square of at most `side` cells, as near to `centre` as the terrain's edges allow.
    pub fn of_layers(
        gpu: &Gpu,
        land: &LandRing,
        plants: &Plants,
        centre: Vec2,
        side: u32,
    ) -> impl Iterator<Item = Self> {
        let grid = land.field.grid;
        let leading = grid.cell.map(|metres| f32::from_bits(metres.to_bits() & !0x1fff));
        (0..LAYERS.len()).map(move |layer| {
            let all = (grid.extent() / LAYERS[layer].cell).ceil() + 2.0;
            let cells = (all.min(Vec2::splat(side as f32)) / 8.0).ceil() * 8.0;
            let room = (all - cells).max(Vec2::ZERO) * 0.5;
            let first = ((centre / LAYERS[layer].cell).clamp(-room, room) - cells * 0.5).floor().into();
            Self {
                kernel: Kernel::with_prelude(&CENSUS, "list_plants", format!("const LAYER = {layer}i;")),
                sowing: ScatterParams {
                    first,
                    land_cell: leading.into(),
                    land_cell_rest: (grid.cell - leading).into(),
                    ..ScatterParams::of(plants, layer)
                },
                cells: cells.as_uvec2().into(),
                listed: gpu.storage("census", size_of::<Listed>() as u64 * cells.element_product() as u64),
                count: gpu.storage("census", 4),
            }
        })
    }

    /// Places the plants, and reads back only how many there are.
    pub async fn count(&self, gpu: &Gpu, frame: &BindGroup, land: &LandRing) -> Result<usize, GpuError> {
        let mut batch = Batch::new(gpu);
        batch.clear(&self.count);
        let own = ListBindings { listed: &self.listed, count: &self.count, samples: &land.heights }.bind(gpu);
        batch.dispatch(&self.kernel, self.cells, &[frame, &bind_scatter(gpu, &self.sowing), &own]);
        batch.submit();
        Ok(gpu.read::<u32>(&self.count).await?[0] as usize)
    }

    pub async fn list(&self, gpu: &Gpu, frame: &BindGroup, land: &LandRing) -> Result<PlantLayer, GpuError> {
        let count = self.count(gpu, frame, land).await?;
        let record = |each: &Listed| PlantRecord {
            id: each.cell,
            anchor: each.anchor.into(),
            normal: each.normal.into(),
            sink: each.sink,
            radius: each.radius,
        };
        let mut plants = Vec::from_iter(gpu.read::<Listed>(&self.listed).await?[..count].iter().map(record));
        plants.sort_unstable_by_key(|plant| plant.id);
        let layer = &LAYERS[self.sowing.layer as usize];
        // The margin is for float32's rounding.
        Ok(PlantLayer { name: layer.name, spacing: layer.cell * (1.0 - 2.0 * layer.jitter) * 0.9, plants })
    }
}

/// The plants on the terrain in a square of `side` cells round the camera, whether in view or not.
pub async fn list_plants(world: &World, view: &View, side: u32) -> Result<Vec<PlantLayer>, WorldError> {
    let frame = world.bind_ground(view)?;
    let land = &world.land()?.main;
    let mut layers = Vec::new();
    for census in Census::of_layers(world.gpu(), land, &view.plants, view.camera.eye().xz(), side) {
        layers.push(census.list(world.gpu(), &frame, land).await?);
    }
    Ok(layers)
}

/// Places the trees of such a square again and again, and gives their number and the time of each run.
pub async fn time_planting(
    world: &World,
    view: &View,
    side: u32,
    runs: usize,
) -> Result<Vec<(usize, Duration)>, WorldError> {
    let frame = world.bind_ground(view)?;
    let land = &world.land()?.main;
    let mut timings = Vec::new();
    for census in Census::of_layers(world.gpu(), land, &view.plants, view.camera.eye().xz(), side).take(1) {
        for _ in 0..runs {
            let start = Instant::now();
            timings.push((census.count(world.gpu(), &frame, land).await?, start.elapsed()));
        }
    }
    Ok(timings)
}

/// The height of the woods above the terrain.
pub async fn canopy_heights(world: &World, view: &View) -> Result<Heightfield, WorldError> {
    let gpu = world.gpu();
    let kernel =
        Kernel::with_prelude(&CANOPY, "measure_canopy", format!("const CANOPY_SIDE = {CANOPY_SIDE}u;"));
    let canopy = gpu.storage("canopy", 4 * u64::from(CANOPY_SIDE * CANOPY_SIDE));
    let own = CanopyBindings { canopy: &canopy }.bind(gpu);
    let mut batch = Batch::new(gpu);
    batch.dispatch(&kernel, [CANOPY_SIDE; 2], &[&world.bind_ground(view)?, &own]);
    batch.submit();
    let heights =
        gpu.read::<f32>(&canopy).await?.into_iter().map(|height| height * view.plants.size).collect();
    Ok(Heightfield { grid: world.land()?.main.field.grid.with_samples(CANOPY_SIDE, CANOPY_SIDE), heights })
}
