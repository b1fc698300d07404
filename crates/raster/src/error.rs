//! What can go wrong with a frame.

use burysu_world::WorldError;

/// Why a frame could not be drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RasterError {
    #[error("a picture cannot be {}x{}; each side takes 1 to {largest}", size[0], size[1])]
    Side { size: [u32; 2], largest: u32 },
    #[error("a picture cannot be {}x{}; this device draws {most} pixels at most", size[0], size[1])]
    Pixels { size: [u32; 2], most: u64 },
    #[error(transparent)]
    World(#[from] WorldError),
}
