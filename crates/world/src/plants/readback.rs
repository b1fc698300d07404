//! Reads plants back: each one for audits, and the woods as a whole for viewpoints.

use burysu_scene::Plants;
use glam::{Vec2, Vec3};

use super::sowing::{LAYERS, Sowing};
use super::{PLACING, SITE};
use crate::uniform::{Uniform, vec3f};
use crate::{Batch, Binding, Buffer, Gpu, GpuError, Kernel, Layer, Wgsl};

static CENSUS: Wgsl = wgsl!("census.wgsl", PLACING, LISTED);
static CANOPY: Wgsl = wgsl!("canopy.wgsl", SITE);

pub(in crate::raster) const CANOPY_SIDE: u32 = 768;

#[allow(non_camel_case_types, reason = "WGSL's name")]
type vec2i = [i32; 2];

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
pub(in crate::raster) struct Census {
    kernel: Kernel,
    sowing: Sowing,
    cells: [u32; 2],
    listed: Buffer,
    count: Buffer,
}

impl Census {
    /// For each layer, a square of at most `side` cells, as near to `centre` as the terrain's edges allow.
    pub fn of_layers(
        gpu: &Gpu,
        land: &Layer,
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
                sowing: Sowing {
                    first,
                    land_cell: leading.into(),
                    land_cell_rest: (grid.cell - leading).into(),
                    ..Sowing::of(plants, layer)
                },
                cells: cells.as_uvec2().into(),
                listed: gpu.storage("census", size_of::<Listed>() as u64 * cells.element_product() as u64),
                count: gpu.storage("census", 4),
            }
        })
    }

    /// Places the plants, and reads back only how many there are.
    pub async fn count(&self, gpu: &Gpu, stage: &[Binding<'_>], land: &Layer) -> Result<usize, GpuError> {
        let mut batch = gpu.batch();
        batch.encoder.clear_buffer(&self.count, 0, None);
        let buffers = [&self.listed, &self.count, &land.heights].map(Binding::Buffer);
        batch.run_in_order(&self.kernel, self.cells, &[stage, &[self.sowing.bound()], &buffers].concat());
        batch.submit();
        Ok(gpu.read::<u32>(&self.count).await?[0] as usize)
    }

    pub async fn list(&self, gpu: &Gpu, stage: &[Binding<'_>], land: &Layer) -> Result<PlantLayer, GpuError> {
        let count = self.count(gpu, stage, land).await?;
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

pub(in crate::raster) fn measure_canopy(batch: &mut Batch, stage: &[Binding]) -> Buffer {
    let kernel =
        Kernel::with_prelude(&CANOPY, "measure_canopy", format!("const CANOPY_SIDE = {CANOPY_SIDE}u;"));
    let canopy = batch.gpu.storage("canopy", 4 * u64::from(CANOPY_SIDE * CANOPY_SIDE));
    batch.run_in_order(&kernel, [CANOPY_SIDE; 2], &[stage, &[Binding::Buffer(&canopy)]].concat());
    canopy
}
