//! What can go wrong with a trace.

use burysu_gpu::GpuError;

use crate::settings::SettingsError;

/// Why a picture could not be traced.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TraceError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
}
