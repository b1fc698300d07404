//! A forest of rivers over a grid, and the two ways to find one.

use glam::IVec2;

use super::directions::{OUTLET, STEPS, offsets, outlets};
use super::flood::flood;
use crate::math::greater;
use crate::noise::hash;
use crate::rows::each_row;
use crate::{Grid, Heightfield};

/// Every sample of the border is an outlet.
#[derive(Clone)]
pub(crate) struct Network {
    /// For each sample, an index into [`STEPS`], or [`OUTLET`].
    pub directions: Vec<u8>,
    /// Samples, each after the one that it drains to.
    pub order: Vec<u32>,
    offsets: [isize; 16],
}

impl Network {
    /// With no order yet.
    pub(super) fn new(grid: Grid, directions: Vec<u8>) -> Self {
        Self { directions, order: Vec::new(), offsets: offsets(grid) }
    }

    pub fn neighbour(&self, sample: usize, direction: u8) -> usize {
        sample.wrapping_add_signed(self.offsets[usize::from(direction & 15)])
    }

    /// The sample that this one drains to; an outlet's is itself.
    pub fn receiver(&self, sample: usize) -> usize {
        self.neighbour(sample, self.directions[sample])
    }

    /// Routes any land, by always exploring from the lowest sample reached so far. Rivers cross hollows along
    /// their floors and leave by the lowest pass. `outlets` holds [`OUTLET`] or `UNROUTED` for each sample.
    pub fn flood(land: &Heightfield, outlets: Vec<u8>) -> Self {
        Self::flood_within(land, outlets, land.range())
    }

    /// The same, with heights told apart in even steps over this range, which must hold them all.
    pub fn flood_within(land: &Heightfield, outlets: Vec<u8>, range: (f32, f32)) -> Self {
        let mut network = Self::new(land.grid, outlets);
        network.order = flood(land, range, &mut network.directions);
        network
    }

    /// Routes land that has no hollows. Each sample leans its own fixed way among its lower neighbours,
    /// because always taking the steepest lines rivers up with the grid.
    pub fn descend(&mut self, land: &Heightfield, outlets: &[u8], seed: u32) {
        self.choose_receivers(land, outlets, corner_of(land.grid), seed);
        let samples = self.directions.len();
        // Outlets count themselves, so they are never ready and stay out of the order.
        let mut waiting = vec![0u8; samples];
        (0..samples).for_each(|sample| waiting[self.receiver(sample)] += 1);
        let mut order = Vec::with_capacity(samples);
        (0..samples).for_each(|sample| self.follow(sample, &mut waiting, &mut order));
        order.reverse();
        self.order = order;
    }

    /// The directions that [`Network::descend`] would give, with no order, on a part of some wider land whose
    /// north-west sample is at `corner`.
    pub fn of_part(land: &Heightfield, corner: IVec2, seed: u32) -> Self {
        let mut network = Self::new(land.grid, vec![OUTLET; land.heights.len()]);
        network.choose_receivers(land, &outlets(land.grid, |_| false), corner, seed);
        network
    }

    pub(super) fn choose_receivers(&mut self, land: &Heightfield, outlets: &[u8], corner: IVec2, seed: u32) {
        let (columns, rows) = (land.grid.columns as usize, land.grid.rows as usize);
        self.order = Vec::new();
        each_row(&mut self.directions, columns, |row, directions| {
            directions.copy_from_slice(&outlets[row * columns..][..columns]);
            if row > 0 && row < rows - 1 {
                choose_receivers(land, row, corner, seed, directions);
            }
        });
    }

    /// Lists samples downstream from this one for as long as none is `waiting` for a donor.
    pub(super) fn follow(&self, mut sample: usize, waiting: &mut [u8], listed: &mut Vec<u32>) {
        while waiting[sample] == 0 {
            waiting[sample] = u8::MAX;
            listed.push(sample as u32);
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

/// Counting from the middle gives a place the same leanings in every window that shows it.
pub(super) fn corner_of(grid: Grid) -> IVec2 {
    -IVec2::new(grid.columns as i32 / 2, grid.rows as i32 / 2)
}

fn choose_receivers(land: &Heightfield, row: usize, corner: IVec2, seed: u32, directions: &mut [u8]) {
    let columns = directions.len();
    let inner = columns - 2;
    let shifted = |(east, south): (i32, i32)| {
        &land.heights[(row as i32 + south) as usize * columns + (1 + east) as usize..][..inner]
    };
    let (west, south) = (corner.x + 1, corner.y + row as i32);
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
