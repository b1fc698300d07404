//! Reads back every plant round the camera, for audits and for finding views.

use std::rc::Rc;
use std::time::Duration;

use burysu_gpu::{Batch, BindGroup, Buffer, Gpu, GpuError, Kernel, Uniform, Wgsl};
use burysu_gpu::{bind_group, switches, uniform, vec2f, vec2i, vec3f, wgsl};
use burysu_vegetation::Habitat;
use glam::{Vec2, Vec3, Vec3Swizzles};
use web_time::Instant;

use super::scatter::{SCATTER, bind_scatter, scatter_prelude};
use crate::error::WorldError;
use crate::view::View;
use crate::world::World;

static LIST: Wgsl = wgsl!("list.wgsl", SCATTER, LIST_PARAMS, LISTED_PLANT, LIST_BINDINGS);

bind_group! {
    struct ListBindings in LIST_BINDINGS for Kernels {
        params: Uniform("ListParams"),
        listed: StorageMut("array<ListedPlant>"),
        count: StorageMut("atomic<u32>"),
        samples: Storage("array<f32>"),
    }
}

uniform! {
    struct ListParams in LIST_PARAMS {
        first_cell: vec2i,
        /// The terrain's cell, split into its leading bits and the rest.
        land_cell: vec2f,
        land_cell_rest: vec2f,
        spare: vec2f,
    }
}

uniform! {
    struct ListedPlant in LISTED_PLANT {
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
    /// Its cell, which names it within its habitat through any edit.
    pub id: [i32; 2],
    pub species: &'static str,
    /// On the ground.
    pub anchor: Vec3,
    pub normal: Vec3,
    /// How far below the anchor its base is, so that all of its foot is in the ground.
    pub sink: f32,
    /// Of its foot.
    pub radius: f32,
    pub height: f32,
}

/// One habitat's plants in a region.
pub struct PlantList {
    pub habitat: &'static Habitat,
    /// In the order of their ids.
    pub plants: Vec<PlantRecord>,
}

/// Places one habitat's plants in a square of cells.
struct Readback {
    cells: [u32; 2],
    groups: [BindGroup; 3],
    listed: Buffer,
    count: Buffer,
}

impl Readback {
    /// At most `side` cells each way, as near to the camera as the terrain's edges allow.
    fn new(world: &World, view: &View, habitat: &Habitat, side: u32) -> Result<Self, WorldError> {
        /// The low bits of a float, without which its product with any column's number is exact.
        const TRAILING_BITS: u32 = 0x1fff;
        let gpu = world.gpu();
        let land = &world.land()?.main;
        let grid = land.field.grid;
        let all = (grid.extent() / habitat.cell).ceil() + 2.0;
        // Whole workgroups, so that the kernel needs no check of bounds.
        let cells = (all.min(Vec2::splat(side as f32)) / 8.0).ceil() * 8.0;
        let room = (all - cells).max(Vec2::ZERO) * 0.5;
        let middle = (view.camera.eye().xz() / habitat.cell).clamp(-room, room);
        let leading = grid.cell.map(|metres| f32::from_bits(metres.to_bits() & !TRAILING_BITS));
        let params = ListParams {
            first_cell: (middle - cells * 0.5).floor().as_ivec2().into(),
            land_cell: leading.into(),
            land_cell_rest: (grid.cell - leading).into(),
            ..ListParams::default()
        };
        let listed = gpu.storage("plants", size_of::<ListedPlant>() as u64 * cells.element_product() as u64);
        let count = gpu.storage("plants", 4);
        let own =
            ListBindings { params: params.bytes(), listed: &listed, count: &count, samples: &land.heights };
        Ok(Self {
            cells: cells.as_uvec2().into(),
            groups: [
                world.bind_ground(view)?,
                bind_scatter(gpu, world.flora(), habitat, view, world.obstacles()),
                own.bind(gpu),
            ],
            listed,
            count,
        })
    }

    /// Places the plants, and reads back only how many there are.
    async fn place(&self, gpu: &Gpu, kernel: &Kernel) -> Result<usize, GpuError> {
        let mut batch = Batch::new(gpu);
        batch.clear(&self.count);
        batch.dispatch(kernel, self.cells, &self.groups.each_ref());
        batch.submit();
        Ok(gpu.read::<u32>(&self.count).await?[0] as usize)
    }
}

/// The plants on the terrain in a square of `side` cells round the camera, whether in view or not.
pub async fn list_plants(
    world: &World,
    view: &View,
    side: impl Fn(&Habitat) -> u32,
) -> Result<Vec<PlantList>, WorldError> {
    listed(world, view, side, true).await
}

/// The same with no sinks, and with anchors on the terrain's triangles. Its kernel is far quicker to compile.
pub async fn list_plants_roughly(
    world: &World,
    view: &View,
    side: u32,
) -> Result<Vec<PlantList>, WorldError> {
    listed(world, view, |_| side, false).await
}

fn list_kernel(world: &World, is_seated: bool) -> Rc<Kernel> {
    let prelude = scatter_prelude(world.flora(), world.cuts()) + &switches(&[("IS_SEATED", is_seated)]);
    world.kernels().get(&LIST, "list_plants", &prelude)
}

async fn listed(
    world: &World,
    view: &View,
    side: impl Fn(&Habitat) -> u32,
    is_seated: bool,
) -> Result<Vec<PlantList>, WorldError> {
    let record = |each: &ListedPlant| PlantRecord {
        id: each.cell,
        species: world.flora().species()[each.species as usize].species.name,
        anchor: each.anchor.into(),
        normal: each.normal.into(),
        sink: each.sink,
        radius: each.radius,
        height: each.height,
    };
    let kernel = list_kernel(world, is_seated);
    let mut lists = Vec::new();
    for habitat in world.flora().habitats() {
        let readback = Readback::new(world, view, habitat, side(habitat))?;
        let count = readback.place(world.gpu(), &kernel).await?;
        let listed = world.gpu().read::<ListedPlant>(&readback.listed).await?;
        let mut plants = Vec::from_iter(listed[..count].iter().map(record));
        plants.sort_unstable_by_key(|plant| plant.id);
        lists.push(PlantList { habitat, plants });
    }
    Ok(lists)
}

/// Places the first habitat's plants in such a square again and again, and gives their number and the time of
/// each run.
pub async fn time_planting(
    world: &World,
    view: &View,
    side: u32,
    runs: usize,
) -> Result<Vec<(usize, Duration)>, WorldError> {
    let kernel = list_kernel(world, true);
    let mut timings = Vec::new();
    if let Some(habitat) = world.flora().habitats().first() {
        let readback = Readback::new(world, view, habitat, side)?;
        for _ in 0..runs {
            let start = Instant::now();
            timings.push((readback.place(world.gpu(), &kernel).await?, start.elapsed()));
        }
    }
    Ok(timings)
}
