//! The WGSL that decides what grows in a cell, for every kernel that lists plants.

use burysu_gpu::{BindGroup, Gpu, Uniform, Wgsl, bind_group, wgsl};

use super::scatter::{SCATTER_PARAMS, ScatterParams};
use crate::frame::SITE;

pub static PLACING: Wgsl = wgsl!("placing.wgsl", SITE, SCATTER_PARAMS, SCATTER_BINDINGS);

bind_group! {
    struct ScatterBindings in SCATTER_BINDINGS for Kernels {
        sowing: Uniform("ScatterParams"),
    }
}

/// The group that [`PLACING`] needs, beside the frame's.
pub fn bind_scatter(gpu: &Gpu, params: &ScatterParams) -> BindGroup {
    ScatterBindings { sowing: params.bytes() }.bind(gpu)
}
