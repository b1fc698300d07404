//! Gives a course its surface, which never rises: pools and riffles, steps where it is steep, and waterfalls.

use glam::{Vec2, Vec3};

use super::course::{Station, smooth};
use super::parts::{RiverPoint, Waterfall};
use crate::Heightfield;
use crate::math::{greater, lesser, mix, saturate, smoothstep};
use crate::noise::noise;

/// The fall for each metre from which water is falling, and the least height of a waterfall.
const FALLING: f32 = 1.1;
const LEAST_FALL: f32 = 4.0;

/// A course with the levels that it may have.
pub(super) struct Profile {
    pub line: Vec<Station>,
    pub levels: Vec<f32>,
    /// The stations before the first of these and from the second on are at the level of other water.
    pub free: [usize; 2],
}

/// The highest surface that lies under the ground and never rises.
pub(super) fn natural_levels(line: &[Station], land: &Heightfield, mut level: f32) -> Vec<f32> {
    let lowest = |station: &Station| {
        level = lesser(level, land.height(station.place) - lesser(0.45 + 0.05 * station.width, 1.5));
        level
    };
    let mut levels = Vec::from_iter(line.iter().map(lowest));
    smooth(&mut levels, 1, |own, other, share| lesser(mix(own, other, share), own));
    for index in 1..levels.len() {
        levels[index] = lesser(levels[index], levels[index - 1]);
    }
    levels
}

impl Profile {
    fn run(&self, from: usize, to: usize) -> f32 {
        greater(self.line[from].place.distance(self.line[to].place), 1e-3)
    }

    fn slope(&self, from: usize, to: usize) -> f32 {
        (self.levels[from] - self.levels[to]) / self.run(from, to)
    }

    /// Draws the station after `lip` towards it, until the water between them falls at `slope`.
    fn steepen(&mut self, lip: usize, slope: f32) {
        let share = saturate(self.slope(lip, lip + 1) / slope).max(0.2);
        self.line[lip + 1].place = self.line[lip].place.lerp(self.line[lip + 1].place, share);
    }

    /// Lets the steepest reaches cut back into one drop, with a gorge and a plunge pool below it.
    pub fn cut_falls(&mut self) {
        /// Stations: the longest gorge, and the nearest that two falls may be.
        const GORGE: usize = 11;
        const APART: usize = 110;
        const LEAST_SLOPE: f32 = 0.13;
        // A source is only a trickle.
        let lips = self.free[0].max(25)..self.free[1].saturating_sub(GORGE + 3);
        let score = |lip: usize| {
            let hardness = 1.0 + 0.5 * noise(self.line[lip].place / 170.0, 11);
            self.slope(lip, lip + GORGE) * hardness
        };
        let scores = Vec::from_iter(lips.clone().map(score));
        for (index, lip) in lips.enumerate().filter(|&(index, _)| scores[index] > LEAST_SLOPE) {
            let mut near = index.saturating_sub(APART)..(index + APART).min(scores.len());
            if near.any(|other| (scores[other], other) > (scores[index], index)) {
                continue;
            }
            let highest = self.levels[lip] - lesser(9.0 + 3.0 * self.line[lip].width, 40.0);
            let foot = (lip + 3..lip + GORGE).find(|&own| self.levels[own] < highest).unwrap_or(lip + GORGE);
            let pool = self.levels[foot];
            self.levels[lip + 1..foot].fill(pool);
            self.steepen(lip, 5.0);
            for (station, wider) in self.line[lip - 1..].iter_mut().zip([1.15, 1.3, 1.5, 2.3, 1.7, 1.2]) {
                station.width *= wider;
            }
        }
    }

    /// Gathers the fall of steep reaches into steps, with a pool below each.
    pub fn cut_steps(&mut self) {
        let mut lip = self.free[0];
        while lip + 3 < self.free[1] {
            let (slope, luck) = (self.slope(lip, lip + 2), noise(self.line[lip].place / 3.1, 3));
            if slope < 0.035
                || greater(self.slope(lip, lip + 1), self.slope(lip + 1, lip + 2)) > FALLING
                || luck > 0.25
            {
                lip += 1;
                continue;
            }
            let gathered = 1.0 - 0.55 * smoothstep(0.15, 0.5, slope);
            self.levels[lip + 1] =
                mix(self.levels[lip + 1], self.levels[lip + 2], gathered).max(self.levels[lip + 2]);
            self.steepen(lip, 0.9);
            self.line[lip].width *= 0.85;
            self.line[lip + 1].width *= 1.2;
            lip += 2;
        }
    }

    pub fn falls(&self) -> Vec<Waterfall> {
        let segments = Vec::from_iter(0..self.line.len() - 1);
        let is_falling = |first: usize| self.slope(first, first + 1) > FALLING;
        let reaches = segments.chunk_by(|&one, &next| is_falling(one) == is_falling(next));
        let falls = reaches.filter(|reach| is_falling(reach[0])).map(|reach| Waterfall {
            lip: self.position(reach[0]),
            foot: self.position(reach[reach.len() - 1] + 1),
            width: self.line[reach[0]].width,
        });
        falls.filter(|fall| fall.height() >= LEAST_FALL).collect()
    }

    fn position(&self, index: usize) -> Vec3 {
        let Vec2 { x, y: z } = self.line[index].place;
        Vec3::new(x, self.levels[index], z)
    }

    /// `banked(index)` is 0 in still water.
    pub fn points(&self, banked: impl Fn(usize) -> f32) -> Vec<RiverPoint> {
        let last = self.line.len() - 1;
        let mut bends = Vec::from_iter((0..=last).map(|index| {
            let [before, after] = [index.saturating_sub(2), (index + 2).min(last)];
            let way =
                |from: usize, to: usize| (self.line[to].place - self.line[from].place).normalize_or_zero();
            let curvature = way(before, index).perp_dot(way(index, after)) * 2.0 / self.run(before, after);
            // Only slow water drops its gravel.
            let slow = 1.0 - smoothstep(0.02, 0.08, self.slope(before, after));
            (curvature * self.line[index].width * 3.5).clamp(-1.0, 1.0) * slow
        }));
        smooth(&mut bends, 2, mix);
        let mut foam = 0.0f32;
        let point = |index: usize| {
            let (before, width) = (index.saturating_sub(1), self.line[index].width);
            let white = smoothstep(0.0, 1.0, greater(self.slope(before, index) - 0.006, 0.0).sqrt() * 1.45);
            // It clears in a few widths.
            let lasting = 1.5 + 0.35 * width;
            foam = greater(foam * lasting / (lasting + self.run(before, index)), white);
            // A lip is still dark, but not for long.
            let own = greater(foam, 0.55 * saturate(self.slope(index, (index + 1).min(last)) - 0.6));
            RiverPoint::new(self.position(index), 0.5 * width, bends[index], own, banked(index))
        };
        (0..=last).map(point).collect()
    }
}
