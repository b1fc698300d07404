//! The two ways in which a frame is drawn.
//!
//! ```text
//! forward     Forward pass -------------------------------------------> colours -> (at rest) the mean
//! deferred    GroundDepth pass -> GBuffer pass -> lighting kernel -> (clouds) ---> the mean
//! ```
//!
//! The low tier draws forward: a tiling GPU keeps one pass on the chip. The high tier's ground costs too much to shade
//! twice, so it lights each pixel once, in a kernel. That kernel also knows all that lies along the pixel's ray, which
//! pools, blocks and a camera under water need. So they take the deferred route in either tier.

use burysu_gpu::{Batch, BindGroup, Buffer, Depth, Extent, Gpu, Texture, Wgsl, bind_group, switches, wgsl};
use burysu_world::lighting::BLOCK;
use wgpu::TextureFormat::{Rg32Uint, Rgba8Unorm, Rgba16Float};
use wgpu::{TextureFormat, TextureUsages};

use crate::clouds::CloudRays;
use crate::drawable::{Drawable, Phase};
use crate::lighting::lights::LightLists;
use crate::lighting::shaders::{LIGHT_LIST, OBJECT_LIGHT, PLANT_LIGHT};
use crate::mean::{ACCUMULATE, Mean};
use crate::pass::{Attachments, DrawLog, Pass};
use crate::pipelines::{DEPTH, Pipelines};
use crate::variant::Variant;

static AVERAGE: Wgsl = wgsl!("average.wgsl", ACCUMULATE, AVERAGE_BINDINGS);
static OCCLUSION: Wgsl = wgsl!("occlusion.wgsl");
static REFLECTION: Wgsl = wgsl!("reflection.wgsl");
static DEFERRED: Wgsl = wgsl!(
    "deferred.wgsl",
    ACCUMULATE,
    BLOCK,
    PLANT_LIGHT,
    OBJECT_LIGHT,
    LIGHT_LIST,
    OCCLUSION,
    REFLECTION,
    DEFERRED_BINDINGS
);

bind_group! {
    struct AverageBindings in AVERAGE_BINDINGS for Kernels {
        drawn: Texture,
    }
}

bind_group! {
    struct DeferredBindings in DEFERRED_BINDINGS for Kernels {
        depth: Unfiltered,
        gbuffer: UintTexture,
        materials: Storage("array<SurfaceMaterial>"),
        point_lights: Storage("array<PointLight>"),
        pools: Storage("array<WaterUniforms>"),
        /// Where clouds are marched: radiance, and in w kilometres.
        lit: Output(Rgba16Float),
    }
}

/// What one frame draws, and with what.
pub struct FrameInputs<'a> {
    pub variant: Variant,
    pub drawables: &'a [&'a dyn Drawable],
    /// The groups of the frame and of its lighting.
    pub groups: [&'a BindGroup; 2],
    pub clouds: &'a BindGroup,
    /// Pixels between the rays that are marched through them.
    pub cloud_stride: u32,
    pub lists: &'a LightLists,
    pub materials: &'a Buffer,
    /// Compiled for the variant.
    pub lit: &'a Pipelines,
    pub unlit: &'a Pipelines,
    pub is_resting: bool,
    /// Whether the picture is brought up to date with the mean.
    pub is_shown: bool,
}

impl FrameInputs<'_> {
    fn draw_phase(&self, batch: &mut Batch, phase: Phase, attachments: Attachments, log: &mut DrawLog) {
        let pipelines = if phase == Phase::Forward { self.lit } else { self.unlit };
        let mut pass = Pass::begin(batch, attachments, pipelines, &self.groups, log);
        for drawable in self.drawables.iter().filter(|drawable| drawable.draws_in(phase)) {
            drawable.draw(&mut pass, phase);
        }
    }
}

/// What frames of one size are drawn into.
pub struct Targets {
    depth: Texture,
    /// One sample of a forward frame.
    drawn: Option<Texture>,
    gbuffer: Option<Texture>,
    /// One sample of a deferred frame, before its clouds.
    lit: Texture,
    clouds: CloudRays,
    mean: Mean,
    /// Whether the last frame went into the mean.
    pub is_averaged: bool,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        Self {
            depth: attachment(gpu, "depth", size, DEPTH),
            drawn: None,
            gbuffer: None,
            lit: gpu.target("lit", Extent::Flat([1; 2]), Rgba16Float),
            clouds: CloudRays::default(),
            mean: Mean::new(gpu, size),
            is_averaged: true,
        }
    }

    pub fn picture(&self) -> &Texture {
        self.drawn.as_ref().filter(|_| !self.is_averaged).unwrap_or(&self.mean.picture)
    }

    pub fn draw(&mut self, batch: &mut Batch, frame: &FrameInputs, log: &mut DrawLog) {
        match frame.variant.is_forward() {
            true => self.draw_forward(batch, frame, log),
            false => self.draw_deferred(batch, frame, log),
        }
        if self.is_averaged && frame.is_shown {
            self.mean.show(batch, frame.unlit, frame.groups[0]);
        }
    }

    fn draw_forward(&mut self, batch: &mut Batch, frame: &FrameInputs, log: &mut DrawLog) {
        let size = self.depth.sides();
        let drawn = &*self.drawn.get_or_insert_with(|| attachment(&batch.gpu, "frame", size, Rgba8Unorm));
        let attachments = Attachments { depth: &self.depth, usage: Depth::Transient, colour: Some(drawn) };
        frame.draw_phase(batch, Phase::Forward, attachments, log);
        // A moving picture is shown as it was drawn, which saves a pass over every pixel.
        self.is_averaged = frame.is_resting;
        if frame.is_resting {
            let own = AverageBindings { drawn }.bind(&batch.gpu);
            let mean = self.mean.bind(&batch.gpu);
            batch.dispatch(
                &frame.unlit.kernel(&AVERAGE, "average", ""),
                size,
                &[frame.groups[0], &mean, &own],
            );
        }
    }

    fn draw_deferred(&mut self, batch: &mut Batch, frame: &FrameInputs, log: &mut DrawLog) {
        let size = self.depth.sides();
        let depth = &self.depth;
        let gbuffer =
            &*self.gbuffer.get_or_insert_with(|| attachment(&batch.gpu, "G-buffer", size, Rg32Uint));
        frame.draw_phase(
            batch,
            Phase::GroundDepth,
            Attachments { depth, usage: Depth::Cleared, colour: None },
            log,
        );
        let has_gbuffer = frame.drawables.iter().any(|drawable| drawable.draws_in(Phase::GBuffer));
        if has_gbuffer {
            let attachments = Attachments { depth, usage: Depth::Loaded, colour: Some(gbuffer) };
            frame.draw_phase(batch, Phase::GBuffer, attachments, log);
        }
        if frame.variant.marches_clouds && self.lit.sides() != size {
            self.lit = batch.gpu.target("lit", Extent::Flat(size), Rgba16Float);
        }
        let LightLists { point_lights, pools } = frame.lists;
        let own = DeferredBindings {
            depth,
            gbuffer,
            materials: frame.materials,
            point_lights,
            pools,
            lit: &self.lit,
        }
        .bind(&batch.gpu);
        let mean = self.mean.bind(&batch.gpu);
        let has_mirrors = frame.variant.has_mirrors;
        let prelude = switches(&[
            ("HAS_MIRRORS", has_mirrors),
            ("HAS_GLASS", has_mirrors),
            ("HAS_GBUFFER", has_gbuffer),
        ]);
        let [world, lighting] = frame.groups;
        batch.dispatch(
            &frame.lit.kernel(&DEFERRED, "light_picture", &prelude),
            size,
            &[world, lighting, &mean, &own],
        );
        if frame.variant.marches_clouds {
            self.clouds.draw(batch, frame.unlit, [world, frame.clouds, &mean], &self.lit, frame.cloud_stride);
        }
        self.is_averaged = true;
    }
}

fn attachment(gpu: &Gpu, label: &str, size: [u32; 2], format: TextureFormat) -> Texture {
    gpu.texture(label, Extent::Flat(size), format, TextureUsages::RENDER_ATTACHMENT)
}
