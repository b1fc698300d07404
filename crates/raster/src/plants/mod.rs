//! Plants: placed by a kernel round the camera, and drawn without the CPU ever learning where they are.

mod census;
mod meshes;
mod sowing;
mod species;

pub(super) use census::{CANOPY_SIDE, Census, measure_canopy};
pub use census::{PlantLayer, PlantRecord};
use wgpu::BufferUsages;

use self::meshes::{LEVELS, Vertex};
pub(crate) use self::meshes::{Models, SPECIES};
pub(crate) use self::sowing::Sowing;
use self::sowing::{LAYERS, SOWING};
use super::Cost;
use super::passes::{PATCHES, STAGE};
use crate::uniform::Uniform;
use crate::{Batch, Binding, Buffer, Gpu, GpuError, Kernel, Wgsl};

pub(super) static PLANT_LIGHT: Wgsl = wgsl!("light.wgsl", STAGE);
pub(super) static MODELS: Wgsl = wgsl!("models.wgsl", PLANT_LIGHT, PATCHES, crate::shading::KINDS);
static SITE: Wgsl = wgsl!("site.wgsl", STAGE);
pub(crate) static PLACING: Wgsl = wgsl!("placing.wgsl", SITE, SOWING);
pub(super) static DRAWN_GROUND: Wgsl = wgsl!("drawn_ground.wgsl", PATCHES);
static SOW: Wgsl = wgsl!("sow.wgsl", PLACING, DRAWN_GROUND);

pub(super) const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 4 => Float32x3, 5 => Float32x3],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: INSTANCE_BYTES,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![2 => Float32x4, 3 => Float32x4],
    }),
];

const INSTANCE_BYTES: u64 = 32;
const GRASS: usize = SPECIES - 1;

/// The arguments of one bin's two indirect draws: the plants, then their shadows.
type Draws = [[u32; 5]; 2];

/// The models, and the plants that the last sowing put in view. A bin is one level of one species.
pub(super) struct Nursery {
    vertices: Buffer,
    indices: Buffer,
    instances: Buffer,
    starts: Vec<u32>,
    bin_starts: Buffer,
    /// The arguments with no instances counted, and as the kernel left them.
    blank_draws: Buffer,
    draws: Buffer,
    /// The coarsest level that casts shadows in this frame.
    pub last_shadow_level: usize,
    /// One for each layer.
    sow: Vec<Kernel>,
}

impl Nursery {
    /// `most` plants of one kind can be in view.
    pub fn new(gpu: &Gpu, most: u32, last_shadow_level: usize) -> Self {
        let models = Models::new();
        let room = |bin: usize| most / [32, 4, 1][bin % LEVELS] / [1, 1, 4, 2, 2, 2][bin / LEVELS];
        let starts = Vec::from_iter((0..=SPECIES * LEVELS).map(|bin| (0..bin).map(room).sum::<u32>()));
        let blank = |bin: usize| -> Draws {
            let coarser =
                bin + usize::from(bin % LEVELS == 1 || (bin.is_multiple_of(LEVELS) && last_shadow_level < 2));
            [bin, coarser]
                .map(|bin| &models.ranges[bin])
                .map(|range| [range.len() as u32, 0, range.start, 0, 0])
        };
        let blank = Vec::from_iter((0..SPECIES * LEVELS).map(blank));
        let mut indices = models.indices;
        indices.resize(indices.len().next_multiple_of(2), 0);
        let instance_bytes = u64::from(starts[SPECIES * LEVELS]) * INSTANCE_BYTES;
        Self {
            vertices: gpu.filled("plant models", &models.vertices, BufferUsages::VERTEX),
            indices: gpu.filled("plant models", &indices, BufferUsages::INDEX),
            instances: gpu.buffer("plants", instance_bytes, BufferUsages::STORAGE | BufferUsages::VERTEX),
            bin_starts: gpu.upload("plant bins", &starts),
            starts,
            blank_draws: gpu.upload("plant draws", &blank),
            draws: gpu.filled(
                "plant draws",
                &blank,
                BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC,
            ),
            last_shadow_level,
            sow: (0..LAYERS.len())
                .map(|layer| {
                    Kernel::with_prelude(
                        &SOW,
                        "sow",
                        format!("const PATCH_SIDE = 0u; const LAYER = {layer}i;"),
                    )
                })
                .collect(),
        }
    }

    pub fn sow(&self, batch: &mut Batch, stage: &[Binding], sowings: &[(Sowing, [u32; 2])]) {
        batch.copy(&self.blank_draws, &self.draws);
        let buffers = [&self.instances, &self.draws, &self.bin_starts].map(Binding::Buffer);
        for (sowing, cells) in sowings {
            batch.run_in_order(
                &self.sow[sowing.layer as usize],
                *cells,
                &[stage, &[sowing.bound()], &buffers].concat(),
            );
        }
    }

    /// The bins of a pass, the nearest first.
    fn bins(&self, is_shadow: bool) -> impl Iterator<Item = usize> {
        let levels = 0..=if is_shadow { self.last_shadow_level } else { LEVELS - 1 };
        let species = move || (0..SPECIES).filter(move |&species| !is_shadow || species != GRASS);
        levels.flat_map(move |level| species().map(move |species| species * LEVELS + level))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, is_shadow: bool) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        for bin in self.bins(is_shadow) {
            // An indirect draw cannot start at a later instance on every device.
            pass.set_vertex_buffer(1, self.instances.slice(u64::from(self.starts[bin]) * INSTANCE_BYTES..));
            pass.draw_indexed_indirect(
                &self.draws,
                (size_of::<Draws>() * (2 * bin + usize::from(is_shadow)) / 2) as u64,
            );
        }
    }

    /// What the last sowing costs to draw, with its shadows.
    pub fn cost(&self, gpu: &Gpu) -> impl Future<Output = Result<Cost, GpuError>> + use<> {
        let drawn = Vec::from_iter(
            [false, true]
                .into_iter()
                .flat_map(|is_shadow| self.bins(is_shadow).map(move |bin| (bin, is_shadow))),
        );
        let (gpu, draws) = (gpu.clone(), self.draws.clone());
        async move {
            let draws: Vec<Draws> = gpu.read(&draws).await?;
            let arguments = drawn.iter().map(|&(bin, is_shadow)| draws[bin][usize::from(is_shadow)]);
            let triangles =
                arguments.map(|[indices, instances, ..]| u64::from(indices / 3) * u64::from(instances)).sum();
            Ok(Cost { triangles, draws: drawn.len() as u32 })
        }
    }
}
