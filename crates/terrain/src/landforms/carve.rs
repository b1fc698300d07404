//! Grows valleys and spurs within an envelope, one level of detail at a time.
//!
//! As in [`crate::drainage`], water is routed and the land is rebuilt from the outlets upward, at slopes that fall
//! with the area drained. Here each stream is also made steeper or gentler by the one factor that would bring its
//! sources to the heights that they aim for. So the crests are reached by slopes that water has shaped, and the
//! envelope's own smooth faces seldom show.

use std::f32::consts::SQRT_2;

use glam::Vec2;

use super::envelope::{Bounds, Envelope};
use super::hollows::ends;
use crate::Heightfield;
use crate::math::{greater, lesser, mix, smoothstep};
use crate::noise::{hash, noise, signed_pair};
use crate::routing::Network;
use crate::rows::tabulate;
use crate::slope_limit::limit_slopes;

/// The least and the most factor on the slope of a stream that rises on a crest, and of any other.
const CREST_GAINS: [f32; 2] = [0.4, 3.0];
const OTHER_GAINS: [f32; 2] = [0.5, 1.2];
/// How much a source counts that is not on a crest.
const OTHER_WEIGHT: f32 = 0.002;
/// In cells: the length of the bends that hide the coarser grid, and how far they go.
const BEND_SPACING: f32 = 5.0;
const BEND: f32 = 1.5;
/// Levels with more samples along a side than this only add detail to the one before.
const FREE_RESOLUTION: u32 = 257;

pub(super) struct Carved {
    pub envelope: Envelope,
    pub land: Heightfield,
}

/// `coarser` is the level before, if there is one.
pub(super) fn carve(envelope: Envelope, coarser: Option<Carved>, sinks: &[Vec2], seed: u32) -> Carved {
    let (grid, bounds) = (envelope.grid, &envelope.bounds);
    let (cell, resolution) = (grid.cell.max_element(), grid.columns.max(grid.rows));
    let seed = hash(resolution as i32, 0, seed);
    let mut land = match coarser {
        Some(coarser) => enlarged(coarser, &envelope, seed),
        None => envelope.field(|bounds| bounds.aim),
    };
    let guide = (resolution > FREE_RESOLUTION).then(|| land.clone());
    let hardness = tabulate(grid, |column, row, sample| match bounds[sample].is_free() {
        true => {
            let (place, far) =
                (Vec2::new(column as f32, row as f32), grid.position(column, row) / grid.extent());
            1.0 + 0.22 * noise(place / 3.0, seed ^ 4) + 0.2 * noise(far * 22.0, 5)
        }
        false => 1.0,
    });
    let ends = ends(grid, sinks, |sample| bounds[sample].is_sink);
    let rough = Heightfield::from_fn(grid, |column, row, sample| {
        let room = lesser(bounds[sample].highest - bounds[sample].lowest, 0.2 * cell * bounds[sample].slope);
        land.heights[sample] + signed_pair(hash(column as i32, row as i32, seed)).x * room
    });
    let mut network = Network::flood(&rough, ends.clone());
    drop(rough);
    for round in 0..if resolution < FREE_RESOLUTION { 3 } else { 2 } {
        if round > 0 {
            network.descend(&land, &ends, seed);
        }
        settle(&mut land, &envelope, &network, &hardness, guide.as_ref());
    }
    Carved { envelope, land }
}

/// The coarser level's land with its valleys bent, and with the old land's detail where little has changed.
fn enlarged(coarser: Carved, envelope: &Envelope, seed: u32) -> Heightfield {
    let grid = envelope.grid;
    let mut change = coarser.envelope.field(|bounds| bounds.old);
    change.update(|old, sample| coarser.land.heights[sample] - old);
    let (change, land) = (change.resampled(grid), coarser.land.resampled(grid));
    Heightfield::from_fn(grid, |column, row, sample| {
        let bounds = &envelope.bounds[sample];
        if !bounds.is_free() {
            return bounds.aim;
        }
        let place = Vec2::new(column as f32, row as f32);
        let bend = Vec2::from([2, 3].map(|axis| noise(place / BEND_SPACING, seed ^ axis))) * BEND;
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
    guide: Option<&Heightfield>,
) {
    let (grid, bounds, cell) = (envelope.grid, &envelope.bounds, envelope.grid.cell.max_element());
    let mut area = vec![1.0; grid.samples()];
    network.accumulate(&mut area);
    let mut rises = tabulate(grid, |_, _, sample| match &bounds[sample] {
        own if own.is_free() => {
            cell * own.slope * hardness[sample] / (1.0 + cell * (area[sample] - 0.5).sqrt() / own.catchment)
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
        let gain = lesser(greater((aim - below * weight) / greater(climb, 1e-20), least), most);
        let rise = lesser(rises[sample] * gain, 1.2 * cell * own.slope);
        // Land that no change has reached keeps its own slopes, however steep.
        let kept = smoothstep(cell * own.slope, 0.0, (land.heights[sample] - own.old).abs());
        let old_rise = if kept > 0.0 { steepest_old_rise(sample, envelope, network) } else { 0.0 };
        let mut height = below + greater(rise * run(sample), kept * (own.old - bounds[next].old));
        if let Some(guide) = guide {
            let slack = 1.5 * rise + 0.15 * cell * own.slope;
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
    land.update(|height, sample| greater(height, bounds[sample].lowest));
}

/// The most that a sample of the old land stands above ground one cell away, with a margin for slanting faces.
fn steepest_old_rise(sample: usize, envelope: &Envelope, network: &Network) -> f32 {
    let drop =
        |direction| envelope.bounds[sample].old - envelope.bounds[network.neighbour(sample, direction)].old;
    let [east, south, one, other] = [0, 2, 4, 6].map(|way| greater(greater(drop(way), drop(way + 1)), 0.0));
    1.1 * greater(Vec2::new(east, south).length(), Vec2::new(one, other).length() / SQRT_2)
}
