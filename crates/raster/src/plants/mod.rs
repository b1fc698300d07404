//! Draws the wild plants.
//!
//! For each view, a kernel walks each habitat's cells in front of the camera, asks the world what grows there, and
//! sorts it into [bins](crate::bins) by species and level of detail.
//!
//! The user's layers go through the same bins, but not through these shaders. A wild plant is 32 bytes, has no
//! texture, and is bent in its vertex shader into one of endless variations. A layer's model is the user's own, so
//! it must keep its shape, and it needs a matrix, textures and a discard, which a Pi could not afford for a forest.

use std::ops::Range;

use burysu_gpu::{Batch, Buffer, Extent, Gpu, Kernel, Texture, Uniform, Wgsl};
use burysu_gpu::{bind_group, constants, uniform, vec2f, vec2i, wgsl};
use burysu_vegetation::{Flora, GrownSpecies, Habitat, LEVELS, Part};
use burysu_world::plants::scatter::{SCATTER, SHAPE, bind_scatter, plain_scatter_kernel, scatter_kernel};
use burysu_world::view::CameraUniforms;
use burysu_world::{Budget, World};
use glam::{Vec2, Vec3, Vec3Swizzles};
use wgpu::{BufferUsages, TextureUsages};

use crate::bins::{BINS, Bin, InstanceBins};
use crate::drawable::{CAMERA, Drawable, FrameContext, GBUFFER, Phase};
use crate::ground::GROUND_LOD;
use crate::lighting::shaders::{FORWARD_LIGHT, PLANT_SHADOW_MAP};
use crate::pass::Pass;
use crate::pipelines::{DEPTH, PipelineSpec};

static MODELS: Wgsl = wgsl!("models.wgsl", CAMERA, GBUFFER, PLANT_SHADOW_MAP, SHAPE, PARTS);
static FORWARD: Wgsl = wgsl!("forward.wgsl", FORWARD_LIGHT, MODELS);
static CULL: Wgsl = wgsl!("cull.wgsl", SCATTER, GROUND_LOD, BINS, CULL_PARAMS, CULL_BINDINGS);

/// Each level has room for one part in so many of a species' plants, since few can be near.
const LEVEL_PARTS: [u32; LEVELS] = [32, 4, 1];
/// In cells, for each unit of `1 + size`: how far outside the frame a crown or its shadow may still reach in.
const CROWN_MARGIN: f32 = 4.0;
/// Nine rays stand for the frame, and this makes up for what bulges out between them.
const FRAME_BULGE: f32 = 1.06;
/// Cells along a side of one dispatch.
const MOST_CELLS: f32 = 4096.0;

constants! {
    in PARTS {
        PART_LEAF = 0,
        PART_BARK = 1,
        PART_STONE = 2,
    }
}

bind_group! {
    struct CullBindings in CULL_BINDINGS for Kernels {
        cull: Uniform("PlantCullParams"),
    }
}

uniform! {
    /// Which of one habitat's cells a view takes. Lengths are the picture's metres.
    struct PlantCullParams in CULL_PARAMS {
        first_cell: vec2i,
        /// The shares of the range at which the coarser levels of detail begin.
        level_starts: vec2f,
        range: f32,
        margin: f32,
        spare: vec2f,
    }
}

/// The vertex half of `PlantVertex` in `models.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Vertex {
    position: Vec3,
    part: f32,
    normal: Vec3,
    openness: f32,
    other_shapes: [Vec3; 2],
    bark: Vec3,
}

const INSTANCE_BYTES: u64 = 32;

const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: INSTANCE_BYTES,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![5 => Float32x4, 6 => Float32x4],
    }),
];

pub struct PlantRenderer {
    pub shadows: Texture,
    /// Made when plants first come into view.
    flora: Option<GpuFlora>,
    is_in_view: bool,
}

impl PlantRenderer {
    pub fn new(gpu: &Gpu, budget: &Budget) -> Self {
        let extent = Extent::Flat([budget.plant_shadow_side; 2]);
        let shadows = gpu.texture("plant shadows", extent, DEPTH, TextureUsages::RENDER_ATTACHMENT);
        Self { shadows, flora: None, is_in_view: false }
    }

    /// Whether any plant may be in the view that it was last prepared for.
    pub fn is_in_view(&self) -> bool {
        self.is_in_view
    }
}

impl Drawable for PlantRenderer {
    fn prepare(&mut self, batch: &mut Batch, context: &mut FrameContext) {
        let world = context.world;
        let gpu = world.gpu();
        let blocks =
            Vec::from_iter(world.flora().habitats().into_iter().map(|each| cells_in_view(each, context)));
        self.is_in_view = blocks.iter().any(Option::is_some);
        if !self.is_in_view {
            return;
        }
        self.flora.take_if(|flora| flora.source != *world.flora());
        let flora = self.flora.get_or_insert_with(|| GpuFlora::new(world));
        let bins = flora.bins.refill(batch);
        for ((habitat, [general, plain]), block) in flora.kernels.iter().zip(blocks) {
            let Some((params, cells)) = block else { continue };
            let scatter = bind_scatter(gpu, world.flora(), habitat, context.view);
            let own = CullBindings { cull: params.bytes() }.bind(gpu);
            let kernel = if context.uniforms.is_ground_plain() { plain } else { general };
            batch.dispatch(kernel, cells, &[context.bindings, &scatter, bins, &own]);
        }
        // The shadows of far trees wait until the camera rests.
        let affordable = if context.is_moving { LEVELS - 2 } else { LEVELS - 1 };
        let last_level = world.budget().plant_shadow_level.min(affordable);
        let mut pass = context.shadow_pass(batch, &self.shadows);
        flora.draw(&mut pass, PipelineSpec::new(&MODELS, "shadow_vertex", None), last_level, true);
    }

    fn draws_in(&self, phase: Phase) -> bool {
        self.is_in_view && phase != Phase::GroundDepth
    }

    fn draw(&self, pass: &mut Pass, phase: Phase) {
        let spec = match phase {
            Phase::Forward => PipelineSpec::new(&FORWARD, "lit_vertex", Some("lit_pixel")),
            _ => PipelineSpec::new(&MODELS, "surface_vertex", Some("surface_pixel")),
        };
        if let Some(flora) = &self.flora {
            flora.draw(pass, spec, LEVELS - 1, false);
        }
    }
}

/// The block of a habitat's cells that lies under the frame, and its size, if any is in range.
fn cells_in_view(habitat: &Habitat, context: &FrameContext) -> Option<(PlantCullParams, [u32; 2])> {
    let frame = &context.uniforms.frame;
    let plants = &context.view.plants;
    let range = frame.plant_range * habitat.range;
    if plants.density == 0.0 || range <= context.land.clearance(frame.eye.into(), frame.plant_range) {
        return None;
    }
    let cell = habitat.cell * context.uniforms.rings.shrink;
    let margin = CROWN_MARGIN * (1.0 + plants.size);
    let eye = Vec3::from(frame.eye).xz();
    let [first, last] = level_bounds(frame).map(|corner| ((eye + corner * range) / cell).floor());
    let params = PlantCullParams {
        first_cell: (first - margin.ceil()).as_ivec2().into(),
        level_starts: habitat.level_starts,
        range,
        margin: margin * cell,
        spare: [0.0; 2],
    };
    Some((params, (last - first + 2.0 * margin.ceil()).min(Vec2::splat(MOST_CELLS)).as_uvec2().into()))
}

/// The corners, seen from above, of all that is in the frame and within a unit of the eye.
fn level_bounds(frame: &CameraUniforms) -> [Vec2; 2] {
    let [right, up, forward] = [frame.right, frame.up, frame.forward].map(Vec3::from);
    let [wide, tall] = frame.half_view;
    let ray = |x: f32, y: f32| (forward + right * wide * x + up * tall * y).normalize().xz();
    let rays = [-1.0, 0.0, 1.0].map(|x| [-1.0, 0.0, 1.0].map(|y| ray(x, y)));
    [Vec2::min, Vec2::max]
        .map(|pick| rays.as_flattened().iter().copied().fold(Vec2::ZERO, pick) * FRAME_BULGE)
}

/// A flora's meshes, with a bin for each level of each species.
struct GpuFlora {
    source: Flora,
    vertices: Buffer,
    indices: Buffer,
    bins: InstanceBins,
    /// In the order of [`Flora::habitats`].
    kernels: Vec<(&'static Habitat, [Kernel; 2])>,
}

impl GpuFlora {
    fn new(world: &World) -> Self {
        let gpu = world.gpu();
        let budget = world.budget();
        let mut vertices = Vec::new();
        let mut indices = Vec::new();
        let mut bins = Vec::new();
        for grown in world.flora().species() {
            let ranges = add_meshes(grown, &mut vertices, &mut indices);
            // Coarser meshes cast the shadows. Only a tier that shadows every level affords the nearest
            // plants their own.
            let finest_shadow = usize::from(budget.plant_shadow_level < LEVELS - 1);
            let shadow_levels = [finest_shadow, LEVELS - 1, LEVELS - 1];
            bins.extend((0..LEVELS).map(|level| Bin {
                capacity: ((budget.most_plants / LEVEL_PARTS[level]) as f32 * grown.species.capacity) as u32,
                indices: ranges[level].clone(),
                shadow_indices: ranges[shadow_levels[level]].clone(),
            }));
        }
        let with_kernel = |habitat| {
            (habitat, [scatter_kernel, plain_scatter_kernel].map(|make| make(&CULL, "cull_plants", habitat)))
        };
        Self {
            source: world.flora().clone(),
            vertices: gpu.filled("plant models", &vertices, BufferUsages::VERTEX),
            indices: gpu.filled("plant models", &indices, BufferUsages::INDEX),
            bins: InstanceBins::new(gpu, &bins, INSTANCE_BYTES),
            kernels: world.flora().habitats().into_iter().map(with_kernel).collect(),
        }
    }

    /// The nearest go first, and hide the rest.
    fn draw(&self, pass: &mut Pass, spec: PipelineSpec, last_level: usize, is_shadow: bool) {
        pass.set_pipeline(&PipelineSpec { buffers: &BUFFERS, is_two_sided: true, ..spec }, &[]);
        pass.set_indices(&self.indices, wgpu::IndexFormat::Uint32);
        pass.set_vertices(0, &self.vertices, 0);
        for level in 0..=last_level {
            for (index, grown) in self.source.species().iter().enumerate() {
                if !is_shadow || grown.species.habitat.casts_shadows {
                    self.bins.draw(pass, index * LEVELS + level, is_shadow);
                }
            }
        }
    }
}

/// Gives the indices of each level.
fn add_meshes(
    grown: &GrownSpecies,
    vertices: &mut Vec<Vertex>,
    indices: &mut Vec<u32>,
) -> [Range<u32>; LEVELS] {
    grown.levels.each_ref().map(|mesh| {
        let first_vertex = vertices.len() as u32;
        let first_index = indices.len() as u32;
        indices.extend(mesh.triangles.as_flattened().iter().map(|index| first_vertex + index));
        vertices.extend(mesh.vertices.iter().map(|vertex| {
            let [position, other_shapes @ ..] = vertex.positions;
            let part = match vertex.part {
                Part::Leaf => PART_LEAF,
                Part::Bark => PART_BARK,
                Part::Stone => PART_STONE,
            };
            let bark = grown.species.bark;
            Vertex {
                position,
                part: part as f32,
                normal: vertex.normal,
                openness: vertex.openness,
                other_shapes,
                bark,
            }
        }));
        first_index..indices.len() as u32
    })
}
