//! Why land could not be built.

use burysu_formats::FormatError;
use burysu_tasks::Cancelled;

#[derive(Debug, thiserror::Error)]
pub enum TerrainError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// An import, a stamp's file or a mask's image will not unpack.
    #[error(transparent)]
    DamagedGrid(#[from] FormatError),
    #[error("the imported land is not the size that the document says")]
    WrongSize,
    #[error("a mask's image needs at least 2 pixels each way")]
    ImageTooSmall,
    /// The worker that ran the job died or refused it.
    #[error("{0}")]
    Worker(String),
}
