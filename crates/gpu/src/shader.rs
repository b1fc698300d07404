//! Compiled shaders, and the pipelines that run their entry points.

use std::cell::OnceCell;

use crate::device::Gpu;
use crate::layout::GroupLayout;
use crate::wgsl::Wgsl;

/// A compiled module.
pub struct Shader {
    pub module: wgpu::ShaderModule,
    /// `None` for a module that numbers its own bindings, whose layout wgpu then infers.
    pub layout: Option<wgpu::PipelineLayout>,
    groups: Vec<&'static GroupLayout>,
}

impl Shader {
    /// `prelude` is WGSL that goes first. The module has only those entry points.
    pub fn new(gpu: &Gpu, wgsl: &'static Wgsl, prelude: &str, entries: &[&str]) -> Self {
        let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(wgsl.name),
            source: wgpu::ShaderSource::Wgsl(wgsl.compiled_source(prelude, entries).into()),
        });
        // The device's own error does not say what is wrong with a shader.
        #[cfg(all(debug_assertions, not(target_arch = "wasm32")))]
        for each in pollster::block_on(module.get_compilation_info()).messages {
            eprintln!("{}", each.message);
        }
        let groups = wgsl.layouts();
        let layouts = Vec::from_iter(groups.iter().map(|group| gpu.layout(group)));
        let layout = (!groups.is_empty()).then(|| {
            gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: Some(wgsl.name),
                bind_group_layouts: &Vec::from_iter(layouts.iter().map(Some)),
                immediate_size: 0,
            })
        });
        Self { module, layout, groups }
    }
}

/// A render pipeline, and the bind groups that it takes.
pub struct RenderPipeline {
    pub(crate) raw: wgpu::RenderPipeline,
    pub(crate) groups: Vec<&'static GroupLayout>,
}

impl RenderPipeline {
    /// `descriptor` uses the module and the layout of `shader`.
    pub fn new(gpu: &Gpu, shader: &Shader, descriptor: &wgpu::RenderPipelineDescriptor) -> Self {
        Self { raw: gpu.device.create_render_pipeline(descriptor), groups: shader.groups.clone() }
    }
}

/// A compute entry point with `@workgroup_size(8, 8)`, compiled when it is first run.
pub struct Kernel {
    wgsl: &'static Wgsl,
    entry: &'static str,
    prelude: String,
    compiled: OnceCell<(wgpu::ComputePipeline, Vec<&'static GroupLayout>)>,
}

impl Kernel {
    pub(crate) const WORKGROUP_SIDE: u32 = 8;

    pub fn new(wgsl: &'static Wgsl, entry: &'static str) -> Self {
        Self::with_prelude(wgsl, entry, String::new())
    }

    /// `prelude` is WGSL that goes first, such as [`switches`](crate::switches).
    pub fn with_prelude(wgsl: &'static Wgsl, entry: &'static str, prelude: String) -> Self {
        Self { wgsl, entry, prelude, compiled: OnceCell::new() }
    }

    /// Its pipeline, and the bind groups that it takes.
    pub(crate) fn compiled(&self, gpu: &Gpu) -> &(wgpu::ComputePipeline, Vec<&'static GroupLayout>) {
        self.compiled.get_or_init(|| {
            let shader = Shader::new(gpu, self.wgsl, &self.prelude, &[self.entry]);
            let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(self.entry),
                layout: shader.layout.as_ref(),
                module: &shader.module,
                entry_point: Some(self.entry),
                compilation_options: Default::default(),
                cache: None,
            });
            (pipeline, shader.groups)
        })
    }
}
