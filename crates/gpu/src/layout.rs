//! The layout of a bind group: one list of named slots, from which both wgpu's layout and the WGSL are made.

use wgpu::{BindingType, BufferBindingType, SamplerBindingType, ShaderStages, TextureFormat};
use wgpu::{TextureSampleType, TextureViewDimension};

/// What one binding is. The buffers carry their type in WGSL.
#[derive(Clone, Copy)]
pub enum Slot {
    /// Given as bytes.
    Uniform(&'static str),
    /// Given as a buffer, which a kernel may have written.
    UniformBuffer(&'static str),
    Storage(&'static str),
    StorageMut(&'static str),
    Sampler,
    ComparisonSampler,
    Texture,
    TextureArray,
    /// Floats that are loaded and never filtered, as 32-bit floats and depths must be.
    Unfiltered,
    UnfilteredArray,
    UintTexture,
    /// It is only compared with.
    DepthTexture,
    /// A texture that a kernel writes.
    Output(TextureFormat),
    OutputArray(TextureFormat),
}

/// Which shaders see a group. Each binding counts against the limits of every kind of shader that sees it.
#[derive(Clone, Copy)]
pub enum Visibility {
    Kernels,
    Draws,
    All,
}

/// Declare one with [`bind_group!`](crate::bind_group).
pub struct GroupLayout {
    pub name: &'static str,
    pub visibility: Visibility,
    /// Each with the name of its variable.
    pub slots: &'static [(&'static str, Slot)],
}

impl GroupLayout {
    /// What wgpu is told.
    pub fn entries(&self) -> Vec<wgpu::BindGroupLayoutEntry> {
        let seen_by = match self.visibility {
            Visibility::Kernels => ShaderStages::COMPUTE,
            Visibility::Draws => ShaderStages::VERTEX_FRAGMENT,
            Visibility::All => ShaderStages::COMPUTE | ShaderStages::VERTEX_FRAGMENT,
        };
        let entry = |(binding, (_, slot)): (u32, &(_, Slot))| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: seen_by & slot.usable_by(),
            ty: slot.binding_type(),
            count: None,
        };
        (0..).zip(self.slots).map(entry).collect()
    }

    pub(crate) fn create(&self, device: &wgpu::Device) -> wgpu::BindGroupLayout {
        let entries = &self.entries();
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(self.name), entries })
    }

    /// Its variables, as the group of this number.
    pub(crate) fn declarations(&self, group: usize) -> String {
        let declare = |(binding, (name, slot)): (usize, &(&str, Slot))| {
            format!("@group({group}) @binding({binding}) {};\n", slot.declaration(name))
        };
        self.slots.iter().enumerate().map(declare).collect()
    }
}

impl Slot {
    /// Compatibility mode gives vertex shaders no storage.
    fn usable_by(self) -> ShaderStages {
        match self {
            Self::Storage(_) => ShaderStages::COMPUTE | ShaderStages::FRAGMENT,
            Self::StorageMut(_) | Self::Output(_) | Self::OutputArray(_) => ShaderStages::COMPUTE,
            _ => ShaderStages::COMPUTE | ShaderStages::VERTEX_FRAGMENT,
        }
    }

    fn binding_type(self) -> BindingType {
        let view_dimension = match self {
            Self::TextureArray | Self::UnfilteredArray | Self::OutputArray(_) => {
                TextureViewDimension::D2Array
            }
            _ => TextureViewDimension::D2,
        };
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let texture = |sample_type| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        match self {
            Self::Uniform(_) | Self::UniformBuffer(_) => buffer(BufferBindingType::Uniform),
            Self::Storage(_) => buffer(BufferBindingType::Storage { read_only: true }),
            Self::StorageMut(_) => buffer(BufferBindingType::Storage { read_only: false }),
            Self::Sampler => BindingType::Sampler(SamplerBindingType::Filtering),
            Self::ComparisonSampler => BindingType::Sampler(SamplerBindingType::Comparison),
            Self::Texture | Self::TextureArray => texture(TextureSampleType::Float { filterable: true }),
            Self::Unfiltered | Self::UnfilteredArray => {
                texture(TextureSampleType::Float { filterable: false })
            }
            Self::UintTexture => texture(TextureSampleType::Uint),
            Self::DepthTexture => texture(TextureSampleType::Depth),
            Self::Output(format) | Self::OutputArray(format) => BindingType::StorageTexture {
                access: wgpu::StorageTextureAccess::WriteOnly,
                format,
                view_dimension,
            },
        }
    }

    fn declaration(self, name: &str) -> String {
        // WGSL spells the formats as wgpu does, in lower case.
        let texel = |format: TextureFormat| format!("{format:?}").to_ascii_lowercase();
        match self {
            Self::Uniform(kind) | Self::UniformBuffer(kind) => format!("var<uniform> {name}: {kind}"),
            Self::Storage(kind) => format!("var<storage> {name}: {kind}"),
            Self::StorageMut(kind) => format!("var<storage, read_write> {name}: {kind}"),
            Self::Sampler => format!("var {name}: sampler"),
            Self::ComparisonSampler => format!("var {name}: sampler_comparison"),
            Self::Texture | Self::Unfiltered => format!("var {name}: texture_2d<f32>"),
            Self::TextureArray | Self::UnfilteredArray => format!("var {name}: texture_2d_array<f32>"),
            Self::UintTexture => format!("var {name}: texture_2d<u32>"),
            Self::DepthTexture => format!("var {name}: texture_depth_2d"),
            Self::Output(format) => format!("var {name}: texture_storage_2d<{}, write>", texel(format)),
            Self::OutputArray(format) => {
                format!("var {name}: texture_storage_2d_array<{}, write>", texel(format))
            }
        }
    }
}
