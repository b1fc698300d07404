//! Priority flood (Barnes, Lehman and Mulla 2014), with heights sorted only into levels: constant time for a sample.
//!
//! Which of two samples on one level comes first decides where rivers run, so this is one thread's work. Most of its
//! time would go on waiting for memory, since each level is scattered all over the map. So a sample's whole state is
//! two bytes, and the samples that are next in line are fetched together.

use super::directions::{OUTLET, offsets};
use crate::Heightfield;
use crate::rows::{each_row, tabulate};

const LEVELS: usize = 1 << 13;
/// A sample's state is its level until it is reached, and then this and its direction.
const ROUTED: u16 = 1 << 15;
/// How many samples are fetched together.
const BATCH: usize = 32;

/// Gives each sample that is no [`OUTLET`] its direction, and returns all of them in the order of their visits.
pub(super) fn flood(land: &Heightfield, (lowest, highest): (f32, f32), directions: &mut [u8]) -> Vec<u32> {
    let (columns, offsets) = (land.grid.columns as usize, offsets(land.grid));
    let levels_per_unit = (LEVELS - 1) as f32 / (highest - lowest).max(1e-20);
    let level =
        |sample: usize| (((land.heights[sample] - lowest) * levels_per_unit) as u16).min(LEVELS as u16 - 1);
    let mut states = tabulate(land.grid, |_, _, sample| match directions[sample] {
        OUTLET => ROUTED | u16::from(OUTLET),
        _ => level(sample),
    });
    let mut queue = LevelQueue::new();
    for (sample, _) in directions.iter().enumerate().filter(|(_, to)| **to == OUTLET) {
        queue.push(sample, level(sample));
    }
    let mut order = Vec::with_capacity(states.len());
    while let Some(sample) = queue.pop(|next| fetch(&states, columns, next)) {
        order.push(sample as u32);
        let mut fresh = unrouted_neighbours(&states, columns, &offsets, sample);
        while fresh != 0 {
            let direction = fresh.trailing_zeros() as u16 & 7;
            fresh &= fresh - 1;
            let neighbour = sample.wrapping_add_signed(offsets[usize::from(direction)]);
            queue.push(neighbour, std::mem::replace(&mut states[neighbour], ROUTED | direction ^ 1));
        }
    }
    each_row(directions, columns, |row, directions| {
        let routed =
            directions.iter_mut().zip(&states[row * columns..]).filter(|(_, state)| **state >= ROUTED);
        routed.for_each(|(direction, &state)| *direction = state as u8);
    });
    order
}

/// A bit for each direction. A step off the side lands on the opposite border, which is never unrouted.
fn unrouted_neighbours(states: &[u16], columns: usize, offsets: &[isize; 16], sample: usize) -> u32 {
    let bits = |around: [u16; 8]| {
        (0..8).fold(0, |bits, direction| bits | u32::from(around[direction] < ROUTED) << direction)
    };
    let three =
        |middle: usize| states.get(middle.wrapping_sub(1)..middle.wrapping_add(2))?.first_chunk::<3>();
    match (three(sample.wrapping_sub(columns)), three(sample), three(sample + columns)) {
        (Some(north), Some(own), Some(south)) => {
            bits([own[0], own[2], north[1], south[1], north[0], south[2], north[2], south[0]])
        }
        _ => bits(std::array::from_fn(|direction| {
            states.get(sample.wrapping_add_signed(offsets[direction])).copied().unwrap_or(ROUTED)
        })),
    }
}

/// Brings these samples' neighbours into the cache. No load waits for another, so they overlap.
fn fetch(states: &[u16], columns: usize, samples: &[u32]) {
    let rows = |sample: usize| [sample.wrapping_sub(columns), sample, sample + columns];
    let read = samples.iter().flat_map(|&sample| rows(sample as usize)).filter_map(|at| states.get(at));
    std::hint::black_box(read.fold(0, |all, state| all ^ state));
}

/// First in, first out within each level.
struct LevelQueue {
    /// For each level, how many of its samples have left, and the samples.
    levels: Vec<(usize, Vec<u32>)>,
    /// One bit for each level that holds a sample.
    occupied: [u64; LEVELS / 64],
    first_word: usize,
}

impl LevelQueue {
    fn new() -> Self {
        Self { levels: vec![(0, Vec::new()); LEVELS], occupied: [0; LEVELS / 64], first_word: 0 }
    }

    fn push(&mut self, sample: usize, level: u16) {
        let level = usize::from(level) % LEVELS;
        self.levels[level].1.push(sample as u32);
        self.occupied[level / 64] |= 1 << (level % 64);
        self.first_word = self.first_word.min(level / 64);
    }

    /// Now and then it shows `look_ahead` the samples that are likely to be next.
    fn pop(&mut self, look_ahead: impl FnOnce(&[u32])) -> Option<usize> {
        while *self.occupied.get(self.first_word)? == 0 {
            self.first_word += 1;
        }
        let word = &mut self.occupied[self.first_word];
        let (gone, samples) = &mut self.levels[self.first_word * 64 + word.trailing_zeros() as usize];
        if gone.is_multiple_of(BATCH) && samples.len() > *gone + 1 {
            look_ahead(&samples[*gone..samples.len().min(*gone + BATCH)]);
        }
        let sample = samples[*gone];
        *gone += 1;
        if *gone == samples.len() {
            *word &= *word - 1;
            *gone = 0;
            samples.clear();
            samples.shrink_to(2 * BATCH);
        }
        Some(sample as usize)
    }
}
