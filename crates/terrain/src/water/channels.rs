//! All the rivers and lakes, with a grid of squares that finds those near a place. The twin of `waterside.wgsl`.
//!
//! Each square names at most one lake, and heads a list of runs, which are consecutive segments of one river.
//!
//! Near a river, a place has one level: a mean of the segments' levels, in which the nearest outweighs the rest. The
//! channel is shaped from that level and the distance to the waterline alone, and meets the surface exactly there.
//! So whatever the samples do, water neither hangs in the air nor stands as a wall.
//!
//! ```text
//!  natural ground \__                               __/
//!            bank    \___ bar ~~~~~~~~~~~~~~~~~~~~/   the outer side of a bend has no bar
//!                            \________ bed ______/
//! ```

use glam::{DVec2, UVec2, Vec2, Vec3Swizzles};

use super::parts::{LakeBasin, RiverCourse, RiverPoint};
use crate::Grid;
use crate::lattice_noise::noise_at;
use crate::math::{greater, lesser, mix, saturate, smoothstep};

/// The most lakes, since a square names its own in a byte.
pub(super) const MOST_LAKES: usize = 250;
/// Against half the width: the strip of gravel along any river, and how much more the inner side of a bend has.
const STRAND: f32 = 0.15;
const POINT_BAR: f32 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Run {
    pub river: u32,
    /// Its first and its last point.
    pub points: [u32; 2],
    /// Counted from 1, as the heads are. 0 ends a list.
    pub next: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Channels {
    /// Its cells are the squares.
    pub grid: Grid,
    /// In metres: how far beyond its bar a river shapes the true ground.
    pub reach: f32,
    pub heads: Vec<u32>,
    /// For each square, counted from 1.
    pub lake_numbers: Vec<u8>,
    pub runs: Vec<Run>,
    pub rivers: Vec<RiverCourse>,
    pub lakes: Vec<LakeBasin>,
}

/// What the rivers near one place make of it.
pub(super) struct Riverside {
    pub level: f32,
    /// Metres beyond the waterline, and beyond the bar.
    pub outside: f32,
    beyond_bar: f32,
    half_width: f32,
    /// From 0, to 1 on the inner side of a tight bend.
    inner: f32,
    banked: f32,
    /// From -1 to 1.
    ragged: f32,
    /// Metres a second, east and south.
    pub current: Vec2,
    reach: f32,
}

impl Riverside {
    /// What becomes of ground of this height.
    pub fn shaped(&self, natural: f32) -> f32 {
        let deepest = lesser(0.22 + 0.125 * self.half_width, 4.0) * (1.0 - 0.6 * self.inner);
        let inward = saturate(-self.outside / (0.75 * self.half_width));
        let bed = deepest * inward * (2.0 - inward) * (1.0 + 0.25 * self.ragged);
        let channel = self.level - bed + lesser(greater(self.outside, 0.0) * 0.11, 0.22);
        let bank = lesser(1.1 + 1.1 * (natural - self.level).abs(), self.reach - 1.0);
        let shaped = mix(channel, natural, smoothstep(0.0, bank, self.beyond_bar));
        mix(lesser(shaped, natural), shaped, self.banked)
    }
}

/// The point of one segment that is nearest to a place.
pub(super) struct Foot {
    /// From 0 at the segment's start to 1 at its end.
    pub share: f32,
    pub y: f32,
    pub half_width: f32,
    pub distance: f32,
    /// How far the place lies beyond either end, and to the right.
    pub overshoot: f32,
    across: f32,
}

impl Foot {
    pub fn on(from: &RiverPoint, to: &RiverPoint, place: Vec2) -> Self {
        let (run, offset) = (to.place() - from.place(), place - from.place());
        let length = greater(run.length_squared().sqrt(), 1e-6);
        let along = offset.dot(run) / length;
        let share = saturate(along / length);
        Self {
            share,
            y: mix(from.position.y, to.position.y, share),
            half_width: mix(from.half_width, to.half_width, share),
            distance: (offset - run * share).length_squared().sqrt(),
            overshoot: (along - share * length).abs(),
            across: run.perp_dot(offset) / length,
        }
    }
}

/// In metres a second, of water that falls so much for each metre.
pub(super) fn speed(slope: f32) -> f32 {
    lesser(0.45 + 4.0 * greater(slope, 0.0).sqrt(), 2.6)
}

impl Channels {
    pub fn new(grid: Grid) -> Self {
        let squares = grid.cells().as_uvec2().element_product() as usize;
        Self {
            grid,
            reach: (0.7 * grid.cell.max_element()).clamp(3.5, 16.0),
            heads: vec![0; squares],
            lake_numbers: vec![0; squares],
            runs: Vec::new(),
            rivers: Vec::new(),
            lakes: Vec::new(),
        }
    }

    pub fn of(grid: Grid, lakes: Vec<LakeBasin>, rivers: impl Iterator<Item = RiverCourse>) -> Self {
        let mut channels = Self::new(grid);
        lakes.into_iter().for_each(|lake| channels.add_lake(lake));
        rivers.for_each(|river| channels.add_river(river));
        channels
    }

    pub fn add_lake(&mut self, lake: LakeBasin) {
        for &[first, last] in &lake.squares {
            self.lake_numbers[first as usize..=last as usize].fill(self.lakes.len() as u8 + 1);
        }
        self.lakes.push(lake);
    }

    pub fn add_river(&mut self, river: RiverCourse) {
        let (number, columns, side) = (self.rivers.len() as u32, self.grid.columns - 1, self.grid.cell);
        for (first, ends) in
            (0..).zip(river.points.windows(2)).filter(|(_, ends)| !ends.iter().any(RiverPoint::is_covered))
        {
            let [from, to] = [&ends[0], &ends[1]];
            let bar = STRAND + POINT_BAR * greater(from.bend().abs(), to.bend().abs());
            let reach = greater(from.half_width, to.half_width) * (1.0 + bar) + self.reach;
            let corners = [from.place().min(to.place()) - reach, from.place().max(to.place()) + reach];
            let [least, most] = corners.map(|corner| self.square_at(corner));
            for (column, row) in (least.y..=most.y).flat_map(|row| (least.x..=most.x).map(move |x| (x, row)))
            {
                let middle = self.grid.position(column, row) + side * 0.5;
                // With a little to spare, since a shader may round a place into the next square.
                if Foot::on(from, to, middle).distance > reach + 0.51 * side.length() {
                    continue;
                }
                let head = &mut self.heads[(row * columns + column) as usize];
                match self.runs.get_mut((*head as usize).wrapping_sub(1)) {
                    Some(run) if run.river == number && run.points[1] == first => run.points[1] += 1,
                    _ => {
                        let next = std::mem::replace(head, self.runs.len() as u32 + 1);
                        self.runs.push(Run { river: number, points: [first, first + 1], next });
                    }
                }
            }
        }
        self.rivers.push(river);
    }

    fn square_at(&self, place: Vec2) -> UVec2 {
        self.grid.locate(place).as_uvec2().min(UVec2::from(self.grid.sides()) - 2)
    }

    fn index_at(&self, place: Vec2) -> usize {
        let square = self.square_at(place);
        (square.y * (self.grid.columns - 1) + square.x) as usize
    }

    /// The lake that covers the ground here, if that is lower than it.
    pub fn lake_near(&self, place: Vec2) -> Option<usize> {
        usize::from(self.lake_numbers[self.index_at(place)]).checked_sub(1)
    }

    /// Each segment that reaches a place: its river, its first point, and both of its ends.
    pub fn segments_near(&self, place: Vec2) -> impl Iterator<Item = (usize, usize, &[RiverPoint])> {
        let run = |number: u32| self.runs.get((number as usize).wrapping_sub(1));
        std::iter::successors(run(self.heads[self.index_at(place)]), move |own| run(own.next)).flat_map(
            move |run| {
                let (river, [first, last]) = (run.river as usize, run.points.map(|point| point as usize));
                (first..last).map(move |point| (river, point, &self.rivers[river].points[point..point + 2]))
            },
        )
    }

    /// `None` if no river is near.
    pub fn riverside(&self, position: DVec2) -> Option<Riverside> {
        /// In metres. The segments' levels hand over to each other within about this.
        const HANDOVER: f32 = 0.15;
        let place = position.as_vec2();
        let (mut outside, mut beyond_bar) = (f32::MAX, f32::MAX);
        let (mut level, mut sharp_sum, mut soft_sum) = (0.0, 0.0, 0.0);
        let (mut half_width, mut inner, mut banked, mut current) = (0.0, 0.0, 0.0, Vec2::ZERO);
        for (_, _, ends) in self.segments_near(place) {
            let foot = Foot::on(&ends[0], &ends[1], place);
            let side = (foot.across / foot.half_width).clamp(-1.0, 1.0);
            let own_inner = greater(mix(ends[0].bend(), ends[1].bend(), foot.share) * side, 0.0);
            let own_outside = foot.distance - foot.half_width;
            let own_beyond = own_outside - foot.half_width * (STRAND + POINT_BAR * own_inner);
            let fade = saturate(1.0 - own_beyond / self.reach);
            if fade == 0.0 {
                continue;
            }
            (outside, beyond_bar) = (lesser(outside, own_outside), lesser(beyond_bar, own_beyond));
            let gap = greater(own_outside, 0.0) + foot.overshoot + HANDOVER;
            let sharp = fade * fade / (gap * gap * gap * gap);
            sharp_sum += sharp;
            level += (foot.y - level) * (sharp / sharp_sum);
            let spread = 0.6 + (foot.distance + foot.overshoot) / foot.half_width;
            let soft = fade * fade / (spread * spread * spread * spread);
            soft_sum += soft;
            half_width += soft * foot.half_width;
            inner += soft * own_inner;
            banked += soft * mix(ends[0].banked(), ends[1].banked(), foot.share);
            let run = ends[1].position - ends[0].position;
            let length = greater(run.xz().length(), 1e-6);
            current += run.xz() * (soft * speed(-run.y / length) / length);
        }
        (soft_sum > 0.0).then(|| {
            let (half_width, banked) = (half_width / soft_sum, banked / soft_sum);
            let ragged = 0.6 * noise_at(position / 4.0) + 0.4 * noise_at(DVec2::new(position.y, position.x));
            let wander = ragged * lesser(0.4 * half_width, 0.9);
            Riverside {
                level,
                outside: outside + wander,
                beyond_bar: beyond_bar + wander,
                half_width,
                inner: inner / soft_sum,
                banked,
                ragged,
                current: current * (banked / soft_sum),
                reach: self.reach,
            }
        })
    }
}
