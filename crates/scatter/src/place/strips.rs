//! Keeps a spacing over strips of the surface, each with a grid small enough to stay in a cache.

use glam::{Vec2, Vec3Swizzles};

use super::spacing::SpacingGrid;
use crate::{Point, parallel};

const MOST_STRIPS: f64 = 256.0;
/// The least width of a strip, in spacings.
const NARROWEST: f64 = 24.0;
/// Fewer candidates than this do not repay waking a thread.
const FEW: usize = 1 << 14;

struct Strip {
    grid: SpacingGrid,
    /// This round's candidates, with their numbers; afterwards, those that were kept.
    waiting: Vec<(Vec2, u32)>,
    /// Points kept by the neighbours, near enough to count here.
    halo: Vec<Vec2>,
}

/// Strips run from west to east. Every other one is worked at once, since those cannot reach each other.
pub struct Strips {
    strips: Vec<Strip>,
    north: f64,
    per_metre: f64,
    /// A little more than the spacing.
    reach: f64,
    rounds: usize,
}

impl Strips {
    /// The strips depend on the surface and the spacing alone, so a smaller count gives the start of the same layout.
    pub fn new(spacing: f64, expected: usize, [north, south]: [f64; 2]) -> Self {
        let count = ((south - north) / (spacing * NARROWEST)).clamp(1.0, MOST_STRIPS) as usize;
        let room = expected.min(1 << 21) / count * 9 / 8;
        let strip =
            |_| Strip { grid: SpacingGrid::new(spacing, room), waiting: Vec::new(), halo: Vec::new() };
        let per_metre = count as f64 / (south - north).max(spacing);
        Self { strips: (0..count).map(strip).collect(), north, per_metre, reach: spacing * 1.001, rounds: 0 }
    }

    fn index(&self, z: f64) -> usize {
        // One byte is the quickest cast.
        usize::from(((z - self.north) * self.per_metre) as u8).min(self.strips.len() - 1)
    }

    /// Places every candidate that is clear of those placed before it. They move to the front, in their own order;
    /// gives how many they are.
    pub fn sift(&mut self, candidates: &mut [Point]) -> usize {
        for (number, point) in (0..).zip(&*candidates) {
            let strip = self.index(point.position.z.into());
            self.strips[strip].waiting.push((point.position.xz(), number));
        }
        let mut is_kept = vec![false; candidates.len()];
        // The two sets take turns at going first, so that neither side of a border is favoured.
        self.rounds += 1;
        for parity in [self.rounds % 2, 1 - self.rounds % 2] {
            parallel::for_each_run(
                &mut self.strips,
                if candidates.len() < FEW { usize::MAX } else { 2 },
                |_, strips| {
                    for Strip { grid, waiting, halo } in strips.iter_mut().skip(parity).step_by(2) {
                        grid.warm_for(waiting.len());
                        halo.drain(..).for_each(|place| grid.insert(place));
                        waiting.retain(|&(place, _)| grid.insert_if_clear(place));
                    }
                },
            );
            for own in (parity..self.strips.len()).step_by(2) {
                let mut kept = std::mem::take(&mut self.strips[own].waiting);
                for (place, number) in kept.drain(..) {
                    is_kept[number as usize] = true;
                    for other in [-self.reach, self.reach].map(|side| self.index(f64::from(place.y) + side)) {
                        if other != own {
                            self.strips[other].halo.push(place);
                        }
                    }
                }
                self.strips[own].waiting = kept;
            }
        }
        let mut kept = 0;
        for (number, is_kept) in is_kept.into_iter().enumerate() {
            candidates[kept] = candidates[number];
            kept += usize::from(is_kept);
        }
        kept
    }
}
