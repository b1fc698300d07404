//! The long profile of a valley's floor.

use super::site::{Site, ring};
use crate::math::{greater, lesser, saturate};
use crate::{Heightfield, Station};

const LEAST_FALL: f32 = 0.002;
/// How deep a valley lies in level land, and how high its shoulders stand, over its half width.
pub(super) const DEPTH: f32 = 0.12;

/// Heights that fall all the way, ever less steeply, and lie under the land except where `fixed` ones forbid
/// it.
pub(super) fn floor_profile(
    stations: &[Station],
    fixed: &[Option<f32>],
    land: &Heightfield,
    site: &Site,
) -> Vec<f32> {
    let last = stations.len() - 1;
    let ground = |station: &Station| {
        let beside = ring(station.position, 0.6 * station.radius).map(|place| land.height(place));
        beside.into_iter().fold(land.height(station.position), lesser)
    };
    let mouth = ground(&stations[last]);
    let bank = |station: &Station| {
        let around = ring(station.position, 2.0 * station.radius).map(|place| land.height(place));
        around.iter().sum::<f32>() / 8.0 - ground(station)
    };
    let banks = stations.iter().map(bank).sum::<f32>() / stations.len() as f32;
    let incised = |station: &Station| {
        let (ground, depth) = (ground(station), lesser(DEPTH * station.radius, 0.03 * site.size));
        // Cutting below the mouth takes a long way out, which is worth it only where nothing else would show.
        let below_mouth = depth * saturate(1.0 - banks / depth);
        let to_mouth = LEAST_FALL * (stations[last].along - station.along);
        greater(ground - depth, lesser(ground, mouth + to_mouth) - below_mouth)
    };
    let mut floor = Vec::from_iter(stations.iter().map(incised));
    // Beyond the map there is no land to fit to, and so no reason to fall more than on it.
    let run = |at: usize| {
        let is_on_map = stations[at - 1..=at].iter().any(|station| land.grid.contains(station.position));
        lesser(stations[at].along - stations[at - 1].along, if is_on_map { site.size } else { site.cell() })
    };
    let mut along = vec![0.0; last + 1];
    (1..=last).for_each(|at| along[at] = along[at - 1] + run(at));
    let mut start = 0;
    for end in (1..=last).filter(|&at| at == last || fixed[at].is_some()) {
        let length = greater(along[end] - along[start], 1e-6);
        let fall = fixed[start]
            .zip(fixed[end])
            .map_or(LEAST_FALL, |(from, to)| lesser(LEAST_FALL, (from - to) / length));
        for at in start..=end {
            let above =
                if at > start { floor[at - 1] - fall * (along[at] - along[at - 1]) } else { f32::MAX };
            let below = fixed[end].map_or(f32::MIN, |to| to + fall * (along[end] - along[at]));
            floor[at] = fixed[at].unwrap_or(greater(lesser(floor[at], above), below));
        }
        lower_hull(&along[start..=end], &mut floor[start..=end]);
        start = end;
    }
    floor
}

/// Lowers heights on to a string that is pulled tight under them.
fn lower_hull(along: &[f32], heights: &mut [f32]) {
    let mut from = 0;
    while from + 1 < heights.len() {
        let slope = |to: usize| (heights[to] - heights[from]) / greater(along[to] - along[from], 1e-6);
        let to = (from + 1..heights.len()).min_by(|&a, &b| slope(a).total_cmp(&slope(b))).unwrap_or(from + 1);
        let slope = slope(to);
        (from + 1..to).for_each(|at| heights[at] = heights[from] + slope * (along[at] - along[from]));
        from = to;
    }
}
