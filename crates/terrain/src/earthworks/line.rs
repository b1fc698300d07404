//! A road's line on the map: from arcs to closely spaced places, and from those to as few as draw it well.

use std::collections::HashMap;

use glam::{DVec2, IVec2, Vec2};

use super::arcs::Arc;
use super::site::Rules;
use crate::segment::distance_to_segment;

/// The most metres between the places of a dense line, and between those that are kept of it.
pub(super) const DENSE: f32 = 1.0;
const SPARSE: f32 = 4.9;
/// In metres beyond the tightest radius. Any more would move a line off the ground that it was found on.
const WIDEST_SMOOTHING: f32 = 5.0;

/// Evenly spaced places along arcs, with the weaving of the gentle ones smoothed away. `step` is their length.
pub(super) fn dense_line(arcs: &[Arc], step: f32, Rules { radius, grade, .. }: Rules) -> Vec<Vec2> {
    /// In metres, from one place to the next, so that it can follow a kink in a road that it joins.
    const MOST_RISE: f32 = 0.06;
    let length: f64 = arcs.iter().map(|arc| arc.length).sum();
    let count = (length / f64::from((MOST_RISE / grade).clamp(0.25, DENSE).min(radius / 6.0))).ceil();
    let spacing = length / count;
    let (mut places, mut is_gentle) = (Vec::new(), Vec::new());
    let mut begun = 0.0;
    for arc in arcs {
        while (places.len() as f64) < count && places.len() as f64 * spacing < begun + arc.length {
            places.push(arc.at((places.len() as f64 * spacing - begun) / arc.length));
            is_gentle.push(arc.length > 2.0 * f64::from(radius) * arc.turn.abs());
        }
        begun += arc.length;
    }
    places.extend(arcs.last().map(|arc| arc.at(1.0)));
    is_gentle.push(false);
    is_gentle[0] = false;

    // Smoothing would tighten a hairpin and swing an end, so it fades out towards those.
    let window = (f64::from((0.7 * step).min(radius + WIDEST_SMOOTHING)) / spacing) as usize;
    let gentleness = Vec::from_iter(is_gentle.iter().map(|&is| DVec2::splat(f64::from(u8::from(is)))));
    let far_from_tight = averaged(&gentleness, 2 * window).into_iter().map(|share| (share + 1e-6).floor());
    let mut shares = Vec::from_iter(far_from_tight);
    let ends = (2 * window + 1).min(shares.len());
    let last = shares.len() - ends;
    shares[..ends].fill(DVec2::ZERO);
    shares[last..].fill(DVec2::ZERO);
    let [shares, smooth] = [&shares, &places].map(|values| averaged(&averaged(values, window), window));
    let blend = |place: usize| places[place] + (smooth[place] - places[place]) * shares[place];
    let smoothed = Vec::from_iter((0..places.len()).map(blend));
    let is_too_tight = |three: &[DVec2]| {
        let (before, after) = (three[1] - three[0], three[2] - three[1]);
        let sides = before.length() * after.length() * (before + after).length();
        2.0 * before.perp_dot(after).abs() * f64::from(radius) > sides
    };
    let line = if smoothed.windows(3).any(is_too_tight) { &places } else { &smoothed };
    line.iter().map(|place| place.as_vec2()).collect()
}

/// The mean of each value and so many on each side of it, or as many as there are on both.
fn averaged(values: &[DVec2], window: usize) -> Vec<DVec2> {
    let mut sums = vec![DVec2::ZERO];
    values.iter().for_each(|&value| sums.push(sums[sums.len() - 1] + (value - values[0])));
    let mean = |middle: usize| {
        let window = window.min(middle).min(values.len() - 1 - middle);
        values[0] + (sums[middle + window + 1] - sums[middle - window]) / (2 * window + 1) as f64
    };
    (0..values.len()).map(mean).collect()
}

/// The numbers of the places that are worth keeping, with both ends and all that `must_stay`.
pub(super) fn thinned(line: &[Vec2], must_stay: impl Fn(usize) -> bool) -> Vec<usize> {
    /// In metres, by which a chord may cut a bend.
    const SAG: f32 = 0.025;
    let mut kept = vec![0];
    for place in 1..line.len() - 1 {
        let last = kept[kept.len() - 1];
        let (from, to) = (line[last], line[place + 1]);
        let sag = distance_to_segment(line[(last + place).div_ceil(2)], from, to);
        if must_stay(place) || from.distance(to) > SPARSE || sag > SAG {
            kept.push(place);
        }
    }
    kept.push(line.len() - 1);
    kept
}

/// Where a road has been, to tell when it comes back on itself.
pub(super) struct LineIndex {
    rules: Rules,
    /// Places, with their distances along the road, by squares as wide as two stretches must lie apart.
    squares: HashMap<IVec2, Vec<(Vec2, f32)>>,
}

impl LineIndex {
    pub fn new(rules: Rules) -> Self {
        Self { rules, squares: HashMap::new() }
    }

    /// A dense line that begins `along` metres from the road's start.
    pub fn add(&mut self, line: &[Vec2], along: f32) {
        for (place, along) in self.marks(line, along) {
            self.squares.entry(self.square(place)).or_default().push((place, along));
        }
    }

    /// The first place of such a line that lies too near to an earlier one in the index.
    pub fn met_by(&self, line: &[Vec2], along: f32) -> Option<Vec2> {
        // The search keeps the whole spacing, of which smoothing may have taken a little.
        let (least, half_turn) = (self.rules.spacing() - 1.0, self.rules.half_turn());
        let meets = |&(place, along): &(Vec2, f32)| {
            let around = (0..9).map(|step| self.square(place) + IVec2::new(step % 3, step / 3) - 1);
            let mut near = around.filter_map(|square| self.squares.get(&square)).flatten();
            near.any(|&(other, earlier)| along - earlier > half_turn && other.distance(place) < least)
        };
        self.marks(line, along).find(meets).map(|(place, _)| place)
    }

    /// Enough of a line's places that no stretch can slip between two.
    fn marks<'a>(&self, line: &'a [Vec2], along: f32) -> impl Iterator<Item = (Vec2, f32)> + use<'a> {
        let spacing = line[0].distance(line[1]);
        let stride = ((self.rules.spacing() / 3.0 / spacing) as usize).max(1);
        line.iter()
            .enumerate()
            .step_by(stride)
            .map(move |(number, &place)| (place, along + number as f32 * spacing))
    }

    fn square(&self, place: Vec2) -> IVec2 {
        (place / self.rules.spacing()).floor().as_ivec2()
    }
}
