//! Where water goes: each sample's receiver, and an order in which to visit them.

use crate::math::greater;
use crate::noise::hash;
use crate::rows::each_row;
use crate::{Grid, Heightfield};

/// Steps to the eight neighbours, cardinals first. Flipping the lowest bit of a direction reverses it.
pub(crate) const STEPS: [(i32, i32); 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1)];
/// The direction of a sample whose water leaves the map.
pub(crate) const OUTLET: u8 = 8;
/// The direction of a sample that has none yet.
pub(crate) const UNROUTED: u8 = 9;

/// A forest of rivers over a grid. Every sample of the border is an outlet.
#[derive(Clone)]
pub(crate) struct Network {
    /// For each sample, an index into [`STEPS`], or [`OUTLET`].
    pub directions: Vec<u8>,
    /// Samples, each after the one that it drains to.
    pub order: Vec<u32>,
    offsets: [isize; 16],
}

impl Network {
    fn new(grid: Grid, directions: Vec<u8>) -> Self {
        let mut offsets = [0; 16];
        for (offset, (east, south)) in offsets.iter_mut().zip(STEPS) {
            *offset = south as isize * grid.columns as isize + east as isize;
        }
        Self { directions, order: Vec::with_capacity(grid.samples()), offsets }
    }

    pub fn neighbour(&self, sample: usize, direction: u8) -> usize {
        sample.wrapping_add_signed(self.offsets[usize::from(direction & 15)])
    }

    /// The sample that this one drains to; an outlet's is itself.
    pub fn receiver(&self, sample: usize) -> usize {
        self.neighbour(sample, self.directions[sample])
    }

    /// Routes any land, by always exploring from the lowest sample reached so far. Rivers cross hollows along
    /// their floors and leave by the lowest pass. `outlets` holds [`OUTLET`] or [`UNROUTED`] for each sample.
    pub fn flood(land: &Heightfield, outlets: Vec<u8>) -> Self {
        Self::flood_within(land, outlets, land.range())
    }

    /// The same, with heights told apart in even steps over this range, which must hold them all.
    pub fn flood_within(land: &Heightfield, outlets: Vec<u8>, range: (f32, f32)) -> Self {
        let mut network = Self::new(land.grid, outlets);
        let mut queue = LevelQueue::new(land, range);
        for (sample, _) in network.directions.iter().enumerate().filter(|(_, to)| **to == OUTLET) {
            queue.push(sample, land.heights[sample]);
        }
        network.explore(&land.heights, &mut queue);
        network
    }

    fn explore(&mut self, heights: &[f32], queue: &mut LevelQueue) {
        while let Some(sample) = queue.pop() {
            self.order.push(sample as u32);
            // A step off the side lands on the opposite border, which is never unrouted.
            let mut fresh = (0..8).fold(0u32, |fresh, direction| {
                let unrouted = self.directions.get(self.neighbour(sample, direction)) == Some(&UNROUTED);
                fresh | u32::from(unrouted) << direction
            });
            while fresh != 0 {
                let direction = fresh.trailing_zeros() as u8;
                fresh &= fresh - 1;
                let neighbour = self.neighbour(sample, direction);
                self.directions[neighbour] = direction ^ 1;
                queue.push(neighbour, heights[neighbour]);
            }
        }
    }

    /// Routes land that has no hollows. Each sample leans its own fixed way among its lower neighbours,
    /// because always taking the steepest lines rivers up with the grid.
    pub fn descend(&mut self, land: &Heightfield, outlets: &[u8], seed: u32) {
        let (columns, rows) = (land.grid.columns as usize, land.grid.rows as usize);
        self.directions.copy_from_slice(outlets);
        self.order.clear();
        each_row(&mut self.directions, columns, |row, directions| {
            if row > 0 && row < rows - 1 {
                choose_receivers(land, row, seed, directions);
            }
        });
        self.sort();
    }

    /// A new network, routed by [`Network::descend`].
    pub fn descending(land: &Heightfield, outlets: &[u8], seed: u32) -> Self {
        let mut network = Self::new(land.grid, outlets.to_vec());
        network.descend(land, outlets, seed);
        network
    }

    fn sort(&mut self) {
        let samples = self.directions.len();
        // Outlets count themselves, so they are never ready and stay out of the order.
        let mut waiting = vec![0u8; samples];
        (0..samples).for_each(|sample| waiting[self.receiver(sample)] += 1);
        (0..samples).for_each(|sample| self.follow(sample, &mut waiting));
        self.order.reverse();
    }

    /// Lists samples downstream from this one for as long as all their donors are listed.
    fn follow(&mut self, mut sample: usize, waiting: &mut [u8]) {
        while waiting[sample] == 0 {
            waiting[sample] = u8::MAX;
            self.order.push(sample as u32);
            sample = self.receiver(sample);
            waiting[sample] -= 1;
        }
    }

    /// Adds each sample's water to everything downstream of it.
    pub fn accumulate(&self, water: &mut [f32]) {
        for sample in self.order.iter().rev().map(|&sample| sample as usize) {
            if self.directions[sample] != OUTLET {
                water[self.receiver(sample)] += water[sample];
            }
        }
    }

    /// Sets each value to `rule(sample, its receiver's value, its own)`, from the outlets upward.
    pub fn climb(&self, values: &mut [f32], rule: impl Fn(usize, f32, f32) -> f32) {
        for sample in self.order.iter().map(|&sample| sample as usize) {
            if self.directions[sample] != OUTLET {
                values[sample] = rule(sample, values[self.receiver(sample)], values[sample]);
            }
        }
    }
}

fn choose_receivers(land: &Heightfield, row: usize, seed: u32, directions: &mut [u8]) {
    let columns = directions.len();
    let inner = columns - 2;
    let shifted = |(east, south): (i32, i32)| {
        &land.heights[(row as i32 + south) as usize * columns + (1 + east) as usize..][..inner]
    };
    // Counting from the middle gives a place the same random in every window that shows it.
    let (west, south) = (1 - columns as i32 / 2, row as i32 - land.grid.rows as i32 / 2);
    let random: Vec<u32> = (0..inner as i32).map(|column| hash(west + column, south, seed)).collect();
    // A positive float orders like its bits, which leaves the lowest three free to name the direction.
    let mut best = vec![0.0f32; inner];
    for (direction, step) in (0u32..).zip(STEPS) {
        let closeness = if direction < 4 { 1.0 } else { std::f32::consts::FRAC_1_SQRT_2 };
        for (((best, here), there), random) in
            best.iter_mut().zip(shifted((0, 0))).zip(shifted(step)).zip(&random)
        {
            let lean = (8 + (random >> (4 * direction) & 15) as i32) as f32;
            let pull = (here - there) * closeness * lean - 1e-30;
            *best = greater(*best, f32::from_bits(pull.to_bits() & !7 | direction));
        }
    }
    for (direction, best) in directions[1..].iter_mut().zip(best) {
        *direction = if *direction == OUTLET || best <= 0.0 { OUTLET } else { (best.to_bits() & 7) as u8 };
    }
}

/// A priority queue that sorts heights only into levels, first in first out within each: constant time.
struct LevelQueue {
    lowest: f32,
    levels_per_unit: f32,
    /// The first and the last sample of each level.
    ends: Vec<[u32; 2]>,
    next: Vec<u32>,
    /// One bit for each level that holds a sample.
    occupied: Vec<u64>,
    first_word: usize,
}

impl LevelQueue {
    const LEVELS: usize = 1 << 13;

    fn new(land: &Heightfield, (lowest, highest): (f32, f32)) -> Self {
        Self {
            lowest,
            levels_per_unit: (Self::LEVELS - 1) as f32 / (highest - lowest).max(1e-20),
            ends: vec![[0; 2]; Self::LEVELS],
            next: vec![0; land.heights.len()],
            occupied: vec![0; Self::LEVELS / 64],
            first_word: 0,
        }
    }

    fn push(&mut self, sample: usize, height: f32) {
        let level = (((height - self.lowest) * self.levels_per_unit) as u32 as usize).min(Self::LEVELS - 1);
        let (word, bit) = (level / 64, 1 << (level % 64));
        let [first, last] = &mut self.ends[level];
        if self.occupied[word] & bit == 0 {
            *first = sample as u32;
        } else {
            self.next[*last as usize] = sample as u32;
        }
        *last = sample as u32;
        self.occupied[word] |= bit;
        self.first_word = self.first_word.min(word);
    }

    fn pop(&mut self) -> Option<usize> {
        while *self.occupied.get(self.first_word)? == 0 {
            self.first_word += 1;
        }
        let word = &mut self.occupied[self.first_word];
        let [first, last] = &mut self.ends[self.first_word * 64 + word.trailing_zeros() as usize];
        let sample = *first;
        if sample == *last {
            *word &= *word - 1;
        } else {
            *first = self.next[sample as usize];
        }
        Some(sample as usize)
    }
}

/// [`OUTLET`] along the border and wherever `is_sink(index)`, [`UNROUTED`] elsewhere.
pub(crate) fn outlets(grid: Grid, is_sink: impl Fn(usize) -> bool + Sync) -> Vec<u8> {
    crate::rows::tabulate(grid, |column, row, sample| {
        let border = column == 0 || row == 0 || column == grid.columns - 1 || row == grid.rows - 1;
        if border || is_sink(sample) { OUTLET } else { UNROUTED }
    })
}
