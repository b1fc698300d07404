//! All the works of a terrain, with a grid that finds those near a place. The twin of `earthworks.wgsl`.
//!
//! Each square of the grid heads a list of runs, newest first. A run is some consecutive segments of one work that
//! reach the square.
//!
//! A work shapes the ground in two ways. Its banks are bounds: the ground may lie only so far above or below each
//! segment, and where two works ask the impossible it lies half way. Its deck, the part within the shoulders, is then
//! laid over that like paint, the oldest work's on top. So a road that joins another never disturbs it.

use glam::{UVec2, Vec2};

use super::work::{Foot, Form, VERGE, Work};
use crate::Grid;
use crate::math::{greater, lesser, smoothstep};

/// The least and the most metres that banks reach in the true ground. Farther out, the samples hold them.
pub(super) const REACH: [f32; 2] = [10.0, 24.0];
/// A square is a power of two cells wide: at least this many metres, and no more than so many along a side.
const LEAST_SQUARE: f32 = 10.0;
const MOST_SQUARES: u32 = 512;
/// Ends a list.
pub(super) const NO_RUN: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Run {
    pub work: u32,
    /// Its first and its last point in the spine.
    pub points: [u32; 2],
    pub next: u32,
    square: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Network {
    pub grid: Grid,
    pub reach: f32,
    /// A square is `1 << shift` cells wide.
    pub shift: u32,
    pub squares: UVec2,
    pub heads: Vec<u32>,
    pub runs: Vec<Run>,
    pub works: Vec<Work>,
}

/// What the works near one place ask of it.
pub(super) struct Levels {
    lowest: f32,
    highest: f32,
    /// The decks' height times their cover, which is from 0 to 1.
    deck: f32,
    cover: f32,
    /// The part of that which is a pad's, and so is spared by rivers.
    pub pad_cover: f32,
    /// Metres outside the nearest paving.
    pub outside: f32,
    /// Metres beyond the nearest shoulder, and the height of that work.
    pub beyond: f32,
    nearest: f32,
}

impl Levels {
    /// What becomes of ground of this height.
    pub fn shaped(&self, height: f32) -> f32 {
        let banked = match self.lowest > self.highest {
            true => 0.5 * (self.lowest + self.highest),
            false => lesser(greater(height, self.lowest), self.highest),
        };
        self.deck + (1.0 - self.cover) * banked
    }

    /// The height at which another road must pass here.
    pub fn level(&self) -> f32 {
        self.deck + (1.0 - self.cover) * self.nearest
    }
}

impl Network {
    pub fn new(grid: Grid) -> Self {
        let cells = UVec2::from(grid.sides()) - 1;
        let is_enough = |shift: &u32| {
            let is_wide = grid.cell.min_element() * (1 << shift) as f32 >= LEAST_SQUARE;
            is_wide && (cells.max_element() - 1) >> shift < MOST_SQUARES
        };
        let shift = (0..16).find(is_enough).unwrap_or(16);
        let squares = ((cells - 1) >> shift) + 1;
        Self {
            grid,
            reach: grid.cell.max_element().clamp(REACH[0], REACH[1]),
            shift,
            squares,
            heads: vec![NO_RUN; squares.element_product() as usize],
            runs: Vec::new(),
            works: Vec::new(),
        }
    }

    pub fn add(&mut self, work: Work) {
        let (number, last) = (self.works.len() as u32, work.spine.len() as u32 - 1);
        let side = self.grid.cell * (1 << self.shift) as f32;
        // With a little to spare, since a shader may round a place into the next square.
        let within = work.breadth() + self.reach + 0.51 * side.length();
        let is_road = work.form == Form::Road;
        for first in 0..if is_road { last } else { 1 } {
            let points = [first, if is_road { first + 1 } else { last }];
            let spine = &work.spine[first as usize..=points[1] as usize];
            let [least, most] = work.corners(spine, self.reach).map(|corner| self.square_at(corner));
            for (column, row) in (least.y..=most.y).flat_map(|row| (least.x..=most.x).map(move |x| (x, row)))
            {
                let middle = (UVec2::new(column, row).as_vec2() + 0.5) * side - self.grid.extent() * 0.5;
                let foot =
                    if is_road { Foot::on(spine[0], spine[1], middle) } else { work.foot_on_pad(middle) };
                if foot.distance <= within {
                    self.enter(row * self.squares.x + column, number, points);
                }
            }
        }
        self.works.push(work);
    }

    fn enter(&mut self, square: u32, work: u32, points: [u32; 2]) {
        let head = &mut self.heads[square as usize];
        match self.runs.get_mut(*head as usize) {
            Some(run) if run.work == work && run.points[1] == points[0] => run.points[1] = points[1],
            _ => {
                let next = std::mem::replace(head, self.runs.len() as u32);
                self.runs.push(Run { work, points, next, square });
            }
        }
    }

    /// Takes away all but the oldest works.
    pub fn truncate(&mut self, works: usize) {
        while let Some(run) = self.runs.pop_if(|run| run.work as usize >= works) {
            self.heads[run.square as usize] = run.next;
        }
        self.works.truncate(works);
    }

    fn square_at(&self, place: Vec2) -> UVec2 {
        (self.grid.locate(place).as_uvec2() >> self.shift).min(self.squares - 1)
    }

    pub fn runs_at(&self, place: Vec2) -> impl Iterator<Item = &Run> {
        let square = self.square_at(place);
        let head = self.heads[(square.y * self.squares.x + square.x) as usize];
        std::iter::successors(self.runs.get(head as usize), |run| self.runs.get(run.next as usize))
    }

    /// Whether the next run in its list belongs to another work.
    pub fn ends_work(&self, run: &Run) -> bool {
        self.runs.get(run.next as usize).is_none_or(|next| next.work != run.work)
    }

    /// The corners of every square that a work reaches.
    pub fn reached(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let side = self.grid.cell * (1 << self.shift) as f32;
        self.runs.iter().filter(|run| run.next == NO_RUN).map(move |run| {
            let square = UVec2::new(run.square % self.squares.x, run.square / self.squares.x).as_vec2();
            // Half a cell back, so that no sample lies on the border of two.
            [square, square + 1.0].map(|corner| corner * side - (self.grid.extent() + self.grid.cell) * 0.5)
        })
    }

    /// Of the works that `counts`, by their numbers. `None` if none is near.
    pub fn levels(&self, place: Vec2, counts: impl Fn(u32) -> bool) -> Option<Levels> {
        /// In metres. The deck is a mean of the segments' heights, which hand over to each other within about this.
        const HANDOVER: f32 = 0.1;
        let (lowest, highest, outside, beyond) = (f32::MIN, f32::MAX, f32::MAX, f32::MAX);
        let mut levels =
            Levels { lowest, highest, deck: 0.0, cover: 0.0, pad_cover: 0.0, outside, beyond, nearest: 0.0 };
        let (mut mean, mut weights, mut distance) = (0.0, 0.0, f32::MAX);
        for run in self.runs_at(place).filter(|run| counts(run.work)) {
            let work = &self.works[run.work as usize];
            for ends in work.spine[run.points[0] as usize..=run.points[1] as usize].windows(2) {
                let foot = Foot::on(ends[0], ends[1], place);
                let leeway = work.leeway(&foot, self.reach);
                levels.lowest = greater(levels.lowest, foot.y - leeway);
                levels.highest = lesser(levels.highest, foot.y + leeway);
                let gap = greater(foot.distance - work.breadth(), 0.0) + foot.overshoot + HANDOVER;
                let weight = 1.0 / (gap * gap * gap * gap);
                weights += weight;
                mean += (foot.y - mean) * (weight / weights);
                distance = lesser(distance, foot.distance);
            }
            if self.ends_work(run) {
                let outside = if work.encloses(place) { -distance } else { distance - work.half_width };
                let cover = 1.0 - smoothstep(0.0, VERGE, outside - work.shoulder);
                levels.deck = levels.deck * (1.0 - cover) + mean * cover;
                levels.cover = levels.cover * (1.0 - cover) + cover;
                levels.pad_cover = greater(levels.pad_cover, cover * f32::from(work.form != Form::Road));
                levels.outside = lesser(levels.outside, outside);
                if outside - work.shoulder < levels.beyond {
                    (levels.beyond, levels.nearest) = (outside - work.shoulder, mean);
                }
                (mean, weights, distance) = (0.0, 0.0, f32::MAX);
            }
        }
        (levels.beyond < self.reach).then_some(levels)
    }
}
