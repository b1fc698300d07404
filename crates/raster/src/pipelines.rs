//! Render pipelines and passes, as every part of a frame sets them up.

use wgpu::{RenderPipeline, TextureFormat};

use crate::{Batch, Binding, Gpu, Texture};

pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(super) const SURFACES: TextureFormat = TextureFormat::Rg32Uint;
pub(super) const COLOUR: TextureFormat = TextureFormat::Rgba8Unorm;

pub(super) struct Pipeline {
    pipeline: RenderPipeline,
    /// The slots of `stage.wgsl` that it reads; all of them if `None`.
    slots: Option<&'static [u32]>,
}

/// What a pipeline is made from.
pub(super) struct Shaders<'a> {
    pub vertex: &'a str,
    /// The entry point, and the format of any colour that it gives.
    pub fragment: Option<(&'a str, Option<TextureFormat>)>,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub is_two_sided: bool,
    pub slots: Option<&'static [u32]>,
}

impl Pipeline {
    pub fn new(gpu: &Gpu, module: &wgpu::ShaderModule, shaders: Shaders) -> Self {
        let Shaders { vertex, fragment, buffers, is_two_sided, slots } = shaders;
        let targets =
            Vec::from_iter(fragment.and_then(|(_, format)| format).map(|format| Some(format.into())));
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: (!is_two_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: fragment.map(|(entry, _)| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        });
        Self { pipeline, slots }
    }

    /// What sets this pipeline on a pass, with those of the bindings that it reads.
    pub fn bound(
        &self,
        batch: &mut Batch,
        bindings: &[(u32, Binding)],
    ) -> impl Fn(&mut wgpu::RenderPass) + use<> {
        let slots =
            bindings.iter().copied().filter(|(slot, _)| self.slots.is_none_or(|slots| slots.contains(slot)));
        let pipeline = self.pipeline.clone();
        let group = batch.bind(&pipeline.get_bind_group_layout(0), &Vec::from_iter(slots));
        move |pass| {
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &group, &[]);
        }
    }
}

/// What a pass does with its depth.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Fresh,
    Continued,
    /// Fresh, and not kept.
    Passing,
}

pub(super) fn begin<'a>(
    batch: &'a mut Batch,
    depth: &Texture,
    usage: Depth,
    colour: Option<&Texture>,
) -> wgpu::RenderPass<'a> {
    let load = if usage == Depth::Continued { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(0.0) };
    let store = if usage == Depth::Passing { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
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
            depth_ops: Some(wgpu::Operations { load, store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
