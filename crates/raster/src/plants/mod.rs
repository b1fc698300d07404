//! Plants: placed by a kernel round the camera, and drawn without the CPU ever learning where they are.

use burysu_gpu::{Batch, Buffer, Extent, Gpu, Kernel, Texture, Wgsl, bind_group, wgsl};
use burysu_world::Budget;
use burysu_world::plants::meshes::{LEVELS, Models, SPECIES, Vertex};
use burysu_world::plants::placing::{PLACING, bind_scatter};
use burysu_world::plants::scatter::{LAYERS, ScatterParams};
use wgpu::{BufferUsages, TextureUsages};

use crate::drawable::{CAMERA, Drawable, FrameContext, GBUFFER, Phase};
use crate::ground::GROUND_LOD;
use crate::lighting::shaders::{FORWARD_LIGHT, PLANT_SHADOW_MAP};
use crate::pass::{DrawArguments, Pass};
use crate::pipelines::{DEPTH, PipelineSpec};

static MODELS: Wgsl = wgsl!("models.wgsl", CAMERA, GBUFFER, PLANT_SHADOW_MAP);
static FORWARD: Wgsl = wgsl!("forward.wgsl", FORWARD_LIGHT, MODELS);
static SOW: Wgsl = wgsl!("sow.wgsl", PLACING, GROUND_LOD, SOW_BINDINGS);

bind_group! {
    struct SowBindings in SOW_BINDINGS for Kernels {
        /// A position and a height, then a colour and the plant's luck.
        instances: StorageMut("array<array<vec4f, 2>>"),
        /// Each bin has ten words: the arguments that draw it, then those that draw its shadow.
        draws: StorageMut("array<atomic<u32>>"),
        /// Where each bin's instances begin, and where the last one ends.
        starts: Storage("array<u32>"),
    }
}

const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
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
type Draws = [DrawArguments; 2];

/// The models, and the plants that the last sowing put in view. A bin is one level of one species.
pub struct PlantRenderer {
    vertices: Buffer,
    indices: Buffer,
    instances: Buffer,
    starts: Vec<u32>,
    bin_starts: Buffer,
    /// The arguments with no instances counted, and as the kernel left them.
    blank_draws: Buffer,
    draws: Buffer,
    /// The coarsest level that casts shadows in this frame.
    last_shadow_level: usize,
    pub shadows: Texture,
    is_in_view: bool,
    /// One for each layer.
    sow: Vec<Kernel>,
}

impl PlantRenderer {
    pub fn new(gpu: &Gpu, budget: &Budget) -> Self {
        let Budget { most_plants: most, plant_shadow_level: last_shadow_level, plant_shadow_side, .. } =
            *budget;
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
            shadows: gpu.texture(
                "plant shadows",
                Extent::Flat([plant_shadow_side; 2]),
                DEPTH,
                TextureUsages::RENDER_ATTACHMENT,
            ),
            is_in_view: false,
            sow: (0..LAYERS.len())
                .map(|layer| Kernel::with_prelude(&SOW, "sow", format!("const LAYER = {layer}i;")))
                .collect(),
        }
    }

    /// Whether any plant may be in the view that it was last prepared for.
    pub fn is_in_view(&self) -> bool {
        self.is_in_view
    }

    /// The bins of a pass, the nearest first.
    fn bins(&self, is_shadow: bool) -> impl Iterator<Item = usize> {
        let levels = 0..=if is_shadow { self.last_shadow_level } else { LEVELS - 1 };
        let species = move || (0..SPECIES).filter(move |&species| !is_shadow || species != GRASS);
        levels.flat_map(move |level| species().map(move |species| species * LEVELS + level))
    }

    fn draw_bins(&self, pass: &mut Pass, spec: PipelineSpec, is_shadow: bool) {
        pass.set_pipeline(&PipelineSpec { buffers: &BUFFERS, is_two_sided: true, ..spec }, &[]);
        pass.set_indices(&self.indices, wgpu::IndexFormat::Uint16);
        pass.set_vertices(0, &self.vertices, 0);
        for bin in self.bins(is_shadow) {
            pass.set_vertices(1, &self.instances, u64::from(self.starts[bin]) * INSTANCE_BYTES);
            pass.draw_indirect(&self.draws, 2 * bin + usize::from(is_shadow));
        }
    }
}

impl Drawable for PlantRenderer {
    fn prepare(&mut self, batch: &mut Batch, context: &mut FrameContext) {
        let gpu = context.world.gpu();
        let blocks = ScatterParams::in_view(&context.uniforms.frame, &context.view.plants, context.land);
        self.is_in_view = !blocks.is_empty();
        if !self.is_in_view {
            return;
        }
        batch.copy(&self.blank_draws, &self.draws);
        let own = SowBindings { instances: &self.instances, draws: &self.draws, starts: &self.bin_starts }
            .bind(gpu);
        for (params, cells) in &blocks {
            let kernel = &self.sow[params.layer as usize];
            batch.dispatch(kernel, *cells, &[context.bindings, &bind_scatter(gpu, params), &own]);
        }
        // The shadows of far trees wait until the camera rests.
        let affordable = if context.is_moving { 1 } else { 2 };
        self.last_shadow_level = context.world.budget().plant_shadow_level.min(affordable);
        let mut pass = context.shadow_pass(batch, &self.shadows);
        self.draw_bins(&mut pass, PipelineSpec::new(&MODELS, "shadow_vertex", None), true);
    }

    fn draws_in(&self, phase: Phase) -> bool {
        self.is_in_view && phase != Phase::GroundDepth
    }

    fn draw(&self, pass: &mut Pass, phase: Phase) {
        let spec = match phase {
            Phase::Forward => PipelineSpec::new(&FORWARD, "lit_vertex", Some("lit_pixel")),
            _ => PipelineSpec::new(&MODELS, "surface_vertex", Some("surface_pixel")),
        };
        self.draw_bins(pass, spec, false);
    }
}
