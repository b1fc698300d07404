//! The two ways in which a frame is drawn.
//!
//! The low tier draws forward, in one pass. The high tier, and anything unusual, draws the ground's depth
//! and then lights each pixel once in a kernel.

use wgpu::{CompareFunction, RenderPipeline, TextureFormat, TextureUsages};

use super::Cost;
use super::patches::{PLACING, Patches};
use super::shadows::SHADOW_MAP;
use super::view::FRAME;
use crate::memory::Extent;
use crate::shading::{SURFACE, TONE, WAVES};
use crate::sky::{CLOUD_LAYER, HEAVENS};
use crate::{Batch, Binding, Buffer, Gpu, Kernel, Texture, Wgsl};

static STAGE: Wgsl = wgsl!("stage.wgsl", FRAME, SHADOW_MAP, CLOUD_LAYER, SURFACE, WAVES);
static PATCHES: Wgsl = wgsl!("patches.wgsl", STAGE);
static AIR: Wgsl = wgsl!("air.wgsl", STAGE, HEAVENS);
static LAND_LIGHT: Wgsl = wgsl!("land_light.wgsl", STAGE);
static WATER_LIGHT: Wgsl = wgsl!("water_light.wgsl", LAND_LIGHT);
static BLOCK: Wgsl = wgsl!("block.wgsl", LAND_LIGHT);
static MEAN: Wgsl = wgsl!("mean.wgsl", STAGE, TONE);
static DEFERRED: Wgsl = wgsl!("deferred.wgsl", AIR, WATER_LIGHT, BLOCK, MEAN);
static FORWARD: Wgsl = wgsl!("forward.wgsl", PATCHES, AIR, WATER_LIGHT, MEAN);

const DEPTH: TextureFormat = TextureFormat::Depth32Float;
const COLOUR: TextureFormat = TextureFormat::Rgba8Unorm;
/// The slots of `stage.wgsl` that placing a vertex reads.
const PLACING_SLOTS: [u32; 3] = [0, 1, 10];

/// What the shaders are compiled for, so that a frame pays only for what it shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub is_high: bool,
    pub has_water: bool,
    pub is_submerged: bool,
    pub is_block: bool,
    pub is_starry: bool,
}

impl Variant {
    fn prelude(self) -> String {
        let switches = [
            ("IS_HIGH", self.is_high),
            ("HAS_WATER", self.has_water),
            ("IS_SUBMERGED", self.is_submerged),
            ("IS_BLOCK", self.is_block),
            ("IS_STARRY", self.is_starry),
        ];
        switches.map(|(name, is_on)| format!("const {name} = {is_on};")).concat()
    }
}

/// What a frame of one size is drawn into.
pub(super) struct Targets {
    depth: Texture,
    /// One sample of a forward frame.
    drawn: Option<Texture>,
    /// The mean of the samples so far, in 16 bits a channel, and as shown.
    mean: Buffer,
    averaged: Texture,
    /// Whether the last frame went into the mean.
    pub is_averaged: bool,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        Self {
            depth: gpu.texture("depth", Extent::Flat(size), DEPTH, TextureUsages::RENDER_ATTACHMENT),
            drawn: None,
            mean: gpu.storage("mean", 8 * u64::from(size[0]) * u64::from(size[1])),
            averaged: gpu.target("picture", Extent::Flat(size), COLOUR),
            is_averaged: true,
        }
    }

    pub fn picture(&self) -> &Texture {
        self.drawn.as_ref().filter(|_| !self.is_averaged).unwrap_or(&self.averaged)
    }
}

pub(super) enum Passes {
    Forward { ground: RenderPipeline, plane: RenderPipeline, sky: RenderPipeline, average: Kernel },
    Deferred { ground: RenderPipeline, light: Kernel },
}

impl Passes {
    pub fn new(gpu: &Gpu, variant: Variant, patch_side: u16) -> Self {
        let prelude = format!("const PATCH_SIDE = {patch_side}u; {}", variant.prelude());
        if variant.is_high || variant.is_submerged || variant.is_block {
            let ground =
                pipeline(gpu, &gpu.module(&PATCHES, &prelude), "place_vertex", None, &[Some(PLACING)]);
            return Self::Deferred {
                ground,
                light: Kernel::with_prelude(&DEFERRED, "light_picture", prelude),
            };
        }
        let module = gpu.module(&FORWARD, &prelude);
        Self::Forward {
            ground: pipeline(gpu, &module, "ground_vertex", Some("ground_pixel"), &[Some(PLACING)]),
            plane: pipeline(gpu, &module, "plane_vertex", Some("plane_pixel"), &[]),
            sky: pipeline(gpu, &module, "sky_vertex", Some("sky_pixel"), &[]),
            average: Kernel::with_prelude(&FORWARD, "average", prelude),
        }
    }

    /// `stage` holds the bindings of `stage.wgsl`, in order.
    pub fn draw(
        &self,
        batch: &mut Batch,
        stage: &[Binding],
        patches: &Patches,
        targets: &mut Targets,
        is_resting: bool,
    ) -> Cost {
        let size = targets.depth.sides();
        let (mean, averaged) = (Binding::Buffer(&targets.mean), Binding::Texture(&targets.averaged));
        match self {
            Self::Deferred { ground, light } => {
                let group = batch.bind(
                    &ground.get_bind_group_layout(0),
                    &PLACING_SLOTS.map(|slot| (slot, stage[slot as usize])),
                );
                let mut pass = begin(batch, &targets.depth, None);
                pass.set_pipeline(ground);
                pass.set_bind_group(0, &group, &[]);
                let cost = patches.draw(&mut pass);
                drop(pass);
                batch.run_in_order(
                    light,
                    size,
                    &[stage, &[mean, averaged, Binding::Texture(&targets.depth)]].concat(),
                );
                targets.is_averaged = true;
                cost
            }
            Self::Forward { ground, plane, sky, average } => {
                let new_target = || {
                    batch.gpu.texture("frame", Extent::Flat(size), COLOUR, TextureUsages::RENDER_ATTACHMENT)
                };
                let drawn = targets.drawn.get_or_insert_with(new_target);
                let slots: Vec<_> = (0..).zip(stage.iter().copied()).collect();
                let groups =
                    [ground, plane, sky].map(|each| batch.bind(&each.get_bind_group_layout(0), &slots));
                let mut pass = begin(batch, &targets.depth, Some(drawn));
                pass.set_pipeline(ground);
                pass.set_bind_group(0, &groups[0], &[]);
                let mut cost = patches.draw(&mut pass);
                for (pipeline, group) in [plane, sky].into_iter().zip(&groups[1..]) {
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(0, group, &[]);
                    cost += patches.cover_screen(&mut pass);
                }
                drop(pass);
                if is_resting {
                    batch.run(
                        average,
                        size,
                        &[slots[0], (18, mean), (19, averaged), (20, Binding::Texture(drawn))],
                    );
                }
                targets.is_averaged = is_resting;
                cost
            }
        }
    }
}

fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    vertex: &str,
    fragment: Option<&str>,
    buffers: &[Option<wgpu::VertexBufferLayout>],
) -> RenderPipeline {
    let targets = [Some(COLOUR.into())];
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(vertex),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers,
        },
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: fragment.map(|entry| wgpu::FragmentState {
            module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            targets: &targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// A pass that keeps its colours if it has any, and otherwise its depth.
fn begin<'a>(batch: &'a mut Batch, depth: &Texture, colour: Option<&Texture>) -> wgpu::RenderPass<'a> {
    let store = if colour.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    let colours = Vec::from_iter(colour.map(|texture| {
        Some(wgpu::RenderPassColorAttachment {
            view: &texture.view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })
    }));
    batch.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &colours,
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
