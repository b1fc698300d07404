//! Turns numbered candidates into a layout, exactly as if they were thrown one after another.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec3Swizzles;

use super::random::Random;
use super::spacing::SpacingGrid;
use super::{Layout, Shortfall};
use crate::{Point, parallel};

/// Tries at finding eligible ground for one candidate.
const PATIENCE: u32 = 1 << 18;
/// Candidates between looks at whether the surface is full.
const WINDOW: usize = 1 << 16;
/// Candidates drawn together: few enough that the cells they touch are still cached when they are placed.
const BATCH: usize = 1 << 13;

/// A source of candidates.
pub trait Sampler: Sync {
    /// How many draws repay waking a thread.
    const GRAIN: usize;

    /// One try, which may miss or land on ground that the rules refuse.
    fn attempt(&self, random: &mut Random) -> Option<Point>;
}

pub struct Darts {
    pub count: usize,
    pub spacing: f64,
    pub random: Random,
}

impl Darts {
    pub fn throw(&self, sampler: &impl Sampler) -> Layout {
        if self.spacing > 0.0 { self.throw_spaced(sampler, Vec::new()) } else { self.throw_freely(sampler) }
    }

    /// The first `count` candidates, whatever the spacing.
    pub fn throw_freely(&self, sampler: &impl Sampler) -> Layout {
        let mut points = bytemuck::zeroed_vec(self.count);
        let found = self.draw(sampler, 0, &mut points);
        points.truncate(found);
        Layout { points, shortfall: (found < self.count).then_some(Shortfall::Scarce) }
    }

    /// Keeps those of `points` that are far enough apart, then adds the candidates that come after them.
    pub fn throw_spaced(&self, sampler: &impl Sampler, mut points: Vec<Point>) -> Layout {
        let mut next = points.len() as u64;
        let mut grid = SpacingGrid::new(self.spacing, self.count);
        points.retain(|point| grid.insert_if_clear(point.position.xz()));
        points.reserve_exact(self.count - points.len());
        let mut batch = vec![Point::default(); if self.count > 4 * BATCH { BATCH } else { BATCH / 16 }];
        let mut clear = vec![true; batch.len()];
        let (mut window_end, mut placed_before) = (next + WINDOW as u64, points.len());
        while points.len() < self.count {
            let found = self.draw(sampler, next, &mut batch);
            next += found as u64;
            // Sifting without branches lets many cache misses overlap, and threads share them.
            parallel::fill(&mut clear[..found], BATCH / 8, |dart| grid.is_clear(batch[dart].position.xz()));
            let sifted = batch[..found].iter().zip(&clear).filter(|&(_, &clear)| clear);
            let kept =
                sifted.map(|(point, _)| *point).filter(|point| grid.insert_if_clear(point.position.xz()));
            points.extend(kept.take(self.count - points.len()));
            if points.len() < self.count && found < batch.len() {
                return Layout { points, shortfall: Some(Shortfall::Scarce) };
            }
            if points.len() < self.count && next >= window_end {
                // The last gaps take for ever to hit. A small layout can afford to look longer.
                if points.len() - placed_before < (points.len() / 256).clamp(1, WINDOW / 512) {
                    return Layout { points, shortfall: Some(Shortfall::Crowded) };
                }
                (window_end, placed_before) = (next + WINDOW as u64, points.len());
            }
        }
        Layout { points, shortfall: None }
    }

    /// Fills `out` with the candidates from number `first` on. Returns how many came before one was not found.
    fn draw<S: Sampler>(&self, sampler: &S, first: u64, out: &mut [Point]) -> usize {
        let found = AtomicUsize::new(out.len());
        let grain =
            if out.len() > 2 * S::GRAIN || out.len() == BATCH { S::GRAIN.min(BATCH / 8) } else { usize::MAX };
        parallel::for_each_run(out, grain, |start, run| {
            for (index, slot) in (start..).zip(run) {
                if index > found.load(Ordering::Relaxed) {
                    return;
                }
                let mut random = self.random.stream(first + index as u64);
                match (0..PATIENCE).find_map(|_| sampler.attempt(&mut random)) {
                    Some(point) => *slot = point,
                    None => drop(found.fetch_min(index, Ordering::Relaxed)),
                }
            }
        });
        found.into_inner()
    }
}
