//! Dispatches and draws that go to the GPU in one submit.
//!
//! Buffers and textures are destroyed when their last clone is dropped, which may be before the submit. So a batch
//! takes a lease on everything that its work uses, and callers can drop theirs at once.

use crate::bind_group::{BindGroup, Binding, Bound};
use crate::device::Gpu;
use crate::layout::GroupLayout;
use crate::memory::{Buffer, Lease, Texture};
use crate::shader::{Kernel, RenderPipeline};

/// Work for one submit.
pub struct Batch {
    pub gpu: Gpu,
    encoder: wgpu::CommandEncoder,
    leases: Vec<Lease>,
}

/// What a render pass does with its depth.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// It is cleared to 0, and kept.
    Cleared,
    /// It goes on from an earlier pass.
    Loaded,
    /// It is cleared and not kept, so that a tiling GPU never writes it out.
    Transient,
}

impl Batch {
    pub fn new(gpu: &Gpu) -> Self {
        let encoder = gpu.device.create_command_encoder(&Default::default());
        Self { gpu: gpu.clone(), encoder, leases: Vec::new() }
    }

    /// Runs a kernel over at least `size` invocations. It takes what it needs of `groups`, in any order.
    pub fn dispatch(&mut self, kernel: &Kernel, size: [u32; 2], groups: &[&BindGroup]) {
        let (pipeline, layouts) = kernel.compiled(&self.gpu);
        self.compute(pipeline, size, &in_order(layouts, groups));
    }

    /// Like [`Batch::dispatch`], for a kernel whose file numbers its own bindings.
    /// `bindings` lists exactly those that the entry point uses.
    pub fn run(&mut self, kernel: &Kernel, size: [u32; 2], bindings: &[(u32, Binding)]) {
        let (pipeline, _) = kernel.compiled(&self.gpu);
        let group = Bound::new(&self.gpu, &pipeline.get_bind_group_layout(0), bindings);
        self.compute(pipeline, size, &[&group]);
    }

    /// Like [`Batch::run`], for an entry point that uses the numbers from 0 upward.
    pub fn run_in_order(&mut self, kernel: &Kernel, size: [u32; 2], bindings: &[Binding]) {
        self.run(kernel, size, &Vec::from_iter((0..).zip(bindings.iter().copied())));
    }

    fn compute(&mut self, pipeline: &wgpu::ComputePipeline, size: [u32; 2], groups: &[&Bound]) {
        let mut pass = self.encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        for (number, group) in (0..).zip(groups) {
            pass.set_bind_group(number, &group.raw, &[]);
            self.leases.extend_from_slice(&group.leases);
        }
        let [x, y] = size.map(|side| side.div_ceil(Kernel::WORKGROUP_SIDE));
        pass.dispatch_workgroups(x, y, 1);
    }

    /// Begins to draw into a depth texture, and into `colour`, which is cleared. The pass ends when it is dropped.
    pub fn render(&mut self, depth: &Texture, usage: Depth, colour: Option<&Texture>) -> RenderPass<'_> {
        let load = if usage == Depth::Loaded { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(0.0) };
        let store = if usage == Depth::Transient { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let colours = Vec::from_iter(colour.map(|texture| {
            Some(wgpu::RenderPassColorAttachment {
                view: &texture.view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })
        }));
        let raw = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &colours,
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth.view,
                depth_ops: Some(wgpu::Operations { load, store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        self.leases.extend([depth].into_iter().chain(colour).map(|texture| texture.lease.clone()));
        RenderPass { gpu: &self.gpu, raw, leases: &mut self.leases }
    }

    /// Copies all of one buffer into the start of another.
    pub fn copy(&mut self, from: &Buffer, to: &Buffer) {
        self.encoder.copy_buffer_to_buffer(from, 0, to, 0, from.size());
        self.leases.extend([from.lease.clone(), to.lease.clone()]);
    }

    /// Fills a buffer with zeros.
    pub fn clear(&mut self, buffer: &Buffer) {
        self.encoder.clear_buffer(buffer, 0, None);
        self.leases.push(buffer.lease.clone());
    }

    /// Submits the work so far and goes on, so that no one job keeps a small GPU busy for long.
    pub fn flush(&mut self) {
        std::mem::replace(self, Self::new(&self.gpu)).submit();
    }

    pub fn submit(self) {
        self.gpu.queue.submit([self.encoder.finish()]);
    }
}

/// Draws into one set of textures.
pub struct RenderPass<'a> {
    pub gpu: &'a Gpu,
    raw: wgpu::RenderPass<'a>,
    leases: &'a mut Vec<Lease>,
}

impl RenderPass<'_> {
    /// The pipeline takes what it needs of `groups`, in any order.
    pub fn set_pipeline(&mut self, pipeline: &RenderPipeline, groups: &[&BindGroup]) {
        self.raw.set_pipeline(&pipeline.raw);
        for (number, group) in (0..).zip(in_order(&pipeline.groups, groups)) {
            // Chromium on OpenGL ES passes over a group that is set already, and then leaves unbound the textures
            // that only the new pipeline reads. Unsetting it does not help, but setting another first does.
            if cfg!(target_arch = "wasm32") {
                self.raw.set_bind_group(number, &self.gpu.empty_group, &[]);
            }
            self.raw.set_bind_group(number, &group.raw, &[]);
            self.leases.extend_from_slice(&group.leases);
        }
    }

    /// `start` is in bytes. Not every device can begin an indirect draw at a later instance, but all can do this.
    pub fn set_vertices(&mut self, slot: u32, buffer: &Buffer, start: u64) {
        self.raw.set_vertex_buffer(slot, buffer.slice(start..));
        self.leases.push(buffer.lease.clone());
    }

    pub fn set_indices(&mut self, buffer: &Buffer, format: wgpu::IndexFormat) {
        self.raw.set_index_buffer(buffer.slice(..), format);
        self.leases.push(buffer.lease.clone());
    }

    /// Draws into a square of the textures from now on.
    pub fn set_viewport(&mut self, corner: [u32; 2], side: u32) {
        self.raw.set_viewport(corner[0] as f32, corner[1] as f32, side as f32, side as f32, 0.0, 1.0);
    }

    pub fn draw(&mut self, indices: u32, instances: u32) {
        self.raw.draw_indexed(0..indices, 0, 0..instances);
    }

    /// Draws with the five words of arguments at this byte of a buffer.
    pub fn draw_indirect(&mut self, arguments: &Buffer, start: u64) {
        self.raw.draw_indexed_indirect(arguments, start);
        self.leases.push(arguments.lease.clone());
    }
}

/// The group for each layout.
fn in_order<'a>(layouts: &[&'static GroupLayout], groups: &[&'a BindGroup]) -> Vec<&'a Bound> {
    let find =
        |layout: &&'static GroupLayout| match groups.iter().find(|group| std::ptr::eq(group.layout, *layout))
        {
            Some(group) => &group.bound,
            None => panic!("a shader needs {}, which it was not given", layout.name),
        };
    layouts.iter().map(find).collect()
}
