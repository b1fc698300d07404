//! The mean of a resting picture's samples, and the picture that shows it.

use burysu_gpu::{Batch, BindGroup, Buffer, Extent, Gpu, Texture, Wgsl, bind_group, wgsl};
use burysu_world::frame::FRAME;
use burysu_world::shading::tone::{FINISHING, TONE};
use wgpu::TextureFormat::Rgba8Unorm;

use crate::pipelines::Pipelines;

pub static ACCUMULATE: Wgsl = wgsl!("accumulate.wgsl", FRAME, TONE, MEAN_BINDINGS);
static FINISH: Wgsl = wgsl!("finish.wgsl", ACCUMULATE, FINISHING);

/// It has 16 bits a channel.
pub const PIXEL_BYTES: u64 = 8;

bind_group! {
    struct MeanBindings in MEAN_BINDINGS for Kernels {
        mean: StorageMut("array<vec2u>"),
        picture: Output(Rgba8Unorm),
    }
}

pub struct Mean {
    levels: Buffer,
    pub picture: Texture,
}

impl Mean {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        Self {
            levels: gpu.storage("mean", PIXEL_BYTES * u64::from(size[0]) * u64::from(size[1])),
            picture: gpu.target("picture", Extent::Flat(size), Rgba8Unorm),
        }
    }

    /// The group that [`ACCUMULATE`] needs.
    pub fn bind(&self, gpu: &Gpu) -> BindGroup {
        MeanBindings { mean: &self.levels, picture: &self.picture }.bind(gpu)
    }

    /// Writes the picture, with its bloom and grain.
    pub fn show(&self, batch: &mut Batch, pipelines: &Pipelines, frame: &BindGroup) {
        let own = self.bind(&batch.gpu);
        batch.dispatch(&pipelines.kernel(&FINISH, "finish", ""), self.picture.sides(), &[frame, &own]);
    }
}
