//! What can go wrong when a world is read.

use burysu_gpu::GpuError;

/// Why a world could not answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum WorldError {
    #[error("there is no land yet")]
    NoLand,
    #[error(transparent)]
    Gpu(#[from] GpuError),
}
