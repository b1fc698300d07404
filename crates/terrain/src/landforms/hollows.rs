//! Keeps the land draining. A hollow that landforms would make gets a gorge, and what is left of it silts up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::SQRT_2;

use glam::Vec2;

use super::envelope::{Bounds, Envelope};
use super::line::Knot;
use super::site::Site;
use super::trough::Trough;
use crate::math::{greater, lesser, mix};
use crate::noise::{noise, wobble};
use crate::routing::{Network, OUTLET, outlets};
use crate::rows::tabulate;
use crate::slope_limit::limit_slopes;
use crate::{Grid, Heightfield};

/// As shares of the relief: the least depth of a hollow that gets a gorge, and the most that silt fills it
/// by.
const LEAST_DEPTH: f32 = 0.016;
const MOST_SILT: f32 = 0.08;
/// The largest hollow that is left to silt up without a gorge: its share of the map, by its share of the
/// relief.
const LARGEST_FLAT: f32 = 0.0006;
/// The fall of a gorge's floor.
const GORGE_FALL: f32 = 0.0008;
/// How much dearer it is to cut a crest, or to turn a drawn valley's floor round, than to cut other land.
const DEAR: f32 = 30.0;
/// The share of the buried slopes that silt keeps, its least fall, and its most on level land.
const SILT_RELIEF: f32 = 0.22;
const SILT_FALL: f32 = 0.0005;
const SILT_SLOPE: f32 = 0.008;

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

    /// The lowest sample of each hollow that is deeper than `least`, with how many samples it covers.
    fn bottoms(&self, land: &Heightfield, least: f32) -> Vec<(usize, u32)> {
        let mut deepest = Vec::from_iter(0..land.heights.len());
        let (mut bottoms, mut sizes) = (Vec::new(), vec![1; deepest.len()]);
        let is_wet = |sample: usize| self.brim[sample] > land.heights[sample];
        for sample in self.network.order.iter().rev().map(|&sample| sample as usize).filter(|&at| is_wet(at))
        {
            let (next, bottom) = (self.network.receiver(sample), deepest[sample]);
            if !is_wet(next) {
                bottoms.extend(
                    (self.brim[bottom] - land.heights[bottom] > least).then_some((bottom, sizes[sample])),
                );
                continue;
            }
            sizes[next] += sizes[sample];
            if land.heights[bottom] < land.heights[deepest[next]] {
                deepest[next] = bottom;
            }
        }

        bottoms
    }
}

/// As [`outlets`], with the samples nearest to `sinks` too.
pub(super) fn ends(grid: Grid, sinks: &[Vec2], is_sink: impl Fn(usize) -> bool + Sync) -> Vec<u8> {
    let mut ends = outlets(grid, is_sink);
    sinks.iter().for_each(|&sink| ends[grid.nearest(sink)] = OUTLET);
    ends
}

/// The bottom of a hollow.
pub(super) struct Sink {
    pub position: Vec2,
    pub depth: f32,
}

/// The hollows that are deeper than this share of the land's relief.
pub(super) fn bottoms(land: &Heightfield, share: f32) -> Vec<Sink> {
    let ((low, high), flooded) = (land.range(), Flooded::new(land, &[], |_| false));
    let sink =
        |(at, _)| Sink { position: land.grid.position_of(at), depth: flooded.brim[at] - land.heights[at] };
    flooded.bottoms(land, share * (high - low)).into_iter().map(sink).collect()
}

/// Those of the old hollows that the landforms neither cover nor deepen much.
pub(super) fn kept(sinks: &[Sink], envelope: &Envelope) -> Vec<Vec2> {
    if sinks.is_empty() {
        return Vec::new();
    }
    let flooded = Flooded::new(&stream_beds(envelope), &[], |sample| envelope.bounds[sample].is_sink);
    let is_kept = |sink: &&Sink| {
        let sample = envelope.grid.nearest(sink.position);
        let Bounds { aim, old, floor, .. } = envelope.bounds[sample];
        (aim - old).abs() < 0.5 * sink.depth && floor == 0.0 && flooded.brim[sample] - old < 2.0 * sink.depth
    };
    sinks.iter().filter(is_kept).map(|sink| sink.position).collect()
}

/// About where streams will lie.
fn stream_beds(envelope: &Envelope) -> Heightfield {
    envelope.field(|bounds| mix(bounds.lowest, bounds.aim, 0.25))
}

/// The gorges that carry the valleys on from their `mouths`, and then those that drain what else is dammed.
pub(super) fn gorges(envelope: &mut Envelope, mouths: &[Knot], sinks: &[Vec2], site: &Site) -> Vec<Trough> {
    let (grid, mut gorges) = (envelope.grid, Vec::new());
    for are_mouths in [true, false].into_iter().skip(usize::from(mouths.is_empty())) {
        let land = stream_beds(envelope);
        let mut flooded = Flooded::new(&land, sinks, |sample| envelope.bounds[sample].is_sink);
        let dammed = |sample: usize| {
            let silt = lesser(0.5 * (flooded.brim[sample] - land.heights[sample]), MOST_SILT * site.relief);
            let height = land.heights[sample] + silt * (1.0 - envelope.bounds[sample].floor);
            Knot { position: grid.position_of(sample), height, level: 0.002 * site.size, run: 0.0 }
        };
        let (low, high) = land.range();
        let is_large = |&(sample, size): &(usize, u32)| {
            let depth = flooded.brim[sample] - land.heights[sample];
            size as f32 * depth > LARGEST_FLAT * grid.samples() as f32 * (high - low)
        };
        let mut starts = match are_mouths {
            true => Vec::from_iter(mouths.iter().copied().filter(|mouth| grid.contains(mouth.position))),
            false => flooded
                .bottoms(&land, LEAST_DEPTH * site.relief)
                .into_iter()
                .filter(is_large)
                .map(|(sample, _)| dammed(sample))
                .collect(),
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
        gorges[first..].iter().for_each(|gorge| gorge.lay(envelope, site));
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
            // On level land the cheapest way would be dead straight.
            let depth = (cut / site.relief + 0.02)
                * (1.0 + 0.5 * noise(land.grid.position_of(next) / (5.0 * site.cell()), site.seed));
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
        let bend = [1, 2].map(|axis| wobble(position / (6.0 * site.cell()), site.seed ^ (axis << 8), 2));
        let level = mix(start.level, lesser(start.level, 0.002 * site.size), lesser(at as f32 / 12.0, 1.0));
        let position =
            position + Vec2::from(bend) * (site.cell() * (at.min(last - at) as f32 * 0.5).min(2.5));
        Knot { position, height: way[at].1, level, run: 0.0 }
    };
    (0..last).step_by(2).chain([last]).map(knot).collect()
}

/// Fills the hollows that hold or spill over changed ground, and gives the depth of the silt.
pub(super) fn silt_up(land: &mut Heightfield, before: &Heightfield, flooded: &Flooded) -> Heightfield {
    let ((low, high), cell) = (land.range(), land.grid.cell.max_element());
    let relief = high - low;
    let Flooded { network, brim } = flooded;
    let mut is_new = vec![false; brim.len()];
    for sample in network.order.iter().rev().map(|&sample| sample as usize) {
        let next = network.receiver(sample);
        let is_changed = [sample, next].iter().any(|&at| land.heights[at] != before.heights[at]);
        is_new[sample] = brim[sample] > land.heights[sample] && (is_new[sample] || is_changed);
        is_new[next] |= is_new[sample];
    }
    let old = land.clone();
    network.climb(&mut land.heights, |sample, below, own| {
        let beneath = old.heights[network.receiver(sample)];
        let rise =
            SILT_RELIEF * greater(own - beneath, 0.0) + if is_new[sample] { SILT_FALL * cell } else { 0.0 };
        if is_new[sample] || below > beneath { greater(own, below + rise) } else { own }
    });
    // Silt that has risen over a divide must come down again to the land beyond.
    let rises = tabulate(land.grid, |column, row, sample| match land.heights[sample] > old.heights[sample] {
        true => cell * (SILT_SLOPE + SILT_RELIEF * old.gradient(column, row).length()),
        false => 1e3 * cell,
    });
    limit_slopes(land, &rises);
    land.update(|height, sample| greater(height, old.heights[sample]));
    let depth = Heightfield::from_fn(land.grid, |_, _, sample| land.heights[sample] - old.heights[sample]);
    // Neighbouring streams reach different levels, which would show as steps.
    let smooth = land.blurred(3.0 * cell);
    land.update(|height, sample| {
        let most = lesser(0.3 * depth.heights[sample], 0.004 * relief);
        height + (smooth.heights[sample] - height).clamp(-most, most)
    });
    depth
}
