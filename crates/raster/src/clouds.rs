//! Marches the clouds of a deferred frame, once it is lit and each pixel's distance is known.

use burysu_gpu::{Batch, BindGroup, Buffer, Texture, Uniform, Wgsl, bind_group, uniform, vec2u, wgsl};
use burysu_world::lighting::SCENE_CLOUDS;

use crate::mean::ACCUMULATE;
use crate::pipelines::Pipelines;

static CLOUDS: Wgsl = wgsl!("clouds.wgsl", ACCUMULATE, SCENE_CLOUDS, RAYS, RAY_BINDINGS);

const RAY_BYTES: u64 = 16;

uniform! {
    /// The rays of one frame.
    struct Rays in RAYS {
        count: vec2u,
        /// Pixels from one to the next.
        stride: u32,
        spare: u32,
    }
}

bind_group! {
    struct RayBindings in RAY_BINDINGS for Kernels {
        rays: Uniform("Rays"),
        lit: Texture,
        marched: StorageMut("array<vec4u>"),
    }
}

/// What the rays found.
#[derive(Default)]
pub struct CloudRays {
    marched: Option<Buffer>,
}

impl CloudRays {
    /// Adds `lit`, behind its clouds, to the mean. `groups` are those of the frame, its clouds and the mean.
    pub fn draw(
        &mut self,
        batch: &mut Batch,
        pipelines: &Pipelines,
        groups: [&BindGroup; 3],
        lit: &Texture,
        stride: u32,
    ) {
        let bytes = |stride: u32| {
            lit.sides().iter().map(|side| u64::from(side.div_ceil(stride))).product::<u64>() * RAY_BYTES
        };
        // The largest frames have no room for a ray to each pixel.
        let stride = if bytes(stride) > batch.gpu.largest_buffer() { stride + 1 } else { stride };
        self.marched.take_if(|buffer| buffer.size() < bytes(stride));
        let marched = self.marched.get_or_insert_with(|| batch.gpu.storage("clouds", bytes(stride)));
        let rays = Rays { count: lit.sides().map(|side| side.div_ceil(stride)), stride, spare: 0 };
        let own = RayBindings { rays: rays.bytes(), lit, marched }.bind(&batch.gpu);
        let [frame, clouds, mean] = groups;
        for (entry, size) in [("march_clouds", rays.count), ("add_clouds", lit.sides())] {
            batch.dispatch(&pipelines.kernel(&CLOUDS, entry, ""), size, &[frame, clouds, mean, &own]);
        }
    }
}
