//! A network that many threads can walk, with the same results to the bit as one thread's.
//!
//! The grid is cut into bands from north to south. A sample is part of the *trunk* if any water reaches it from
//! another band. Every other sample has its whole catchment in its own band, which is then one thread's work:
//!
//! ```text
//!    \ | /   \ /        the bands, side by side: all that drains to a sample outside the trunk
//! ----\|/-----|----
//!   \  #  /   #  /      one thread: the trunk (#), and the samples that drain straight into it
//!    \_#_/____#_/
//! ```
//!
//! A sum of floats depends on its order. A sample's donors are either all in a band's list or all in the trunk's,
//! and both lists keep the order that [`Network`] would give them.

use burysu_tasks::parallel;

use super::directions::OUTLET;
use super::network::{Network, corner_of};
use crate::Heightfield;
use crate::rows::each_row;

/// About how many rows a band has. With fewer, too much of the land would be trunk.
const ROWS: usize = 128;
/// Marks the trunk among counts of donors.
const TRUNK: u8 = 0x40;

#[derive(Clone)]
pub(crate) struct BandedNetwork {
    /// Its order holds only the samples that drain to the trunk.
    pub routes: Network,
    /// A band has two to this power of samples.
    band_bits: u32,
    /// For each band, the other samples that are no outlets, in lists that follow each other. Donors come first.
    bands: Vec<Vec<Vec<u32>>>,
}

impl BandedNetwork {
    /// Like [`Network::flood`].
    pub fn flood(land: &Heightfield, outlets: Vec<u8>) -> Self {
        let mut banded = Self::of(Network::flood(land, outlets), land);
        let order = std::mem::take(&mut banded.routes.order);
        let trunk = banded.trunk();
        let Self { routes, band_bits, .. } = &banded;
        let count = order.len().div_ceil(1 << band_bits);
        let parts = parallel::map(order.chunks(1 << band_bits).rev(), |part| {
            let mut lists = vec![Vec::new(); count + 1];
            for &sample in part.iter().rev().filter(|&&at| routes.directions[at as usize] != OUTLET) {
                let is_local = trunk[routes.receiver(sample as usize)] == 0;
                lists[if is_local { sample as usize >> band_bits } else { count }].push(sample);
            }
            lists
        });
        banded.bands = vec![Vec::new(); count];
        for mut lists in parts {
            banded.routes.order.extend(lists.pop().into_iter().flatten());
            banded.bands.iter_mut().zip(lists).for_each(|(band, list)| band.push(list));
        }
        banded.routes.order.reverse();
        banded
    }

    /// A new network, routed by [`BandedNetwork::descend`].
    pub fn descending(land: &Heightfield, outlets: &[u8], seed: u32) -> Self {
        let mut banded = Self::of(Network::new(land.grid, vec![OUTLET; outlets.len()]), land);
        banded.descend(land, outlets, seed);
        banded
    }

    fn of(routes: Network, land: &Heightfield) -> Self {
        Self { routes, band_bits: (ROWS * land.grid.columns as usize).ilog2(), bands: Vec::new() }
    }

    /// Like [`Network::descend`].
    pub fn descend(&mut self, land: &Heightfield, outlets: &[u8], seed: u32) {
        self.forget_order();
        self.routes.choose_receivers(land, outlets, corner_of(land.grid), seed);
        let mut waiting = self.trunk();
        let (routes, size) = (&self.routes, 1 << self.band_bits);
        let sorted = parallel::map(waiting.chunks_mut(size).enumerate(), |(band, waiting)| {
            sort_band(routes, band * size, waiting)
        });
        let feeders = Vec::from_iter(sorted.iter().flat_map(|(_, feeders)| feeders).map(|&at| at as usize));
        let trunk = parallel::map(waiting.chunks(size).enumerate(), |(band, waiting)| {
            let marked = (band * size..).zip(waiting).filter(|(_, count)| **count == TRUNK);
            Vec::from_iter(marked.map(|(sample, _)| sample))
        });
        trunk.iter().flatten().for_each(|&sample| waiting[sample] = 0);
        for &sample in feeders.iter().chain(trunk.iter().flatten()) {
            waiting[routes.receiver(sample)] += 1;
        }
        let mut order = Vec::new();
        for sample in feeders {
            waiting[sample] = 0;
            routes.follow(sample, &mut waiting, &mut order);
        }
        order.reverse();
        self.routes.order = order;
        self.bands = sorted.into_iter().map(|(local, _)| vec![local]).collect();
    }

    /// Frees all but the directions.
    pub fn forget_order(&mut self) {
        (self.routes.order, self.bands) = (Vec::new(), Vec::new());
    }

    /// [`TRUNK`] or 0 for each sample.
    fn trunk(&self) -> Vec<u8> {
        let (routes, samples) = (&self.routes, self.routes.directions.len());
        let reach = routes.neighbour(0, 5);
        let mut trunk = vec![0; samples];
        for start in (0..samples).step_by(1 << self.band_bits).skip(1) {
            for sample in start - reach..samples.min(start + reach) {
                let mut below = routes.receiver(sample);
                let crosses = (below < start) != (sample < start);
                while crosses && std::mem::replace(&mut trunk[below], TRUNK) == 0 {
                    below = routes.receiver(below);
                }
            }
        }
        trunk
    }

    /// Like [`Network::accumulate`].
    pub fn accumulate(&self, water: &mut [f32]) {
        each_row(water, 1 << self.band_bits, |band, water| {
            let first = band << self.band_bits;
            for sample in self.bands[band].iter().flatten().map(|&sample| sample as usize) {
                water[self.routes.receiver(sample) - first] += water[sample - first];
            }
        });
        self.routes.accumulate(water);
    }

    /// Like [`Network::climb`].
    pub fn climb(&self, values: &mut [f32], rule: impl Fn(usize, f32, f32) -> f32 + Sync) {
        self.routes.climb(values, &rule);
        each_row(values, 1 << self.band_bits, |band, values| {
            let first = band << self.band_bits;
            for list in self.bands[band].iter().rev() {
                for sample in list.iter().rev().map(|&sample| sample as usize) {
                    let below = values[self.routes.receiver(sample) - first];
                    values[sample - first] = rule(sample, below, values[sample - first]);
                }
            }
        });
    }
}

/// The samples of a band that lie outside the trunk, donors first: those that drain to another such, and those that
/// drain to the trunk. `waiting` marks the trunk in the band, whose first sample is `first`, and still does after.
fn sort_band(routes: &Network, first: usize, waiting: &mut [u8]) -> (Vec<u32>, Vec<u32>) {
    let local_receiver = |own: usize, waiting: &[u8]| {
        let below = routes.receiver(first + own).wrapping_sub(first);
        waiting.get(below).is_some_and(|&count| count != TRUNK).then_some(below)
    };
    for own in 0..waiting.len() {
        if let Some(below) = local_receiver(own, waiting) {
            waiting[below] += 1;
        }
    }
    let (mut local, mut feeders) = (Vec::with_capacity(waiting.len()), Vec::new());
    for mut own in 0..waiting.len() {
        while waiting[own] == 0 {
            waiting[own] = u8::MAX;
            let Some(below) = local_receiver(own, waiting) else {
                feeders.push((first + own) as u32);
                break;
            };
            local.push((first + own) as u32);
            own = below;
            waiting[own] -= 1;
        }
    }
    (local, feeders)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;
    use crate::noise::wobble;
    use crate::routing::outlets;

    #[test]
    fn it_gives_the_same_bits_as_one_thread() {
        for (seed, columns, rows) in [(1, 41, 700), (2, 64, 513), (3, 130, 300), (4, 3, 3), (5, 2, 400)] {
            let grid = Grid { columns, rows, cell: glam::Vec2::splat(0.02) };
            let land = Heightfield::from_fn(grid, |_, _, sample| {
                let place = grid.position_of(sample);
                wobble(place, seed, 5) + place.y * (seed % 3) as f32
            });
            let outlets = outlets(grid, |sample| land.heights[sample] < -0.6);
            let rain = Heightfield::from_fn(grid, |_, _, sample| 1.0 / (1 + sample % 97) as f32).heights;
            let rule = |sample: usize, below: f32, own: f32| 0.9 * below + own + rain[sample];
            let mut plain = Network::flood(&land, outlets.clone());
            let mut banded = BandedNetwork::flood(&land, outlets.clone());
            for _ in 0..2 {
                let (mut expected, mut found) = (rain.clone(), rain.clone());
                plain.accumulate(&mut expected);
                banded.accumulate(&mut found);
                assert!(expected == found, "sums, seed {seed}");
                plain.climb(&mut expected, rule);
                banded.climb(&mut found, rule);
                assert!(expected == found, "climbs, seed {seed}");
                plain.descend(&land, &outlets, seed);
                banded.descend(&land, &outlets, seed);
            }
        }
    }
}
