//! Instancing with levels of detail, for wild plants and the user's layers alike.
//!
//! A bin is one level of one model: a stretch of an instance buffer, and two indirect draws, one for the picture and
//! one for the shadows. For each view a kernel picks the bin of every instance, claims a slot there with
//! `claim_slot`, and fills it. The CPU then issues a draw for each bin, and never learns how many are in it.

use std::ops::Range;

use burysu_gpu::{Batch, BindGroup, Buffer, Gpu, Wgsl, bind_group, wgsl};
use wgpu::BufferUsages;

use crate::pass::{DrawArguments, Pass};

/// `claim_slot`.
pub static BINS: Wgsl = wgsl!("bins.wgsl", BIN_BINDINGS);

bind_group! {
    struct BinBindings in BIN_BINDINGS for Kernels {
        /// Each instance is several of these.
        instance_rows: StorageMut("array<vec4u>"),
        draws: StorageMut("array<atomic<u32>>"),
        /// Where each bin's instances begin, and where the last one's end.
        bin_starts: Storage("array<u32>"),
    }
}

pub struct Bin {
    /// In instances. Any more are not drawn.
    pub capacity: u32,
    /// What is drawn of the index buffer for each instance, and for its shadow.
    pub indices: Range<u32>,
    pub shadow_indices: Range<u32>,
}

pub struct InstanceBins {
    instances: Buffer,
    instance_bytes: u64,
    starts: Vec<u32>,
    /// The arguments with no instances counted, and as the last kernel left them.
    blank_draws: Buffer,
    draws: Buffer,
    group: BindGroup,
}

impl InstanceBins {
    pub fn new(gpu: &Gpu, bins: &[Bin], instance_bytes: u64) -> Self {
        let mut starts = vec![0];
        let mut total = 0;
        for bin in bins {
            total += bin.capacity;
            starts.push(total);
        }
        let arguments =
            |indices: &Range<u32>| -> DrawArguments { [indices.len() as u32, 0, indices.start, 0, 0] };
        let blank = Vec::from_iter(bins.iter().map(|bin| [&bin.indices, &bin.shadow_indices].map(arguments)));
        let bytes = u64::from(total.max(1)) * instance_bytes;
        let instances = gpu.buffer("instances", bytes, BufferUsages::STORAGE | BufferUsages::VERTEX);
        let draws = gpu.filled(
            "draws",
            &blank,
            BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC,
        );
        let bin_starts = &gpu.upload("bins", &starts);
        let group = BinBindings { instance_rows: &instances, draws: &draws, bin_starts }.bind(gpu);
        Self { instances, instance_bytes, starts, blank_draws: gpu.upload("draws", &blank), draws, group }
    }

    /// Empties the bins, and gives the group with which kernels that need [`BINS`] fill them.
    pub fn refill(&self, batch: &mut Batch) -> &BindGroup {
        batch.copy(&self.blank_draws, &self.draws);
        &self.group
    }

    /// The model's vertices and indices must be set. The instances go into vertex buffer 1.
    pub fn draw(&self, pass: &mut Pass, bin: usize, is_shadow: bool) {
        pass.set_vertices(1, &self.instances, u64::from(self.starts[bin]) * self.instance_bytes);
        pass.draw_indirect(&self.draws, 2 * bin + usize::from(is_shadow));
    }
}
