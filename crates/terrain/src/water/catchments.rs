//! Where the water of the finished land goes, on a coarse grid.

use glam::Vec2;

use crate::math::{greater, lesser};
use crate::routing::{Network, OUTLET, outlets};
use crate::{Grid, Heightfield};

/// The most samples along a side. Finer routing gives the same valleys, and `course` finds their floors.
const RESOLUTION: u32 = 513;

pub(super) struct Catchments {
    /// The land between its mean and its lowest, which keeps narrow gorges open.
    pub coarse: Heightfield,
    /// The level to which water would rise over each sample before it ran off.
    pub brim: Vec<f32>,
    pub network: Network,
    /// Whether each sample is under the sea, and not just in some small hollow that is lower than it.
    pub is_sea: Vec<bool>,
    /// The square metres that drain through each sample.
    pub area: Vec<f32>,
}

/// The land on a grid with fewer samples. Each is `mean_share` of the mean of those round it, and else their lowest.
pub(super) fn lowered(land: &Heightfield, grid: Grid, mean_share: f32) -> Heightfield {
    if grid == land.grid {
        return land.clone();
    }
    let ratio = land.grid.cells() / grid.cells();
    Heightfield::from_fn(grid, |column, row, _| {
        let middle = Vec2::new(column as f32, row as f32) * ratio + 0.5;
        let [first, last] = [-0.5, 0.5].map(|way| (middle + ratio * way).min(land.grid.cells()).as_uvec2());
        let (mut lowest, mut sum) = (f32::MAX, 0.0);
        for row in first.y..=last.y {
            let start = (row * land.grid.columns) as usize;
            for &height in &land.heights[start + first.x as usize..=start + last.x as usize] {
                (lowest, sum) = (lesser(lowest, height), sum + height);
            }
        }
        lowest + (sum / (last - first + 1).element_product() as f32 - lowest) * mean_share
    })
}

fn open_sea(land: &Heightfield, sea: f32) -> Vec<bool> {
    /// Of all the samples. A larger water is a sea of its own, wherever it lies.
    const LARGEST_POCKET: f32 = 5e-4;
    let mut is_sea = Vec::from_iter(land.heights.iter().map(|&height| height < sea));
    let mut is_unseen = is_sea.clone();
    let columns = land.grid.columns as usize;
    for seed in 0..is_sea.len() {
        if !std::mem::take(&mut is_unseen[seed]) {
            continue;
        }
        let (mut samples, mut done, mut is_open) = (vec![seed], 0, false);
        while let Some(&sample) = samples.get(done) {
            done += 1;
            let is_inner = (1..columns - 1).contains(&(sample % columns))
                && (columns..is_sea.len() - columns).contains(&sample);
            is_open |= !is_inner;
            if is_inner {
                let around = [sample - 1, sample + 1, sample - columns, sample + columns];
                samples.extend(around.into_iter().filter(|&next| std::mem::take(&mut is_unseen[next])));
            }
        }
        if !is_open && (samples.len() as f32) < LARGEST_POCKET * is_sea.len() as f32 {
            samples.into_iter().for_each(|sample| is_sea[sample] = false);
        }
    }
    is_sea
}

impl Catchments {
    pub fn grid_of(land: &Heightfield) -> Grid {
        land.grid.at_most(RESOLUTION)
    }

    /// Water also ends wherever `is_sink(sample)`.
    pub fn of(land: &Heightfield, sea: f32, is_sink: impl Fn(usize) -> bool + Sync) -> Self {
        let grid = Self::grid_of(land);
        let coarse = lowered(land, grid, 0.5);
        let is_sea = open_sea(&coarse, sea);
        let outlets = outlets(grid, |sample| is_sea[sample] || is_sink(sample));
        // A round range seldom changes, so a stroke on a summit leaves the hollows elsewhere as they were.
        let (low, high) = coarse.range();
        let span = f32::from_bits(greater(high - low, 1e-3).to_bits() & 0x7f80_0000) * 4.0;
        let from = (low / (0.5 * span)).floor() * 0.5 * span;
        let mut network = Network::flood_within(&coarse, outlets.clone(), (from, from + span));
        let mut brim = coarse.heights.clone();
        network.climb(&mut brim, |_, below, own| greater(below, own));
        // The flood's own order is thrown by the least change in a height, as from one GPU to another. Steepest
        // descent is not, and needs only that the hollows are filled with a slight fall.
        let mut filled = coarse.clone();
        network.climb(&mut filled.heights, |_, below, own| greater(below + 1e-4 + below.abs() * 3e-7, own));
        network.descend(&filled, &outlets, 0);
        let mut area = vec![grid.cell.element_product(); grid.samples()];
        network.accumulate(&mut area);
        Self { coarse, brim, network, is_sea, area }
    }

    /// The samples from this one down to where its water ends.
    pub fn way_down(&self, sample: usize) -> impl Iterator<Item = usize> + Clone {
        let next =
            |&own: &usize| (self.network.directions[own] != OUTLET).then(|| self.network.receiver(own));
        std::iter::successors(Some(sample), next)
    }

    /// The samples at which `least` square metres have first gathered, those with the longest way to go first.
    pub fn sources(&self, least: f32) -> Vec<usize> {
        let is_wet = |sample: usize| self.area[sample] >= least;
        let mut steps = vec![0u32; self.area.len()];
        let mut is_fed = vec![false; self.area.len()];
        let wet =
            Vec::from_iter(self.network.order.iter().map(|&own| own as usize).filter(|&own| is_wet(own)));
        for &sample in &wet {
            let below = self.network.receiver(sample);
            (steps[sample], is_fed[below]) = (steps[below] + 1, true);
        }
        let mut sources = Vec::from_iter(wet.into_iter().filter(|&sample| !is_fed[sample]));
        sources.sort_unstable_by_key(|&sample| (u32::MAX - steps[sample], sample));
        sources
    }

    /// Every hollow, the largest first.
    pub fn hollows(&self) -> Vec<Hollow> {
        let depth = |sample: usize| self.brim[sample] - self.coarse.heights[sample];
        let mut numbers = vec![0u32; self.brim.len()];
        let mut hollows = Vec::<Hollow>::new();
        for sample in self.network.order.iter().map(|&own| own as usize).filter(|&own| depth(own) > 0.0) {
            // The first sample under water numbers its spill point, which any that leave by it then share.
            let below = self.network.receiver(sample);
            if numbers[below] == 0
                || self.brim[hollows[numbers[below] as usize - 1].deepest] != self.brim[sample]
            {
                hollows.push(Hollow { deepest: sample, samples: 0, mean_depth: 0.0 });
                numbers[below] = hollows.len() as u32;
            }
            numbers[sample] = numbers[below];
            let hollow = &mut hollows[numbers[sample] as usize - 1];
            hollow.samples += 1;
            hollow.mean_depth += (depth(sample) - hollow.mean_depth) / hollow.samples as f32;
            if depth(sample) > depth(hollow.deepest) {
                hollow.deepest = sample;
            }
        }
        hollows.sort_unstable_by_key(|hollow| (u32::MAX - hollow.samples, hollow.deepest));
        hollows
    }
}

pub(super) struct Hollow {
    pub deepest: usize,
    pub samples: u32,
    pub mean_depth: f32,
}
