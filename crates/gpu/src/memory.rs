//! Buffers and textures that are counted, and freed as soon as their last clone is dropped.
//!
//! Left to itself, a browser frees them only when it next collects garbage, which a slider drag outruns.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;

/// Counts the bytes of one device's live buffers and textures. Clones share the count.
#[derive(Clone, Default)]
pub(crate) struct Ledger(Rc<Cell<u64>>);

impl Ledger {
    pub fn bytes(&self) -> u64 {
        self.0.get()
    }

    /// `destroy` runs when the last clone of the lease is dropped.
    pub fn lease(&self, bytes: u64, destroy: impl Fn() + 'static) -> Lease {
        self.0.set(self.bytes() + bytes);
        Lease { allocation: Rc::new(Allocation { bytes, ledger: self.clone(), destroy: Box::new(destroy) }) }
    }
}

struct Allocation {
    bytes: u64,
    ledger: Ledger,
    destroy: Box<dyn Fn()>,
}

impl Drop for Allocation {
    fn drop(&mut self) {
        self.ledger.0.set(self.ledger.bytes() - self.bytes);
        (self.destroy)();
    }
}

/// Keeps a buffer or a texture alive until the work that uses it has been submitted.
#[derive(Clone)]
pub(crate) struct Lease {
    allocation: Rc<Allocation>,
}

#[derive(Clone)]
pub struct Buffer {
    pub(crate) raw: wgpu::Buffer,
    pub(crate) lease: Lease,
}

impl Buffer {
    /// Whether another clone, or work that is not yet submitted, still has it.
    pub fn is_shared(&self) -> bool {
        Rc::strong_count(&self.lease.allocation) > 1
    }
}

impl Deref for Buffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.raw
    }
}

#[derive(Clone)]
pub struct Texture {
    pub(crate) raw: wgpu::Texture,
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
pub enum Extent {
    Flat([u32; 2]),
    /// Two or more layers, since compatibility mode binds a single one as flat.
    Layers([u32; 3]),
    /// Likewise, with every mip level.
    Mipmapped([u32; 3]),
}
