//! Compute kernels, and batches of dispatches that go to the GPU in one submit.

use std::cell::OnceCell;

use crate::memory::Lease;
use crate::{Buffer, Gpu, Texture, Wgsl};

/// A compute entry point with `@workgroup_size(8, 8)`, compiled when it is first run.
pub struct Kernel {
    wgsl: &'static Wgsl,
    entry: &'static str,
    prelude: String,
    pipeline: OnceCell<wgpu::ComputePipeline>,
}

impl Kernel {
    const WORKGROUP_SIDE: u32 = 8;

    pub fn new(wgsl: &'static Wgsl, entry: &'static str) -> Self {
        Self::with_prelude(wgsl, entry, String::new())
    }

    /// `prelude` is WGSL that goes first, such as constants that let the compiler drop whole branches.
    pub fn with_prelude(wgsl: &'static Wgsl, entry: &'static str, prelude: String) -> Self {
        Self { wgsl, entry, prelude, pipeline: OnceCell::new() }
    }

    fn pipeline(&self, gpu: &Gpu) -> &wgpu::ComputePipeline {
        self.pipeline.get_or_init(|| {
            gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(self.entry),
                layout: None,
                module: &gpu.module(self.wgsl, &self.prelude),
                entry_point: Some(self.entry),
                compilation_options: Default::default(),
                cache: None,
            })
        })
    }
}

/// What is bound to one slot of group 0.
#[derive(Clone, Copy)]
pub enum Binding<'a> {
    /// Bytes for a uniform. Each use gets a buffer of its own, so every dispatch in a batch can have other values.
    Uniform(&'a [u8]),
    Buffer(&'a Buffer),
    Texture(&'a Texture),
    Sampler(&'a wgpu::Sampler),
}

/// A binding that keeps what it binds.
pub(crate) enum Held {
    Uniform(Vec<u8>),
    Buffer(Buffer),
    Texture(Texture),
    Sampler(wgpu::Sampler),
}

impl Held {
    pub fn of(binding: Binding) -> Self {
        match binding {
            Binding::Uniform(bytes) => Self::Uniform(bytes.to_vec()),
            Binding::Buffer(buffer) => Self::Buffer(buffer.clone()),
            Binding::Texture(texture) => Self::Texture(texture.clone()),
            Binding::Sampler(sampler) => Self::Sampler(sampler.clone()),
        }
    }

    pub fn bound(&self) -> Binding<'_> {
        match self {
            Self::Uniform(bytes) => Binding::Uniform(bytes),
            Self::Buffer(buffer) => Binding::Buffer(buffer),
            Self::Texture(texture) => Binding::Texture(texture),
            Self::Sampler(sampler) => Binding::Sampler(sampler),
        }
    }
}

/// Work for one submit. It keeps everything that it uses alive until then.
pub struct Batch {
    pub(crate) gpu: Gpu,
    pub(crate) encoder: wgpu::CommandEncoder,
    leases: Vec<Lease>,
}

impl Gpu {
    pub(crate) fn batch(&self) -> Batch {
        Batch {
            gpu: self.clone(),
            encoder: self.device.create_command_encoder(&Default::default()),
            leases: Vec::new(),
        }
    }

    pub(crate) fn module(&self, wgsl: &'static Wgsl, prelude: &str) -> wgpu::ShaderModule {
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(wgsl.name),
            source: wgpu::ShaderSource::Wgsl(wgsl.after(prelude).into()),
        });
        // The device's own error does not say what is wrong with a shader.
        #[cfg(all(debug_assertions, not(target_arch = "wasm32")))]
        pollster::block_on(module.get_compilation_info())
            .messages
            .iter()
            .for_each(|each| eprintln!("{}", each.message));
        module
    }
}

impl Batch {
    /// Runs a kernel over at least `size` invocations. `bindings` lists exactly the slots that the entry point uses.
    pub fn run(&mut self, kernel: &Kernel, size: [u32; 2], bindings: &[(u32, Binding)]) {
        let uniforms = bindings.iter().filter(|(_, binding)| match binding {
            Binding::Buffer(buffer) => buffer.usage().contains(wgpu::BufferUsages::UNIFORM),
            other => matches!(other, Binding::Uniform(_)),
        });
        debug_assert!(uniforms.count() <= 3, "a fourth uniform corrupts the memory of lavapipe 22.3");
        let pipeline = kernel.pipeline(&self.gpu);
        let group = self.bind(&pipeline.get_bind_group_layout(0), bindings);
        let [x, y] = size.map(|side| side.div_ceil(Kernel::WORKGROUP_SIDE));
        let mut pass = self.encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(x, y, 1);
    }

    /// Like [`Batch::run`], for an entry point that uses the slots from 0 upward.
    pub fn run_in_order(&mut self, kernel: &Kernel, size: [u32; 2], bindings: &[Binding]) {
        self.run(kernel, size, &(0..).zip(bindings.iter().copied()).collect::<Vec<_>>());
    }

    /// Copies all of one buffer into the start of another.
    pub fn copy(&mut self, from: &Buffer, to: &Buffer) {
        self.encoder.copy_buffer_to_buffer(from, 0, to, 0, from.size());
        self.leases.extend([from.lease.clone(), to.lease.clone()]);
    }

    /// Submits the work so far and goes on, so that no one job keeps a small GPU busy for long.
    pub fn flush(&mut self) {
        std::mem::replace(self, self.gpu.batch()).submit();
    }

    pub fn submit(self) {
        self.gpu.queue.submit([self.encoder.finish()]);
    }

    pub(crate) fn bind(
        &mut self,
        layout: &wgpu::BindGroupLayout,
        bindings: &[(u32, Binding)],
    ) -> wgpu::BindGroup {
        let buffers: Vec<Option<Buffer>> = bindings.iter().map(|(_, binding)| self.hold(*binding)).collect();
        let entries = bindings.iter().zip(&buffers).filter_map(|(&(slot, binding), buffer)| {
            let resource = match binding {
                Binding::Texture(texture) => wgpu::BindingResource::TextureView(&texture.view),
                Binding::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
                Binding::Uniform(_) | Binding::Buffer(_) => buffer.as_ref()?.as_entire_binding(),
            };
            Some(wgpu::BindGroupEntry { binding: slot, resource })
        });
        let entries: Vec<_> = entries.collect();
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    /// Keeps a binding's memory until the submit, and gives its buffer if it has one.
    pub(crate) fn hold(&mut self, binding: Binding) -> Option<Buffer> {
        let buffer = match binding {
            Binding::Sampler(_) => return None,
            Binding::Texture(texture) => {
                self.leases.push(texture.lease.clone());
                return None;
            }
            Binding::Buffer(buffer) => buffer.clone(),
            Binding::Uniform(bytes) => self.gpu.filled("uniform", bytes, wgpu::BufferUsages::UNIFORM),
        };
        self.leases.push(buffer.lease.clone());
        Some(buffer)
    }
}
