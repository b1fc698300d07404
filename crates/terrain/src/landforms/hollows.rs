//! Keeps the land draining. A hollow that landforms would make gets a gorge, and what is left of it silts up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::SQRT_2;

use glam::Vec2;

use super::envelope::Envelope;
use super::line::Knot;
use super::site::Site;
use super::trough::Trough;
use crate::math::{greater, lesser, mix};
use crate::routing::{Network, OUTLET, outlets};
use crate::{Grid, Heightfield};

/// As shares of the relief: the least depth of a hollow that counts, and the most that silt fills one by.
const LEAST_DEPTH: f32 = 0.004;
const MOST_SILT: f32 = 0.03;
/// The fall of a gorge's floor.
const GORGE_FALL: f32 = 0.002;
/// How much dearer it is to cut a crest, or to turn a drawn valley's floor round, than to cut other land.
const DEAR: f32 = 30.0;
/// The slope of silt along a main river, and along the least stream.
const SILT_SLOPES: [f32; 2] = [0.001, 0.03];

/// Land with its hollows full of water.
pub(super) struct Flooded {
    pub network: Network,
    brim: Vec<f32>,
}

impl Flooded {
    /// Water ends at the border, at `sinks`, and wherever `is_sink`.
    pub fn new(land: &Heightfield, sinks: &[Vec2], is_sink: impl Fn(usize) -> bool + Sync) -> Self {
        let network = Network::flood(land, ends(land.grid, sinks, is_sink));
        let mut brim = land.heights.clone();
        network.climb(&mut brim, |_, below, own| greater(below, own));
        Self { network, brim }
    }

    /// The lowest sample of each hollow that is deeper than `least`, from the lowest up.
    fn bottoms(&self, land: &Heightfield, least: f32) -> Vec<usize> {
        let mut deepest = Vec::from_iter(0..land.heights.len());
        let mut bottoms = Vec::new();
        let is_wet = |sample: usize| self.brim[sample] > land.heights[sample];
        for sample in self.network.order.iter().rev().map(|&sample| sample as usize).filter(|&at| is_wet(at))
        {
            let (next, bottom) = (self.network.receiver(sample), deepest[sample]);
            if !is_wet(next) {
                bottoms.extend((self.brim[bottom] - land.heights[bottom] > least).then_some(bottom));
            } else if land.heights[bottom] < land.heights[deepest[next]] {
                deepest[next] = bottom;
            }
        }
        bottoms.sort_by(|&a, &b| land.heights[a].total_cmp(&land.heights[b]));
        bottoms
    }
}

/// As [`outlets`], with the samples nearest to `sinks` too.
pub(super) fn ends(grid: Grid, sinks: &[Vec2], is_sink: impl Fn(usize) -> bool + Sync) -> Vec<u8> {
    let mut ends = outlets(grid, is_sink);
    sinks.iter().for_each(|&sink| ends[grid.nearest(sink)] = OUTLET);
    ends
}

/// The bottom of each hollow that is deeper than this share of the land's relief.
pub(super) fn bottoms(land: &Heightfield, share: Option<f32>) -> Vec<Vec2> {
    let (low, high) = land.range();
    let bottoms =
        Flooded::new(land, &[], |_| false).bottoms(land, share.unwrap_or(LEAST_DEPTH) * (high - low));
    bottoms.into_iter().map(|sample| land.grid.position_of(sample)).collect()
}

/// The gorges that carry the valleys on from their `mouths`, and then those that drain what else is dammed.
pub(super) fn gorges(envelope: &mut Envelope, mouths: &[Knot], sinks: &[Vec2], site: &Site) -> Vec<Trough> {
    let (grid, mut gorges) = (envelope.grid, Vec::new());
    for are_mouths in [true, false].into_iter().skip(usize::from(mouths.is_empty())) {
        let land = envelope.field(|bounds| mix(bounds.lowest, bounds.aim, 0.7));
        let mut flooded = Flooded::new(&land, sinks, |sample| envelope.bounds[sample].is_sink);
        let dammed = |sample: usize| {
            let silt = lesser(0.5 * (flooded.brim[sample] - land.heights[sample]), MOST_SILT * site.relief);
            let height = land.heights[sample] + silt * (1.0 - envelope.bounds[sample].floor);
            Knot { position: grid.position_of(sample), height, level: 0.002 * site.size, run: 0.0 }
        };
        let mut starts = match are_mouths {
            true => Vec::from_iter(mouths.iter().copied().filter(|mouth| grid.contains(mouth.position))),
            false => {
                flooded.bottoms(&land, 4.0 * LEAST_DEPTH * site.relief).into_iter().map(dammed).collect()
            }
        };
        starts.sort_by(|a, b| a.height.total_cmp(&b.height));
        let first = gorges.len();
        for start in starts {
            let way = cheapest_way(start, &land, &flooded, envelope, site);
            if way.len() > 1 {
                way.iter().for_each(|&(at, height)| flooded.brim[at] = lesser(flooded.brim[at], height));
                gorges.push(Trough::gorge(knots_along(&way, start, site), &land, site));
            }
        }
        gorges[first..].iter().for_each(|gorge| gorge.lay(envelope));
    }
    gorges
}

/// The samples, each with its floor's height, of the way that cuts least from `start` to ground that drains.
fn cheapest_way(
    start: Knot,
    land: &Heightfield,
    flooded: &Flooded,
    envelope: &Envelope,
    site: &Site,
) -> Vec<(usize, f32)> {
    let first = land.grid.nearest(start.position);
    // For each sample: the cost so far, the floor's height, and the sample before.
    let mut reached = vec![(f32::MAX, start.height, first); land.heights.len()];
    reached[first].0 = 0.0;
    let mut queue = BinaryHeap::from([Reverse((0, first))]);
    let mut last = first;
    while let Some(Reverse((bits, sample))) = queue.pop() {
        let (cost, floor, _) = reached[sample];
        if bits != cost.to_bits() {
            continue;
        }
        last = sample;
        if flooded.network.directions[sample] == OUTLET || flooded.brim[sample] <= floor {
            break;
        }
        for direction in 0..8 {
            let next = flooded.network.neighbour(sample, direction);
            let run = site.cell() * if direction < 4 { 1.0 } else { SQRT_2 };
            let (bounds, cut) = (&envelope.bounds[next], greater(land.heights[next] - floor, 0.0));
            let is_drawn = bounds.core > floor || (bounds.floor > 0.5 && cut > 0.0);
            let depth = cut / site.relief + 0.02;
            let cost = cost + run * depth * (1.0 + 8.0 * depth) * if is_drawn { DEAR } else { 1.0 };
            if cost < reached[next].0 {
                reached[next] = (cost, floor - GORGE_FALL * run, sample);
                queue.push(Reverse((cost.to_bits(), next)));
            }
        }
    }
    let back = std::iter::successors(Some(last), |&sample| (sample != first).then(|| reached[sample].2));
    let mut way = Vec::from_iter(back.map(|sample| (sample, reached[sample].1)));
    way.reverse();
    way
}

/// A way with the grid's corners rounded off and bends put in, narrowing from the width of its start.
fn knots_along(way: &[(usize, f32)], start: Knot, site: &Site) -> Vec<Knot> {
    let last = way.len() - 1;
    let place = |at: usize| site.land.grid.position_of(way[at].0);
    let knot = |at: usize| {
        let room = at.min(last - at).min(2);
        let position = (at - room..=at + room).map(place).sum::<Vec2>() / (2 * room + 1) as f32;
        let bend =
            [1, 2].map(|axis| crate::noise::wobble(position / (6.0 * site.cell()), site.seed ^ axis << 8, 2));
        let level = mix(start.level, lesser(start.level, 0.003 * site.size), lesser(at as f32 / 16.0, 1.0));
        let position = position + Vec2::from(bend) * (0.7 * site.cell() * room as f32);
        Knot { position, height: way[at].1, level, run: 0.0 }
    };
    (0..last).step_by(2).chain([last]).map(knot).collect()
}

/// Fills the hollows that hold any changed ground, and gives the depth of the silt. `area` is what drains through
/// each sample, as a share of a square map.
pub(super) fn silt_up(
    land: &mut Heightfield,
    before: &Heightfield,
    flooded: &Flooded,
    area: &[f32],
) -> Heightfield {
    let Flooded { network, brim } = flooded;
    let cell = land.grid.cell.max_element();
    let mut is_new = vec![false; brim.len()];
    for sample in network.order.iter().rev().map(|&sample| sample as usize) {
        is_new[sample] = brim[sample] > land.heights[sample]
            && (is_new[sample] || land.heights[sample] != before.heights[sample]);
        let next = network.receiver(sample);
        is_new[next] |= is_new[sample];
    }
    let mut filled = land.clone();
    network.climb(&mut filled.heights, |sample, below, own| {
        let run = cell * if network.directions[sample] < 4 { 1.0 } else { SQRT_2 };
        let slope = mix(SILT_SLOPES[0], SILT_SLOPES[1], 1.0 / (1.0 + 300.0 * area[sample].sqrt()));
        // Only silt that is deep already builds fans, or it would creep up every gentle floor.
        let depth = below - land.heights[network.receiver(sample)];
        let rise = lesser(slope * run, 0.2 * depth);
        if is_new[sample] || depth > 0.0 { greater(own, below + rise) } else { own }
    });
    let smooth = filled.blurred(3.0 * cell);
    let depth = Heightfield::from_fn(land.grid, |_, _, sample| filled.heights[sample] - land.heights[sample]);
    land.update(|_, sample| {
        let most = lesser(depth.heights[sample], 0.05 * cell);
        filled.heights[sample] + (smooth.heights[sample] - filled.heights[sample]).clamp(-most, most)
    });
    depth
}
