//! Floods a hollow to its spill point, and makes a lake of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use burysu_scene::ObjectId;
use glam::Vec2;

use super::catchments::lowered;
use super::channels::{Channels, MOST_LAKES};
use super::parts::LakeBasin;
use crate::Heightfield;
use crate::routing::STEPS;

/// The most samples along a side of the grid on which lakes are found.
const RESOLUTION: u32 = 1025;
/// In metres. A lake stands this far under its spill point.
const FREEBOARD: f32 = 0.05;

/// The land as lakes see it.
pub(super) struct Basins {
    /// Each sample is the lowest of the land's round it, so no gap in a rim is missed.
    pub floor: Heightfield,
    pub sea: f32,
    /// The last flood that reached each sample, counted from 1.
    reached: Vec<u32>,
    floods: u32,
    is_taken: Vec<bool>,
}

/// Still water, and the samples under it.
pub(super) struct Flood {
    pub level: f32,
    pub samples: Vec<usize>,
}

impl Basins {
    pub fn of(land: &Heightfield, sea: f32) -> Self {
        let floor = lowered(land, land.grid.at_most(RESOLUTION), 0.0);
        let samples = floor.heights.len();
        Self { floor, sea, reached: vec![0; samples], floods: 0, is_taken: vec![false; samples] }
    }

    /// Keeps its lakes.
    pub fn follow(&mut self, land: &Heightfield) {
        self.floor = lowered(land, self.floor.grid, 0.0);
    }

    pub fn neighbours(&self, sample: usize) -> impl Iterator<Item = usize> + use<> {
        let [columns, rows] = self.floor.grid.sides().map(|side| side as i32);
        let (column, row) = (sample as i32 % columns, sample as i32 / columns);
        let places = STEPS.into_iter().map(move |(east, south)| (column + east, row + south));
        let within = places.filter(move |(x, z)| (0..columns).contains(x) && (0..rows).contains(z));
        within.map(move |(column, row)| (row * columns + column) as usize)
    }

    /// Whether a lake covers it.
    pub fn is_taken(&self, sample: usize) -> bool {
        self.is_taken[sample]
    }

    /// Raises water from a place, up to `highest` or until it runs away. `escapes(place, level)` says where it has.
    pub fn flood(&mut self, from: Vec2, highest: f32, escapes: impl Fn(Vec2, f32) -> bool) -> Flood {
        // Orders floats as whole numbers.
        let key = |height: f32| height.to_bits() as i32 ^ ((height.to_bits() as i32 >> 31) & i32::MAX);
        let (grid, seed) = (self.floor.grid, self.floor.grid.nearest(from));
        self.floods += 1;
        self.reached[seed] = self.floods;
        let mut queue = BinaryHeap::from([Reverse((0, seed as u32))]);
        let (mut samples, mut level, mut held) = (Vec::new(), f32::MIN, 0);
        while let Some(Reverse((_, sample))) = queue.pop() {
            let (sample, height) = (sample as usize, self.floor.heights[sample as usize]);
            if height > level {
                (level, held) = (height.min(highest), samples.len());
            }
            let is_open =
                self.neighbours(sample).count() < STEPS.len() || height < self.sea || self.is_taken[sample];
            if height >= highest || is_open || escapes(grid.position_of(sample), level) {
                break;
            }
            samples.push(sample);
            for next in self.neighbours(sample) {
                if std::mem::replace(&mut self.reached[next], self.floods) != self.floods {
                    queue.push(Reverse((key(self.floor.heights[next]), next as u32)));
                }
            }
        }
        // What was reached after the last rise lies beyond the spill point.
        samples.truncate(held);
        let level = if level < highest { level - FREEBOARD } else { level };
        samples.retain(|&sample| self.floor.heights[sample] < level);
        Flood { level, samples }
    }

    /// Adds it to the channels, unless they are full or it is empty.
    pub fn add(
        &mut self,
        channels: &mut Channels,
        flood: &Flood,
        id: Option<ObjectId>,
        is_surveyed: bool,
    ) -> bool {
        if flood.samples.is_empty() || channels.lakes.len() == MOST_LAKES {
            return false;
        }
        self.floods += 1;
        for &sample in &flood.samples {
            (self.is_taken[sample], self.reached[sample]) = (true, self.floods);
        }
        let grid = self.floor.grid;
        // The true ground has dips beyond the last sample under water, so the lake also takes the next ring of
        // squares, except where that falls away beyond the rim.
        let is_shore = |&sample: &usize| self.neighbours(sample).any(|next| !self.is_taken[next]);
        let mut shore = Vec::from_iter(flood.samples.iter().copied().filter(is_shore));
        shore.extend(shore.is_empty().then_some(flood.samples[0]));
        let rim = shore.iter().flat_map(|&sample| self.neighbours(sample));
        let [columns, rows] = grid.sides().map(|side| side as usize);
        let own_number = channels.lakes.len() as u8 + 1;
        let mut squares = Vec::new();
        for sample in flood.samples.iter().copied().chain(rim) {
            let (column, row) = (sample % columns, sample / columns);
            let around =
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| (column.wrapping_sub(x), row.wrapping_sub(z)));
            for (x, z) in around.into_iter().filter(|&(x, z)| x < columns - 1 && z < rows - 1) {
                let corners = [0, 1, columns, columns + 1].map(|step| z * columns + x + step);
                let number = &mut channels.lake_numbers[z * (columns - 1) + x];
                let is_wet = corners.iter().any(|&own| self.reached[own] == self.floods);
                let is_spare =
                    *number == 0 && corners.iter().all(|&own| self.floor.heights[own] >= flood.level);
                if *number != own_number && (is_wet || is_spare) {
                    *number = own_number;
                    squares.push((z * (columns - 1) + x) as u32);
                }
            }
        }
        squares.sort_unstable();
        let runs = squares.chunk_by(|&one, &next| next == one + 1 && next % (grid.columns - 1) != 0);
        channels.add_lake(LakeBasin {
            id,
            level: flood.level,
            area: flood.samples.len() as f32 * grid.cell.element_product(),
            middle: grid.position_of(self.farthest_from(shore)),
            is_surveyed,
            squares: runs.map(|run| [run[0], run[run.len() - 1]]).collect(),
        });
        true
    }

    /// The sample of a lake that is most steps from its shore.
    fn farthest_from(&mut self, mut queue: Vec<usize>) -> usize {
        self.floods += 1;
        queue.iter().for_each(|&sample| self.reached[sample] = self.floods);
        let mut done = 0;
        while let Some(&sample) = queue.get(done) {
            for next in self.neighbours(sample).filter(|&next| self.is_taken[next]) {
                if std::mem::replace(&mut self.reached[next], self.floods) != self.floods {
                    queue.push(next);
                }
            }
            done += 1;
        }
        queue[done - 1]
    }
}
