//! Binds buffers, textures and samplers to the variables of a shader.

use crate::device::Gpu;
use crate::layout::GroupLayout;
use crate::memory::{Buffer, Lease, Texture};

/// Declares a bind group: a struct with a field for each variable, and a `Wgsl` that declares those variables.
///
/// ```
/// burysu_gpu::bind_group! {
///     struct BlurBindings in BLUR_BINDINGS for Kernels {
///         sharp: Texture,
///         blurred: StorageMut("array<f32>"),
///     }
/// }
/// ```
///
/// A module that needs `BLUR_BINDINGS` can use `sharp` and `blurred`, and runs with the group that
/// `BlurBindings { sharp, blurred }.bind(gpu)` gives. The kinds of variable are those of [`Slot`](crate::Slot),
/// and the word after `for` is a [`Visibility`](crate::Visibility).
#[macro_export]
macro_rules! bind_group {
    (@field Uniform, $life:lifetime) => { &$life [u8] };
    (@field UniformBuffer, $life:lifetime) => { &$life $crate::Buffer };
    (@field Storage, $life:lifetime) => { &$life $crate::Buffer };
    (@field StorageMut, $life:lifetime) => { &$life $crate::Buffer };
    (@field Sampler, $life:lifetime) => { &$life wgpu::Sampler };
    (@field ComparisonSampler, $life:lifetime) => { &$life wgpu::Sampler };
    (@field $texture:ident, $life:lifetime) => { &$life $crate::Texture };
    (
        $(#[$about:meta])*
        $visibility:vis struct $name:ident in $wgsl:ident for $seen_by:ident {
            $($(#[$note:meta])* $field:ident: $slot:ident $(($detail:expr))?,)*
        }
    ) => {
        $(#[$about])*
        $visibility struct $name<'a> {
            $($(#[$note])* pub $field: $crate::bind_group!(@field $slot, 'a),)*
        }

        impl $name<'_> {
            pub fn bind(self, gpu: &$crate::Gpu) -> $crate::BindGroup {
                let layout = $wgsl.layout.expect("it is declared below");
                $crate::BindGroup::new(gpu, layout, &[$(self.$field.into()),*])
            }
        }

        $visibility static $wgsl: $crate::Wgsl = {
            // A static has one address, by which groups are matched to shaders.
            static LAYOUT: $crate::GroupLayout = $crate::GroupLayout {
                name: stringify!($name),
                visibility: $crate::Visibility::$seen_by,
                slots: &[$((stringify!($field), $crate::Slot::$slot $(($detail))?)),*],
            };
            $crate::Wgsl::binding(&LAYOUT)
        };
    };
}

/// What is bound to one variable.
#[derive(Clone, Copy)]
pub enum Binding<'a> {
    /// Bytes for a uniform. Each use gets a buffer of its own, so every dispatch in a batch can have other values.
    Uniform(&'a [u8]),
    Buffer(&'a Buffer),
    Texture(&'a Texture),
    Sampler(&'a wgpu::Sampler),
}

impl<'a> From<&'a [u8]> for Binding<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::Uniform(bytes)
    }
}

impl<'a> From<&'a Buffer> for Binding<'a> {
    fn from(buffer: &'a Buffer) -> Self {
        Self::Buffer(buffer)
    }
}

impl<'a> From<&'a Texture> for Binding<'a> {
    fn from(texture: &'a Texture) -> Self {
        Self::Texture(texture)
    }
}

impl<'a> From<&'a wgpu::Sampler> for Binding<'a> {
    fn from(sampler: &'a wgpu::Sampler) -> Self {
        Self::Sampler(sampler)
    }
}

/// Plain data, which can be bound as a uniform.
pub trait Uniform: bytemuck::Pod {
    fn bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }

    fn bound(&self) -> Binding<'_> {
        Binding::Uniform(bytemuck::bytes_of(self))
    }
}

impl<T: bytemuck::Pod> Uniform for T {}

/// A group that is ready to be used. It keeps what it binds alive.
pub struct BindGroup {
    pub(crate) layout: &'static GroupLayout,
    pub(crate) bound: Bound,
}

impl BindGroup {
    /// `bindings` are in the order of the layout's slots.
    pub fn new(gpu: &Gpu, layout: &'static GroupLayout, bindings: &[Binding]) -> Self {
        let numbered = Vec::from_iter((0..).zip(bindings.iter().copied()));
        Self { layout, bound: Bound::new(gpu, &gpu.layout(layout), &numbered) }
    }
}

/// wgpu's group, with the leases of what is in it.
pub(crate) struct Bound {
    pub raw: wgpu::BindGroup,
    pub leases: Vec<Lease>,
}

impl Bound {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, bindings: &[(u32, Binding)]) -> Self {
        let uniforms = Vec::from_iter(bindings.iter().filter_map(|(_, binding)| match binding {
            Binding::Uniform(bytes) => Some(gpu.filled("uniform", bytes, wgpu::BufferUsages::UNIFORM)),
            _ => None,
        }));
        let mut uniforms = uniforms.iter();
        let mut leases = Vec::new();
        let entry = |&(binding, bound)| {
            let (resource, lease) = match bound {
                Binding::Uniform(_) => {
                    let buffer = uniforms.next().expect("one was made for each");
                    (buffer.as_entire_binding(), Some(&buffer.lease))
                }
                Binding::Buffer(buffer) => (buffer.as_entire_binding(), Some(&buffer.lease)),
                Binding::Texture(texture) => {
                    (wgpu::BindingResource::TextureView(&texture.view), Some(&texture.lease))
                }
                Binding::Sampler(sampler) => (wgpu::BindingResource::Sampler(sampler), None),
            };
            leases.extend(lease.cloned());
            wgpu::BindGroupEntry { binding, resource }
        };
        let entries = &Vec::from_iter(bindings.iter().map(entry));
        let raw = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
        Self { raw, leases }
    }
}
