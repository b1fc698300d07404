//! Turns a line of coarse samples into a river's course on the map.
//!
//! Bends come from noise that is fixed to the ground, so a change in one reach leaves the others as they were.

use glam::Vec2;

use crate::Heightfield;
use crate::math::{greater, lesser, mix, smoothstep};
use crate::noise::{noise, turn};

/// A place on a course that has no surface yet.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub place: Vec2,
    pub width: f32,
    /// Stations are spaced afresh from each anchor, so a longer reach moves none beyond the next.
    pub is_anchor: bool,
}

impl Station {
    pub fn new(place: Vec2, width: f32) -> Self {
        Self { place, width, is_anchor: false }
    }

    fn towards(self, other: Self, share: f32) -> Self {
        Self {
            place: self.place.lerp(other.place, share),
            width: mix(self.width, other.width, share),
            ..self
        }
    }
}

/// Metres from one point of a river to the next, on land whose squares are `cell` wide.
pub(super) fn spacing(width: f32, cell: f32) -> f32 {
    greater(greater(0.33 * cell, 1.0), 0.55 * width)
}

/// With both of its ends and its anchors, and about `spacing(width)` between its stations.
fn respaced(line: &[Station], spacing: impl Fn(f32) -> f32) -> Vec<Station> {
    let steps = |ends: &[Station]| ends[0].place.distance(ends[1].place) / spacing(ends[0].width);
    let (mut even, mut first, mut sum) = (vec![line[0]], 0, 0.0);
    for last in 1..line.len() {
        sum += steps(&line[last - 1..]);
        if last + 1 < line.len() && !(line[last].is_anchor && sum > 2.0) {
            continue;
        }
        let count = greater(sum.round(), 1.0);
        let (stride, mut placed, mut passed) = (sum / count, 1.0, 0.0);
        for ends in line[first..=last].windows(2) {
            while placed < count && placed * stride < passed + steps(ends) {
                let Station { place, width, .. } =
                    ends[0].towards(ends[1], (placed * stride - passed) / steps(ends));
                even.push(Station::new(place, width));
                placed += 1.0;
            }
            passed += steps(ends);
        }
        // The end may lie on the last anchor.
        if sum < 0.5 && even.len() > 1 {
            even.pop();
        }
        even.push(line[last]);
        (first, sum) = (last, 0.0);
    }
    even
}

/// Each pass blends every value but the ends with its neighbours.
pub(super) fn smooth<T: Copy>(values: &mut [T], passes: usize, towards: impl Fn(T, T, f32) -> T) {
    for _ in 0..passes {
        let Some(mut before) = values.first().copied() else { return };
        for index in 1..values.len() - 1 {
            let own = values[index];
            values[index] = towards(own, towards(before, values[index + 1], 0.5), 0.5);
            before = own;
        }
    }
}

/// To the right, as one looks downstream.
fn normal(line: &[Station], index: usize, span: usize) -> Vec2 {
    let [before, after] = [index.saturating_sub(span), (index + span).min(line.len() - 1)];
    (line[after].place - line[before].place).normalize_or_zero().perp()
}

/// Slides a line that was routed on cells of `coarse` metres to the floor of its valley.
pub(super) fn on_valley_floor(line: &[Station], land: &Heightfield, coarse: f32) -> Vec<Station> {
    /// In metres. Ground within about this of the lowest counts as floor.
    const FLAT: f32 = 0.4;
    let mut line = respaced(line, |width| greater(0.5 * coarse, 0.5 * width));
    smooth(&mut line, 4, Station::towards);
    for reach in [0.9, 0.6, 0.35].map(|share| share * coarse) {
        let before = line.clone();
        for (index, station) in line.iter_mut().enumerate().take(before.len() - 1).skip(1) {
            let aside = normal(&before, index, 2) * reach;
            let probes = [-1.0, -0.67, -0.33, 0.0, 0.33, 0.67, 1.0]
                .map(|share| (share, land.height(station.place + aside * share)));
            let lowest = probes.iter().fold(f32::MAX, |lowest, probe| lesser(lowest, probe.1));
            let sums = probes.iter().map(|(share, height)| {
                let spread = 1.0 + (height - lowest) / FLAT;
                Vec2::new(*share, 1.0) / (spread * spread * spread)
            });
            let sum = sums.sum::<Vec2>();
            station.place += aside * (sum.x / sum.y);
        }
        smooth(&mut line, 2, Station::towards);
    }
    line
}

/// Swings a line from side to side, as far as its slope and its valley allow. `amount` is 1 for a wild river.
pub(super) fn meandered(line: &[Station], land: &Heightfield, cell: f32, amount: f32) -> Vec<Station> {
    /// Stations over which the slope is measured, and over which the bends die away at either end.
    const SPAN: usize = 12;
    const FADING: f32 = 10.0;
    let mut line = respaced(line, |width| spacing(width, cell));
    smooth(&mut line, 5, Station::towards);
    let (last, heights) = (line.len() - 1, Vec::from_iter(line.iter().map(|own| land.height(own.place))));
    let mut widths = Vec::new();
    let offsets = Vec::from_iter(line.iter().enumerate().map(|(index, station)| {
        let [before, after] = [index.saturating_sub(SPAN), (index + SPAN).min(last)];
        let step = spacing(station.width, cell);
        let slope = (heights[before] - heights[after]) / ((after - before) as f32 * step);
        let flat = 1.0 - smoothstep(0.012, 0.06, slope);
        widths.push(station.width * mix(0.8, 1.2, flat) * (1.0 + 0.2 * noise(station.place / 31.0, 5)));
        // Meanders are about eleven widths long.
        let length = greater(11.0 * station.width, 11.0 * step);
        let across = normal(&line, index, 4);
        let swing = |place: Vec2| bend_at(place, length);
        let (own, ahead) = (swing(station.place), swing(station.place - across.perp() * (0.04 * length)));
        // Moving stations away from each crest turns a wave into loops.
        let looped = across.perp() * (own * (ahead - own) * 0.3 * flat);
        let drift = bend_at(station.place + 1e3, 3.3 * length) * 0.3 * flat;
        let ends = smoothstep(0.0, FADING, index.min(last - index) as f32);
        (across * (own * mix(0.05, 0.24, flat) + drift) + looped) * (length * amount * ends)
    }));
    let mut shares = Vec::from_iter((0..=last).map(|index| {
        let fits = |&share: &f32| {
            let place = line[index].place + offsets[index] * share;
            land.grid.contains(place) && land.height(place) - heights[index] < 1.2 + 0.2 * line[index].width
        };
        [0.25, 0.5, 0.75, 1.0].into_iter().take_while(fits).last().unwrap_or(0.0)
    }));
    smooth(&mut shares, 8, mix);
    let edge = land.grid.extent() * 0.5;
    for (index, station) in line.iter_mut().enumerate() {
        let place = (station.place + offsets[index] * shares[index]).clamp(-edge, edge);
        *station =
            Station { place, width: mix(station.width, widths[index], lesser(amount, 1.0)), ..*station };
    }
    let mut line = respaced(&without_loops(&line), |width| spacing(width, cell));
    smooth(&mut line, 2, Station::towards);
    line
}

/// From -1 to 1, in waves about `length` long. It blends two fixed sizes, since a size that varied would slide.
fn bend_at(place: Vec2, length: f32) -> f32 {
    let size = f32::from_bits((length * 0.5).to_bits() & 0x7f80_0000);
    let share = length * 0.5 / size - 1.0;
    let own = |size: f32| noise(turn(place / size), size.to_bits());
    let sum = mix(own(size), own(2.0 * size), smoothstep(0.0, 1.0, share));
    sum / (sum * sum + 0.09).sqrt()
}

/// A river that comes back to within a width of itself takes the short cut.
fn without_loops(line: &[Station]) -> Vec<Station> {
    const NEAREST: usize = 6;
    let mut kept = Vec::new();
    let mut index = 0;
    let step = line.windows(2).map(|ends| ends[0].place.distance(ends[1].place)).fold(1e-3, greater);
    while let Some(&own) = line.get(index) {
        kept.push(own);
        let (mut other, mut next) = (index + NEAREST, index + 1);
        while let Some(later) = line.get(other) {
            let gap = later.place.distance(own.place) - 1.2 * own.width;
            if gap < 0.0 {
                next = other;
            }
            other += 1 + (gap / step) as usize;
        }
        index = next;
    }
    kept
}
