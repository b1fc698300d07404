//! Turns numbered candidates into a layout, in an order that no number of threads changes.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::gaps::Gaps;
use super::layout::{Layout, Shortfall};
use super::random::Random;
use super::sampler::Sampler;
use super::strips::Strips;
use crate::eligibility::Eligibility;
use crate::{Point, parallel};

/// Tries at finding eligible ground for one candidate.
const MOST_FAILURES: u32 = 1 << 18;
/// Candidates between looks at whether the surface is full.
const WINDOW: usize = 1 << 16;
/// Once a layout has this many points and keeps under a quarter of its candidates, it pays to ask if the count fits.
const LARGE: usize = 4096;
/// The fewest and the most candidates in a round.
const ROUND: [usize; 2] = [1 << 9, 1 << 18];

pub struct Darts<'a> {
    pub rules: &'a Eligibility<'a>,
    /// Whether points stand only on what is seen from above.
    pub is_from_above: bool,
    /// Made when it is first needed.
    pub gaps: OnceLock<Gaps<'a>>,
    pub count: usize,
    pub spacing: f64,
    /// The least and the greatest z of the surface.
    pub span: [f64; 2],
    pub random: Random,
}

impl<'a> Darts<'a> {
    fn gaps(&self) -> &Gaps<'a> {
        self.gaps.get_or_init(|| Gaps::new(self.rules, self.is_from_above))
    }

    /// These points, and more in their gaps up to the count.
    pub fn topped_up(&self, mut points: Vec<Point>) -> Layout {
        if points.len() < self.count {
            self.gaps().fill(&mut points, self.count, self.spacing, self.random);
        }
        let cause = if points.is_empty() { Shortfall::Scarce } else { Shortfall::Crowded };
        Layout { shortfall: (points.len() < self.count).then_some(cause), points }
    }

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
        let mut strips = Strips::new(self.spacing, self.count, self.span);
        let kept = strips.sift(&mut points);
        points.truncate(kept);
        points.reserve_exact(self.count - points.len());
        let first = next;
        let mut batch = Vec::new();
        let mut window_start = next;
        let mut placed_before = points.len();
        let mut is_known_to_fit = false;
        while points.len() < self.count {
            batch.resize(round_after((next - first) as usize), Point::default());
            let found = self.draw(sampler, next, &mut batch);
            next += found as u64;
            let kept = strips.sift(&mut batch[..found]).min(self.count - points.len());
            points.extend_from_slice(&batch[..kept]);
            if points.len() < self.count && found < batch.len() {
                return Layout { points, shortfall: Some(Shortfall::Scarce) };
            }
            if points.len() < self.count && next - window_start >= WINDOW as u64 {
                // The last gaps take for ever to hit. A small layout can afford to look longer.
                let rate =
                    (points.len() - placed_before) as f64 * WINDOW as f64 / (next - window_start) as f64;
                if (rate.ceil() as usize) < (points.len() / 256).clamp(1, WINDOW / 512) {
                    return self.topped_up(points);
                }
                if !is_known_to_fit && points.len() >= LARGE && rate < WINDOW as f64 / 4.0 {
                    // Filling the gaps packs tighter than darts do before they give up, so if it falls short, they would too.
                    let full = self.topped_up(points.clone());
                    if full.shortfall.is_some() && self.gaps().finds_all() {
                        return full;
                    }
                    is_known_to_fit = true;
                }
                (window_start, placed_before) = (next, points.len());
            }
        }
        Layout { points, shortfall: None }
    }

    /// Fills `out` with the candidates from number `first` on. Returns how many came before one was not found.
    fn draw<S: Sampler>(&self, sampler: &S, first: u64, out: &mut [Point]) -> usize {
        let found = AtomicUsize::new(out.len());
        let grain = if out.len() > 2 * S::GRAIN { S::GRAIN.min(1024) } else { usize::MAX };
        parallel::for_each_run(out, grain, |start, run| {
            for (index, slot) in (start..).zip(run) {
                if index > found.load(Ordering::Relaxed) {
                    return;
                }
                let mut random = self.random.stream(first + index as u64);
                if !sampler.attempt(&mut random, slot) && !retry(sampler, random, slot) {
                    found.fetch_min(index, Ordering::Relaxed);
                }
            }
        });
        found.into_inner()
    }
}

/// Rounds stay in the nearest cache until they are worth sharing among threads. Then each is a sixth of all before it.
fn round_after(drawn: usize) -> usize {
    if drawn < WINDOW { ROUND[0] } else { (drawn / 6).min(ROUND[1]) }
}

/// Kept apart, so that the usual first success runs straight through.
#[inline(never)]
fn retry(sampler: &impl Sampler, mut random: Random, out: &mut Point) -> bool {
    (1..MOST_FAILURES).any(|_| sampler.attempt(&mut random, out))
}
