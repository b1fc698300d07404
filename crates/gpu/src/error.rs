//! What can go wrong with a device.

/// Why the GPU could not do its work.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GpuError {
    #[error("no usable graphics adapter: {0}")]
    NoAdapter(String),
    #[error("the graphics device was lost: {0}")]
    Lost(String),
    #[error("the graphics device ran out of memory")]
    OutOfMemory,
    #[error("the graphics device refused the work: {0}")]
    Refused(String),
}
