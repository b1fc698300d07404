//! A render pass that finds its own pipelines, and counts what is drawn in it.

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};

use burysu_gpu::{Batch, BindGroup, Buffer, Depth, Gpu, GpuError, RenderPass, Texture};

use crate::pipelines::{PipelineSpec, Pipelines};

/// The words of one indirect draw: its indices, its instances, and three offsets.
pub type DrawArguments = [u32; 5];

/// The geometry of one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub triangles: u64,
    pub draws: u32,
}

impl std::ops::AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.triangles += other.triangles;
        self.draws += other.draws;
    }
}

/// The draws of some passes.
#[derive(Clone, Default)]
pub struct DrawLog {
    /// Without the triangles of indirect draws, which only the GPU has counted.
    pub cost: Cost,
    /// A buffer of arguments, and which of them.
    indirect: Vec<(Buffer, usize)>,
}

impl DrawLog {
    /// Reads back the triangles that `cost` lacks.
    pub async fn indirect_triangles(&self, gpu: &Gpu) -> Result<u64, GpuError> {
        #[allow(clippy::mutable_key_type, reason = "a buffer is hashed by its identity")]
        let mut read = HashMap::<wgpu::Buffer, Vec<DrawArguments>>::new();
        let mut triangles = 0;
        for (buffer, index) in &self.indirect {
            if !read.contains_key(&**buffer) {
                read.insert((**buffer).clone(), gpu.read(buffer).await?);
            }
            let [indices, instances, ..] = read[&**buffer][*index];
            triangles += u64::from(indices / 3) * u64::from(instances);
        }
        Ok(triangles)
    }
}

/// What a pass draws into.
#[derive(Clone, Copy)]
pub struct Attachments<'a> {
    pub depth: &'a Texture,
    pub usage: Depth,
    pub colour: Option<&'a Texture>,
}

/// Vertex and index buffers are set on the [`RenderPass`] that it wraps.
pub struct Pass<'a> {
    raw: RenderPass<'a>,
    colour: Option<wgpu::TextureFormat>,
    pipelines: &'a Pipelines,
    /// The groups that any of its pipelines may need.
    shared: &'a [&'a BindGroup],
    log: &'a mut DrawLog,
}

impl<'a> Pass<'a> {
    pub fn begin(
        batch: &'a mut Batch,
        Attachments { depth, usage, colour }: Attachments,
        pipelines: &'a Pipelines,
        shared: &'a [&'a BindGroup],
        log: &'a mut DrawLog,
    ) -> Self {
        let raw = batch.render(depth, usage, colour);
        Self { raw, colour: colour.map(|texture| texture.format()), pipelines, shared, log }
    }

    /// `own` are the groups that it needs beside the pass's.
    pub fn set_pipeline(&mut self, spec: &PipelineSpec, own: &[&BindGroup]) {
        let pipeline = self.pipelines.get(self.raw.gpu, spec, self.colour);
        self.raw.set_pipeline(&pipeline, &[self.shared, own].concat());
    }

    pub fn draw(&mut self, indices: u32, instances: u32) {
        // Chromium warns of an empty draw.
        if instances > 0 {
            self.raw.draw(indices, instances);
            self.log.cost += Cost { triangles: u64::from(indices / 3) * u64::from(instances), draws: 1 };
        }
    }

    /// `arguments` is an array of [`DrawArguments`].
    pub fn draw_indirect(&mut self, arguments: &Buffer, index: usize) {
        self.raw.draw_indirect(arguments, (index * size_of::<DrawArguments>()) as u64);
        self.log.cost.draws += 1;
        self.log.indirect.push((arguments.clone(), index));
    }
}

impl<'a> Deref for Pass<'a> {
    type Target = RenderPass<'a>;

    fn deref(&self) -> &RenderPass<'a> {
        &self.raw
    }
}

impl<'a> DerefMut for Pass<'a> {
    fn deref_mut(&mut self) -> &mut RenderPass<'a> {
        &mut self.raw
    }
}
