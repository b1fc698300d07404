//! Builds the maximum mipmaps of the terrain and its surround. `heightfield.wgsl` says how rays walk them.

use burysu_gpu::{Batch, Buffer, Uniform, Wgsl, bind_group, uniform, vec2u, wgsl};

use crate::scene::TraceScene;

static MAX_MIPMAP: Wgsl = wgsl!("max_mipmap.wgsl", MIP_LEVEL, MIP_BINDINGS);

bind_group! {
    struct MipBindings in MIP_BINDINGS for Kernels {
        level: Uniform("MipLevel"),
        samples: Storage("array<f32>"),
        max_heights: StorageMut("array<f32>"),
    }
}

uniform! {
    struct MipLevel in MIP_LEVEL {
        side: u32,
        start: u32,
        /// Where the next finer level starts.
        finer_start: u32,
        shrink: f32,
        /// The columns and rows of the heights, if it is made from them; otherwise 0.
        sample_sides: vec2u,
        spare: vec2u,
    }
}

/// Level 0 is the heights themselves, and is not stored.
pub(crate) struct MaxMipmaps {
    pub max_heights: Buffer,
    /// For the terrain and its two rings: the index of the top node, and its level.
    pub layouts: [vec2u; 3],
}

/// The nodes in all levels above one with this side.
fn nodes_above(side: u32) -> u32 {
    side * side / 3
}

impl MaxMipmaps {
    pub fn new(scene: &TraceScene) -> Self {
        let gpu = &scene.gpu;
        let mut layouts = [[0; 2]; 3];
        let mut nodes = 0;
        for (ring, layout) in scene.land.layers().zip(&mut layouts) {
            let top = (ring.field.grid.cells().max_element() as u32).next_power_of_two().ilog2().max(1);
            *layout = [nodes, top];
            nodes += nodes_above(1 << top);
        }
        let max_heights = gpu.storage("maximum mipmaps", 4 * u64::from(nodes));
        let kernel = scene.kernels.get(&MAX_MIPMAP, "build_level", "");
        let mut batch = Batch::new(gpu);
        for (ring, [first, top]) in scene.land.layers().zip(layouts) {
            for level in 1..=top {
                let side = 1 << (top - level);
                let params = MipLevel {
                    side,
                    start: first + nodes_above(side),
                    finer_start: first + nodes_above(2 * side),
                    shrink: scene.shrink,
                    sample_sides: if level == 1 { ring.field.grid.sides() } else { [0; 2] },
                    spare: [0; 2],
                };
                let own =
                    MipBindings { level: params.bytes(), samples: &ring.heights, max_heights: &max_heights };
                batch.dispatch(&kernel, [side; 2], &[&own.bind(gpu)]);
            }
        }
        batch.submit();
        Self { max_heights, layouts }
    }
}
