//! What every operation provides.

use crate::workspace::Context;
use crate::{Ground, TerrainError};

/// How an operation shapes the land. Its strength, blend and mask are applied for it.
///
/// A stage may come before drainage, so it keeps to exactly rounded operations: `libm`, and not `f32`'s own `sin`,
/// `exp` or `powf`. It measures in metres and not in samples, so that every resolution gives the same land.
pub(crate) trait Shaping {
    fn apply(&self, ground: Ground, context: &mut Context) -> Result<Ground, TerrainError>;

    /// One that would change nothing is skipped.
    fn is_active(&self) -> bool {
        true
    }

    /// Whether it moves enough land to matter in a sketch, from which views are picked.
    fn is_sketched(&self) -> bool {
        true
    }

    /// Whether it runs on the surround too.
    fn reaches_surround(&self) -> bool {
        true
    }
}
