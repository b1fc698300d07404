//! The WGSL that the terrain's kernels share.

use burysu_gpu::{Wgsl, wgsl};

pub(super) static NOISE: Wgsl = wgsl!("noise.wgsl");
pub(super) static SAMPLES: Wgsl = wgsl!("samples.wgsl");
