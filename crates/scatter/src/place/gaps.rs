//! Fills the gaps that a spaced layout leaves, far sooner than more darts would find them.

use glam::Vec3Swizzles;

use super::candidates::{Candidate, EligibleTriangles, around};
use super::random::Random;
use super::rays::RayCaster;
use super::spacing::SpacingGrid;
use crate::Point;
use crate::eligibility::Eligibility;

/// Darts for each square one spacing wide, which seed the patches of ground that have no point yet.
const DARTS: f64 = 2.0;
/// At most so many, where little of the eligible triangles is eligible itself.
const MOST_DARTS: f64 = 8e6;

pub struct Gaps<'a> {
    caster: RayCaster<'a>,
    eligible: EligibleTriangles<'a>,
}

impl<'a> Gaps<'a> {
    pub fn new(rules: &'a Eligibility<'a>, is_from_above: bool) -> Self {
        Self { caster: RayCaster::new(rules, is_from_above), eligible: EligibleTriangles::new(rules) }
    }

    /// Adds points until there are `count`, or no gap is found.
    pub fn fill(&self, points: &mut Vec<Point>, count: usize, spacing: f64, random: Random) {
        let mut grid = SpacingGrid::new(spacing, count.min(points.len() * 3 / 2));
        let mut fresh = Vec::from_iter(points.iter().map(|point| point.position.xz()));
        fresh.iter().for_each(|&at| grid.insert(at));
        let rate = (DARTS / (spacing * spacing)).min(MOST_DARTS / self.eligible.area);
        for round in 0.. {
            let is_free = |each: &mut Candidate| grid.is_clear(each.at) && each.cast(&self.caster);
            let candidates = match round {
                0 => self.eligible.candidates(rate, 1, random, &is_free),
                _ => around(std::mem::take(&mut fresh), spacing, random, &is_free),
            };
            let clear = candidates.iter().filter(|each| grid.insert_if_clear(each.at));
            for each in clear.take(count - points.len()) {
                points.extend(each.hit.map(|(point, _)| point));
                fresh.push(each.at);
            }
            if fresh.is_empty() || points.len() == count {
                return;
            }
        }
    }

    /// Whether no room can hide from it. Candidates in plan never meet a wall.
    pub fn finds_all(&self) -> bool {
        self.caster.is_from_above || !self.eligible.has_walls
    }
}
