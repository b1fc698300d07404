//! The placed points in plan, hashed by cell, so that memory follows their number and not the surface's size.

use glam::{Vec2, Vec4};

use super::random::scale;

/// Points for each bucket on average: as planned for, and at most.
const LOAD: usize = 4;
const MOST_LOAD: usize = 6;
/// Room is made for this many points at most before they are there: the count may be far more than fits.
const FIRST_ROOM: usize = 1 << 20;

/// Eight places in one cache line, filled in order. Empty ones are infinitely far away.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket {
    x: [f32; 8],
    z: [f32; 8],
}

impl Bucket {
    const EMPTY: Self = Self { x: [f32::INFINITY; 8], z: [f32::INFINITY; 8] };

    #[inline(always)]
    fn squared_distances(&self, from: Vec2) -> Vec4 {
        let four = |start: usize| {
            let x = Vec4::from_slice(&self.x[start..]) - from.x;
            let z = Vec4::from_slice(&self.z[start..]) - from.y;
            x * x + z * z
        };
        four(0).min(four(4))
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        Vec4::from_slice(&self.x[4..]).cmplt(Vec4::INFINITY).all()
    }

    #[inline(always)]
    fn len(&self) -> usize {
        let four = |start: usize| Vec4::from_slice(&self.x[start..]).cmplt(Vec4::INFINITY).bitmask() << start;
        (four(0) | four(4)).trailing_ones() as usize
    }
}

/// Cells are two spacings wide, so a point's disk touches 2 by 2 of them. A full bucket spills into the next.
pub struct SpacingGrid {
    buckets: Vec<Bucket>,
    points: usize,
    expected: usize,
    cells_per_metre: f64,
    least_squared: f32,
}

/// The margin outweighs the rounding of float32 distances. Below a nanometre their squares could underflow.
fn with_margin(spacing: f64) -> f64 {
    spacing.max(1e-9) * (1.0 + 1e-6)
}

impl SpacingGrid {
    pub fn new(spacing: f64, expected: usize) -> Self {
        let spacing = with_margin(spacing);
        Self {
            buckets: vec![Bucket::EMPTY; expected.min(FIRST_ROOM) / LOAD + 1],
            points: 0,
            expected,
            cells_per_metre: 0.5 / spacing,
            least_squared: (spacing * spacing) as f32,
        }
    }

    #[inline(always)]
    pub fn is_clear(&self, at: Vec2) -> bool {
        self.nearest(at).cmpge(Vec4::splat(self.least_squared)).all()
    }

    /// The same for a `distance` of no more than the spacing.
    pub fn is_clear_by(&self, at: Vec2, distance: f64) -> bool {
        self.squared_room(at) >= (with_margin(distance) * with_margin(distance)) as f32
    }

    /// The square of the distance to the nearest point, or of the spacing if that is less.
    pub fn squared_room(&self, at: Vec2) -> f32 {
        self.nearest(at).min_element().min(self.least_squared)
    }

    /// Squared distances, whose least is the nearest point's if that is within the spacing.
    #[inline(always)]
    fn nearest(&self, at: Vec2) -> Vec4 {
        let [column, row] = self.half_cell(at).map(|half| half.wrapping_sub(1) >> 1);
        let homes =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, south)| self.home(column + east, row + south));
        let mut nearest = Vec4::INFINITY;
        let mut spilt = false;
        for home in homes {
            nearest = nearest.min(self.buckets[home].squared_distances(at));
            spilt |= self.buckets[home].is_full();
        }
        if spilt {
            for mut bucket in homes {
                while self.buckets[bucket].is_full() {
                    bucket = self.after(bucket);
                    nearest = nearest.min(self.buckets[bucket].squared_distances(at));
                }
            }
        }
        nearest
    }

    /// Reads the buckets in order, which fills the cache far sooner than this many searches would.
    pub fn warm_for(&self, searches: usize) {
        if searches * 12 > self.buckets.len() {
            std::hint::black_box(self.buckets.iter().fold(0, |bits, bucket| bits ^ bucket.x[0].to_bits()));
        }
    }

    #[inline(always)]
    pub fn insert_if_clear(&mut self, at: Vec2) -> bool {
        let clear = self.is_clear(at);
        if clear {
            self.insert(at);
        }
        clear
    }

    #[inline]
    pub fn insert(&mut self, at: Vec2) {
        if self.points >= MOST_LOAD * self.buckets.len() {
            self.grow();
        }
        let [column, row] = self.half_cell(at).map(|half| half >> 1);
        let mut bucket = self.home(column, row);
        while self.buckets[bucket].is_full() {
            bucket = self.after(bucket);
        }
        let bucket = &mut self.buckets[bucket];
        let slot = bucket.len();
        (bucket.x[slot], bucket.z[slot]) = (at.x, at.y);
        self.points += 1;
    }

    #[cold]
    fn grow(&mut self) {
        let room =
            if self.points < self.expected { self.expected.min(4 * self.points) } else { 2 * self.points };
        let old = std::mem::replace(&mut self.buckets, vec![Bucket::EMPTY; room / LOAD + 1]);
        self.points = 0;
        for bucket in old {
            (0..bucket.len()).for_each(|slot| self.insert(Vec2::new(bucket.x[slot], bucket.z[slot])));
        }
    }

    #[inline(always)]
    fn half_cell(&self, at: Vec2) -> [i64; 2] {
        // Adding this rounds a number into the low bits, sooner than a cast. Beyond 2^51 it loses count of cells,
        // but there any two float32 values are many cells apart.
        const ROUNDER: f64 = (3u64 << 51) as f64;
        let cell = at.as_dvec2() * (2.0 * self.cells_per_metre) + ROUNDER;
        [cell.x.to_bits() as i64, cell.y.to_bits() as i64]
    }

    /// Steps by the plastic number's powers, which spread any block of cells evenly over the buckets.
    #[inline(always)]
    fn home(&self, column: i64, row: i64) -> usize {
        let across = (column as u64).wrapping_mul(0xc13f_a9a9_02a6_328f);
        let down = (row as u64).wrapping_mul(0x91e1_0da5_c79e_7b1d);
        scale((across.wrapping_add(down) >> 32) as u32, self.buckets.len())
    }

    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::place::random::Random;

    #[test]
    fn the_grid_agrees_with_all_pairs_while_it_spills_and_grows() {
        for (spacing, side, expected) in
            [(0.5, 20.0, 0), (0.5, 20.0, 900), (0.01, 2.0, 3000), (30.0, 20.0, 5)]
        {
            let mut grid = SpacingGrid::new(spacing, expected);
            let mut random = Random::new(3);
            let mut kept: Vec<Vec2> = Vec::new();
            for _ in 0..4000 {
                let at = ((random.pair() - 0.5) * side).as_vec2();
                let clear = kept.iter().all(|other| other.as_dvec2().distance(at.as_dvec2()) >= spacing);
                assert_eq!(grid.insert_if_clear(at), clear);
                kept.extend(clear.then_some(at));
            }
        }
    }
}
