//! Grows valleys and spurs within an envelope, one level of detail at a time.
//!
//! As in [`crate::drainage`], water is routed and the land is rebuilt from the outlets upward, at slopes that
//! fall with the area drained. Here each stream is also made steeper or gentler by the one factor that would
//! bring its sources to the heights that they aim for. What a crest then still lacks is added under it, and
//! its uplift is raised for the next round. So crests are reached by slopes that water has shaped, and the
//! envelope's faces seldom show.

use std::f32::consts::SQRT_2;

use glam::Vec2;

use super::envelope::{Bounds, Envelope};
use super::hollows::ends;
use crate::Heightfield;
use crate::drainage::ripples;
use crate::math::{greater, lesser, mix, saturate, smoothstep};
use crate::noise::{hash, signed_pair};
use crate::routing::Network;
use crate::rows::tabulate;
use crate::slope_limit::limit_slopes;

/// The least and the most factor on the slope of a stream that rises on a crest, and of any other.
const CREST_GAINS: [f32; 2] = [0.55, 1.3];
const OTHER_GAINS: [f32; 2] = [0.65, 1.0];
const LEAST_GAIN: f32 = 0.2;
/// How much a source counts that is not on a crest.
const OTHER_WEIGHT: f32 = 0.002;
/// The share of its rise that the slopes may leave a crest short by. Aiming higher would flatten it against
/// its bound.
const SHORTFALL: f32 = 0.03;
const MOST_UPLIFT: f32 = 1.8;
/// In cells: the length of the bends that hide the coarser grid, and how far they go.
const BEND_SPACING: f32 = 5.0;
const BEND: f32 = 1.4;
/// Levels with more samples along a side than this only add detail to the one before.
const FREE_RESOLUTION: u32 = 257;

pub(super) struct Carved {
    pub envelope: Envelope,
    pub land: Heightfield,
    /// The factor on the slopes under each crest that brings them up to it.
    pub uplift: Heightfield,
}

/// `coarser` is the level before, if there is one.
pub(super) fn carve(envelope: Envelope, coarser: Option<Carved>, sinks: &[Vec2], seed: u32) -> Carved {
    let (grid, bounds) = (envelope.grid, &envelope.bounds);
    let (cell, resolution) = (grid.cell.max_element(), grid.columns.max(grid.rows));
    let seed = hash(resolution as i32, 0, seed);
    let mut uplift = coarser.as_ref().map_or_else(
        || {
            let mut rock = ripples(grid, 2.0, seed);
            rock.update(|swing, _| 1.0 + 0.15 * swing);
            rock
        },
        |coarser| coarser.uplift.resampled(grid),
    );
    let mut land = match coarser {
        Some(coarser) => enlarged(coarser, &envelope, seed),
        None => envelope.field(|bounds| bounds.aim),
    };
    let guide = (resolution > FREE_RESOLUTION).then(|| land.clone());
    let mut hardness = ripples(grid, 3.0, seed ^ 4);
    hardness.update(|grain, _| 1.0 + 0.09 * grain);
    let ends = ends(grid, sinks, |sample| bounds[sample].is_sink);
    let rough = Heightfield::from_fn(grid, |column, row, sample| {
        let room = lesser(bounds[sample].highest - bounds[sample].lowest, 0.2 * cell * bounds[sample].slope);
        land.heights[sample] + signed_pair(hash(column as i32, row as i32, seed)).x * room
    });
    let mut network = Network::flood(&rough, ends.clone());
    drop(rough);
    for round in 0..if 2 * resolution < FREE_RESOLUTION { 3 } else { 2 } {
        if round > 0 {
            // A dammed river must keep its water, to cut through the dam with.
            let mut brimful = land.clone();
            network.climb(&mut brimful.heights, |_, below, own| {
                greater(own, below + 1e-4 * cell + 1e-6 * below.abs())
            });
            network.descend(&brimful, &ends, seed);
        }
        settle(&mut land, &envelope, &network, &hardness.heights, &uplift, guide.as_ref());
        lift(&mut land, &mut uplift, &envelope);
    }
    Carved { envelope, land, uplift }
}

/// The coarser level's land with its valleys bent, and with the old land's detail where little has changed.
fn enlarged(coarser: Carved, envelope: &Envelope, seed: u32) -> Heightfield {
    let grid = envelope.grid;
    let mut change = coarser.envelope.field(|bounds| bounds.old);
    change.update(|old, sample| coarser.land.heights[sample] - old);
    let [east, south] = [2, 3].map(|axis| ripples(grid, BEND_SPACING, seed ^ axis));
    let (change, land) = (change.resampled(grid), coarser.land.resampled(grid));
    Heightfield::from_fn(grid, |column, row, sample| {
        let bounds = &envelope.bounds[sample];
        if !bounds.is_free() {
            return bounds.aim;
        }
        let place = Vec2::new(column as f32, row as f32);
        let bend = Vec2::new(east.heights[sample], south.heights[sample]) * BEND;
        let change = change.heights[sample];
        let anew = smoothstep(0.0, 2.0 * grid.cell.x * bounds.slope + 1e-9, change.abs());
        let height = mix(bounds.old + change, land.between(place + bend), anew);
        lesser(greater(height, bounds.lowest), bounds.highest)
    })
}

/// What the sources upstream of a sample add up to, each by its weight.
#[derive(Clone, Copy, Default)]
struct Sources {
    weight: f32,
    aim: f32,
    /// How far the stream would climb from here to them, at its own slopes.
    climb: f32,
    has_crest: bool,
}

fn settle(
    land: &mut Heightfield,
    envelope: &Envelope,
    network: &Network,
    hardness: &[f32],
    uplift: &Heightfield,
    guide: Option<&Heightfield>,
) {
    let (grid, bounds, cell) = (envelope.grid, &envelope.bounds, envelope.grid.cell.max_element());
    let mut area = vec![1.0; grid.samples()];
    network.accumulate(&mut area);
    let mut rises = tabulate(grid, |_, _, sample| match &bounds[sample] {
        own if own.is_free() => {
            cell * own.slope * hardness[sample] * uplift.heights[sample]
                / (1.0 + cell * (area[sample] - 0.5).sqrt() / own.catchment)
        }
        _ => 0.0,
    });
    let run = |sample: usize| if network.directions[sample] < 4 { 1.0 } else { SQRT_2 };
    let is_free = |sample: &usize| bounds[*sample].is_free() && network.receiver(*sample) != *sample;
    let free = Vec::from_iter(network.order.iter().map(|&sample| sample as usize).filter(is_free));
    let mut sources = vec![Sources::default(); grid.samples()];
    for &sample in free.iter().rev() {
        let (Bounds { aim, lowest, is_crest, .. }, mut own) = (bounds[sample], sources[sample]);
        if is_crest {
            own = Sources { weight: 1.0, aim, climb: 0.0, has_crest: true };
        } else if own.weight == 0.0 {
            own = Sources { weight: OTHER_WEIGHT, aim: OTHER_WEIGHT * mix(aim, lowest, 0.2), ..own };
        }
        own.climb += own.weight * rises[sample] * run(sample);
        sources[sample] = own;
        let next = &mut sources[network.receiver(sample)];
        next.weight += own.weight;
        next.aim += own.aim;
        next.climb += own.climb;
        next.has_crest |= own.has_crest;
    }
    for &sample in &free {
        let (own, Sources { weight, aim, climb, has_crest }) = (&bounds[sample], sources[sample]);
        let next = network.receiver(sample);
        let below = land.heights[next];
        let [least, most] = if has_crest { CREST_GAINS } else { OTHER_GAINS };
        // A large river can keep almost level, and so drains what a new mountain shuts in.
        let least = least * mix(1.0, 0.25, smoothstep(1.5, 4.0, cell * area[sample].sqrt() / own.catchment));
        // So does one that starts high, with little left to climb, or it would run up against its bound.
        let wanted = (aim - below * weight) / greater(climb, 1e-20);
        let gain = lesser(greater(wanted, lesser(least, greater(1.5 * wanted, LEAST_GAIN))), most);
        let rise = lesser(rises[sample] * gain, 1.2 * cell * own.slope * uplift.heights[sample]);
        // Land that no change has reached keeps its own slopes, however steep.
        let kept = smoothstep(cell * own.slope, 0.0, (land.heights[sample] - own.old).abs());
        let old_rise = if kept > 0.0 { steepest_old_rise(sample, envelope, network) } else { 0.0 };
        let mut height = below + greater(rise * run(sample), kept * (own.old - bounds[next].old));
        if let Some(guide) = guide {
            let slack = 2.5 * rise + 0.2 * cell * own.slope;
            let guided =
                lesser(greater(height, guide.heights[sample] - slack), guide.heights[sample] + slack);
            height = greater(guided, below + 0.002 * cell);
        }
        land.heights[sample] = lesser(greater(height, own.lowest), own.highest);
        rises[sample] = greater(greater(rise, rises[sample]), kept * old_rise);
    }
    for (rise, bounds) in rises.iter_mut().zip(bounds) {
        *rise = if bounds.is_free() { *rise } else { 1e3 * cell };
    }
    limit_slopes(land, &rises);
    // Nothing climbs to the border, which would be left standing as a wall.
    for (sample, inner) in grid.border_and_inside() {
        land.heights[sample] = lesser(land.heights[sample], land.heights[inner] + rises[sample]);
    }
}

/// Raises the land under each crest by what that falls short, and steepens its slopes for the next round.
fn lift(land: &mut Heightfield, uplift: &mut Heightfield, envelope: &Envelope) {
    let (bounds, cell) = (&envelope.bounds, envelope.grid.cell.max_element());
    let on_crest = |value: &(dyn Fn(usize) -> f32 + Sync)| {
        let value = |_, _, sample: usize| if bounds[sample].is_crest { value(sample) } else { 0.0 };
        Heightfield::from_fn(envelope.grid, value).blurred(3.0 * cell)
    };
    let (gaps, counts) = (on_crest(&|sample| bounds[sample].aim - land.heights[sample]), on_crest(&|_| 1.0));
    let gap = envelope.field(|own| match own.share > 0.0 {
        true => gaps.heights[own.crest as usize] / (counts.heights[own.crest as usize] + 1e-3),
        false => 0.0,
    });
    let gap = gap.blurred(2.0 * cell);
    land.update(|height, sample| {
        let own = &bounds[sample];
        // One side of a crest may be high enough already.
        let room = saturate((own.highest - height) / greater(own.highest - own.aim, 1e-6));
        let gap = lesser(gap.heights[sample], room * gap.heights[sample]);
        lesser(greater(height + gap * own.share * own.share, own.lowest), own.highest)
    });
    uplift.update(|uplift, sample| {
        let own = &bounds[sample];
        let lack = (gap.heights[sample] / greater(own.rise, cell * 0.1) - SHORTFALL)
            * smoothstep(0.0, 0.5, own.share);
        lesser(uplift * (1.0 + 0.8 * lack.clamp(-0.3, 0.5)), MOST_UPLIFT)
    });
}

/// The most that a sample of the old land stands above ground one cell away, with a margin for slanting
/// faces.
fn steepest_old_rise(sample: usize, envelope: &Envelope, network: &Network) -> f32 {
    let drop =
        |direction| envelope.bounds[sample].old - envelope.bounds[network.neighbour(sample, direction)].old;
    let [east, south, one, other] = [0, 2, 4, 6].map(|way| greater(greater(drop(way), drop(way + 1)), 0.0));
    1.1 * greater(Vec2::new(east, south).length(), Vec2::new(one, other).length() / SQRT_2)
}
