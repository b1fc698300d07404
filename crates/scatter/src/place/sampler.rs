//! Where candidates come from.

use super::random::Random;
use crate::Point;

/// A source of candidates.
pub trait Sampler: Sync {
    /// How many draws repay waking a thread.
    const GRAIN: usize;

    /// One try, which may miss or land on ground that the rules refuse. Returning the point would copy it twice.
    fn attempt(&self, random: &mut Random, out: &mut Point) -> bool;
}
