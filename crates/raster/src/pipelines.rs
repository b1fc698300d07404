//! Render pipelines and kernels, each compiled when it is first used.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use burysu_gpu::{Gpu, Kernel, KernelCache, RenderPipeline, Shader, Wgsl};
use wgpu::TextureFormat;

/// Depth is 1 at the near plane and 0 at infinity, where floats are finest.
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// What a pipeline is made from.
#[derive(Clone, Copy)]
pub struct PipelineSpec<'a> {
    pub wgsl: &'static Wgsl,
    /// The pipeline's own constants, beside those of the variant.
    pub prelude: &'a str,
    pub vertex: &'static str,
    /// Without one, only depth is drawn.
    pub fragment: Option<&'static str>,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub is_two_sided: bool,
}

impl PipelineSpec<'_> {
    /// One that draws front faces, and has no vertex buffers.
    pub fn new(wgsl: &'static Wgsl, vertex: &'static str, fragment: Option<&'static str>) -> Self {
        Self { wgsl, prelude: "", vertex, fragment, buffers: &[], is_two_sided: false }
    }
}

/// A module, its prelude, its two entry points, and whether it is two-sided.
type PipelineKey = (*const Wgsl, String, &'static str, Option<&'static str>, bool);

/// All that has been compiled with one prelude.
pub struct Pipelines {
    prelude: String,
    pipelines: RefCell<HashMap<PipelineKey, Rc<RenderPipeline>>>,
    kernels: KernelCache,
}

impl Pipelines {
    pub fn new(prelude: String) -> Self {
        Self { prelude, pipelines: RefCell::default(), kernels: KernelCache::default() }
    }

    /// `colour` is the format that its fragments are written in, if they are.
    pub fn get(&self, gpu: &Gpu, spec: &PipelineSpec, colour: Option<TextureFormat>) -> Rc<RenderPipeline> {
        let key = (spec.wgsl as _, spec.prelude.to_owned(), spec.vertex, spec.fragment, spec.is_two_sided);
        let compile = || {
            let entries = Vec::from_iter([spec.vertex].into_iter().chain(spec.fragment));
            let shader = Shader::new(gpu, spec.wgsl, &(self.prelude.clone() + spec.prelude), &entries);
            Rc::new(compiled(gpu, &shader, spec, colour))
        };
        self.pipelines.borrow_mut().entry(key).or_insert_with(compile).clone()
    }

    pub fn kernel(&self, wgsl: &'static Wgsl, entry: &'static str, prelude: &str) -> Rc<Kernel> {
        self.kernels.get(wgsl, entry, &(self.prelude.clone() + prelude))
    }
}

fn compiled(
    gpu: &Gpu,
    shader: &Shader,
    spec: &PipelineSpec,
    colour: Option<TextureFormat>,
) -> RenderPipeline {
    let targets = Vec::from_iter(colour.map(|format| Some(format.into())));
    let descriptor = wgpu::RenderPipelineDescriptor {
        label: Some(spec.vertex),
        layout: shader.layout.as_ref(),
        vertex: wgpu::VertexState {
            module: &shader.module,
            entry_point: Some(spec.vertex),
            compilation_options: Default::default(),
            buffers: spec.buffers,
        },
        primitive: wgpu::PrimitiveState {
            cull_mode: (!spec.is_two_sided).then_some(wgpu::Face::Back),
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
        fragment: spec.fragment.map(|entry| wgpu::FragmentState {
            module: &shader.module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            targets: &targets,
        }),
        multiview_mask: None,
        cache: None,
    };
    RenderPipeline::new(gpu, shader, &descriptor)
}
