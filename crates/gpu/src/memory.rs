//! Buffers and textures that are counted, and freed as soon as their last clone is dropped.
//!
//! Left to itself, a browser frees them only when it next collects garbage, which a slider drag outruns.

use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use wgpu::{BufferUsages, TextureUsages};

use crate::Gpu;

struct Allocation {
    bytes: u64,
    ledger: Arc<AtomicU64>,
    destroy: Box<dyn Fn()>,
}

impl Drop for Allocation {
    fn drop(&mut self) {
        self.ledger.fetch_sub(self.bytes, Ordering::Relaxed);
        (self.destroy)();
    }
}

/// Keeps a buffer or a texture alive until the work that uses it has been submitted.
#[derive(Clone)]
pub(crate) struct Lease {
    _allocation: Rc<Allocation>,
}

#[derive(Clone)]
pub struct Buffer {
    raw: wgpu::Buffer,
    pub(crate) lease: Lease,
}

impl Deref for Buffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.raw
    }
}

#[derive(Clone)]
pub struct Texture {
    raw: wgpu::Texture,
    /// All of the texture.
    pub view: wgpu::TextureView,
    pub(crate) lease: Lease,
}

impl Deref for Texture {
    type Target = wgpu::Texture;

    fn deref(&self) -> &wgpu::Texture {
        &self.raw
    }
}

impl Texture {
    pub fn sides(&self) -> [u32; 2] {
        [self.width(), self.height()]
    }
}

/// The extent of a texture.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    Flat([u32; 2]),
    /// Two or more layers, since compatibility mode binds a single one as flat.
    Layers([u32; 3]),
}

impl Gpu {
    /// Bytes held by live buffers and textures.
    pub fn allocated_bytes(&self) -> u64 {
        self.allocated.load(Ordering::Relaxed)
    }

    /// A zeroed buffer that kernels can read and write, and that can be copied both ways.
    pub(crate) fn storage(&self, label: &str, bytes: u64) -> Buffer {
        self.buffer(label, bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST)
    }

    /// Like [`Gpu::storage`], holding `data`.
    pub(crate) fn upload<T: bytemuck::Pod>(&self, label: &str, data: &[T]) -> Buffer {
        self.filled(label, data, BufferUsages::STORAGE | BufferUsages::COPY_SRC)
    }

    pub(crate) fn filled<T: bytemuck::Pod>(&self, label: &str, data: &[T], usage: BufferUsages) -> Buffer {
        let buffer = self.buffer(label, size_of_val(data) as u64, usage | BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(data));
        buffer
    }

    pub(crate) fn buffer(&self, label: &str, size: u64, usage: BufferUsages) -> Buffer {
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        let raw = self.device.create_buffer(&descriptor);
        let doomed = raw.clone();
        Buffer { raw, lease: self.lease(size, move || doomed.destroy()) }
    }

    /// A texture that shaders can read, and that can be copied both ways.
    pub(crate) fn texture(
        &self,
        label: &str,
        extent: Extent,
        format: wgpu::TextureFormat,
        usage: TextureUsages,
    ) -> Texture {
        let [width, height, depth] = match extent {
            Extent::Flat([width, height]) => [width, height, 1],
            Extent::Layers(size) => size,
        };
        let copying = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let raw = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: depth },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage
                | TextureUsages::TEXTURE_BINDING
                | if format.has_depth_aspect() { TextureUsages::empty() } else { copying },
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let texels = u64::from(width * height * depth);
        let bytes = texels * u64::from(format.block_copy_size(None).unwrap_or(4));
        let doomed = raw.clone();
        Texture {
            view: raw.create_view(&Default::default()),
            raw,
            lease: self.lease(bytes, move || doomed.destroy()),
        }
    }

    /// A texture that kernels can also write.
    pub(crate) fn target(&self, label: &str, extent: Extent, format: wgpu::TextureFormat) -> Texture {
        self.texture(label, extent, format, TextureUsages::STORAGE_BINDING)
    }

    /// Fills one layer of a texture, row by row.
    pub(crate) fn write_layer<T: bytemuck::Pod>(&self, texture: &Texture, layer: u32, texels: &[T]) {
        let destination = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: 0, y: 0, z: layer },
            ..texture.as_image_copy()
        };
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(texture.width() * size_of::<T>() as u32),
            ..Default::default()
        };
        let size = wgpu::Extent3d { depth_or_array_layers: 1, ..texture.size() };
        self.queue.write_texture(destination, bytemuck::cast_slice(texels), layout, size);
    }

    pub(crate) fn sampler(&self, beyond: wgpu::AddressMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: beyond,
            address_mode_v: beyond,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        })
    }

    fn lease(&self, bytes: u64, destroy: impl Fn() + 'static) -> Lease {
        self.allocated.fetch_add(bytes, Ordering::Relaxed);
        let allocation = Allocation { bytes, ledger: self.allocated.clone(), destroy: Box::new(destroy) };
        Lease { _allocation: Rc::new(allocation) }
    }
}
