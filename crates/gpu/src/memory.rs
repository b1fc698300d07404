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

/// The extent of a texture.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    Flat([u32; 2]),
    /// Two or more layers, with this many mip levels.
    Layers([u32; 3], u32),
    /// One layer, with this many mip levels.
    Mipped([u32; 2], u32),
    Volume([u32; 3]),
}

impl Gpu {
    /// Bytes held by live buffers and textures.
    pub fn allocated_bytes(&self) -> u64 {
        self.allocated.load(Ordering::Relaxed)
    }

    /// A zeroed buffer that kernels can read and write, and that can be copied both ways.
    pub fn storage(&self, label: &str, bytes: u64) -> Buffer {
        self.buffer(label, bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST)
    }

    /// Like [`Gpu::storage`], holding `data`.
    pub fn upload<T: bytemuck::Pod>(&self, label: &str, data: &[T]) -> Buffer {
        let buffer = self.storage(label, size_of_val(data) as u64);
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
        let ([width, height, depth], mip_level_count, dimension) = match extent {
            Extent::Flat([width, height]) => ([width, height, 1], 1, wgpu::TextureDimension::D2),
            Extent::Mipped([width, height], mips) => ([width, height, 1], mips, wgpu::TextureDimension::D2),
            Extent::Layers(size, mips) => (size, mips, wgpu::TextureDimension::D2),
            Extent::Volume(size) => (size, 1, wgpu::TextureDimension::D3),
        };
        let copying = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let raw = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: depth },
            mip_level_count,
            sample_count: 1,
            dimension,
            format,
            usage: usage
                | TextureUsages::TEXTURE_BINDING
                | if format.has_depth_aspect() { TextureUsages::empty() } else { copying },
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let texels: u64 =
            (0..mip_level_count).map(|mip| u64::from((width >> mip) * (height >> mip) * depth)).sum();
        let bytes = texels * u64::from(format.block_copy_size(None).unwrap_or(4));
        let doomed = raw.clone();
        Texture {
            view: raw.create_view(&Default::default()),
            raw,
            lease: self.lease(bytes, move || doomed.destroy()),
        }
    }

    fn lease(&self, bytes: u64, destroy: impl Fn() + 'static) -> Lease {
        self.allocated.fetch_add(bytes, Ordering::Relaxed);
        let allocation = Allocation { bytes, ledger: self.allocated.clone(), destroy: Box::new(destroy) };
        Lease { _allocation: Rc::new(allocation) }
    }
}
