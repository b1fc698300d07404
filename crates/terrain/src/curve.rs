//! The line on the map that a feature's points stand for.

use burysu_scene::{Feature, FeatureKind};
use glam::Vec2;

use crate::math::{greater, lesser, mix, saturate};
use crate::segment::row_crossing;
use crate::{Grid, Heightfield};

/// Straight pieces between two control points of a smooth curve.
const PIECES: u32 = 12;

/// A place on a curve.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Station {
    pub position: Vec2,
    /// Metres from the start.
    pub along: f32,
    /// 0 at the first control point, 1 at the second, and so on.
    pub index: f32,
    /// Half the feature's width here.
    pub radius: f32,
}

/// Stations joined by straight pieces. A closed curve ends on its first place again, and a peak has just one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve {
    pub stations: Vec<Station>,
    pub is_closed: bool,
}

impl Curve {
    /// Ridges, valleys and rivers bend smoothly through their points, while outlines keep their corners. A road's points are
    /// joined straight, since only the land knows its true line.
    pub fn of(feature: &Feature) -> Self {
        let (width, is_smooth) = match feature.kind {
            FeatureKind::Peak(peak) => (2.0 * peak.radius, false),
            FeatureKind::Ridge(ridge) => (ridge.width, true),
            FeatureKind::Valley(valley) => (valley.width, true),
            FeatureKind::Stamp(stamp) => (stamp.size, false),
            FeatureKind::Pad(pad) if !feature.is_closed() => (2.0 * pad.radius, false),
            FeatureKind::Area(_) | FeatureKind::Pad(_) | FeatureKind::Track(_) | FeatureKind::Label(_) => {
                (0.0, false)
            }
            FeatureKind::Road(road) => (road.width, false),
            FeatureKind::River(river) => (river.width, true),
            FeatureKind::Lake(lake) => (2.0 * lake.radius, false),
        };
        let closing = feature.points.first().filter(|_| feature.is_closed());
        let points = Vec::from_iter(feature.points.iter().chain(closing));
        let pieces = if is_smooth { PIECES } else { 1 };
        let mut curve = Self { stations: Vec::new(), is_closed: feature.is_closed() };
        for (number, point) in points.iter().enumerate() {
            let [before, to, after] = [number.saturating_sub(1), number + 1, number + 2]
                .map(|other| points[other.min(points.len() - 1)]);
            for piece in 0..if number + 1 < points.len() { pieces } else { 1 } {
                let share = piece as f32 / pieces as f32;
                let [from_width, to_width] = [point, to].map(|end| end.width.unwrap_or(width));
                curve.push(
                    spline([before, point, to, after].map(|each| each.position()), share),
                    number as f32 + share,
                    0.5 * mix(from_width, to_width, share * share * (3.0 - 2.0 * share)),
                );
            }
        }
        curve
    }

    pub fn push(&mut self, position: Vec2, index: f32, radius: f32) {
        let along = self.stations.last().map_or(0.0, |last| last.along + last.position.distance(position));
        self.stations.push(Station { position, along, index, radius });
    }

    pub fn length(&self) -> f32 {
        self.stations.last().map_or(0.0, |last| last.along)
    }

    /// The place so many metres along it. It must have a station.
    pub fn at(&self, along: f32) -> Station {
        let next =
            self.stations.partition_point(|station| station.along < along).min(self.stations.len() - 1);
        let (from, to) = (self.stations[next.saturating_sub(1)], self.stations[next]);
        let share = saturate((along - from.along) / greater(to.along - from.along, 1e-9));
        Station {
            position: from.position + (to.position - from.position) * share,
            along: mix(from.along, to.along, share),
            index: mix(from.index, to.index, share),
            radius: mix(from.radius, to.radius, share),
        }
    }

    /// Its own stations, and more between them so that none is farther than `spacing` from the next.
    pub fn divided(&self, spacing: f32) -> impl Iterator<Item = Station> {
        let between = self.stations.windows(2).flat_map(move |ends| {
            let length = ends[1].along - ends[0].along;
            let count = (length / spacing).ceil() as u32;
            (1..=count).map(move |piece| self.at(ends[0].along + length * piece as f32 / count as f32))
        });
        self.stations.first().copied().into_iter().chain(between)
    }

    /// Whether a place lies inside a closed curve.
    pub fn encloses(&self, position: Vec2) -> bool {
        self.crossings(position.y).filter(|&x| x < position.x).count() % 2 == 1
    }

    /// Where a closed curve crosses a line from west to east.
    fn crossings(&self, z: f32) -> impl Iterator<Item = f32> {
        self.stations
            .windows(2)
            .filter(|_| self.is_closed)
            .filter_map(move |ends| row_crossing(ends[0].position, ends[1].position, z))
    }

    /// How far each sample lies outside the feature's width or outline, from `-reach` to `reach` for an outline.
    /// Samples that are farther away have `reach`.
    pub fn distances(&self, grid: Grid, reach: f32) -> Heightfield {
        let mut heights = vec![reach; grid.samples()];
        let last = self.stations.len().saturating_sub(1);
        for (number, from) in self.stations.iter().enumerate().take(last.max(1)) {
            let to = &self.stations[(number + 1).min(last)];
            let margin = greater(from.radius, to.radius) + reach;
            let run = to.position - from.position;
            let corners = [from.position.min(to.position) - margin, from.position.max(to.position) + margin];
            grid.each_within(corners, |sample, position| {
                let offset = position - from.position;
                let share = saturate(offset.dot(run) / greater(run.length_squared(), 1e-12));
                let outside = offset.distance(run * share) - mix(from.radius, to.radius, share);
                heights[sample] = lesser(heights[sample], outside);
            });
        }
        for (row, heights) in (0..).zip(heights.chunks_exact_mut(grid.columns as usize)) {
            let mut crossings = Vec::from_iter(self.crossings(grid.position(0, row).y));
            crossings.sort_by(f32::total_cmp);
            for &[west, east] in crossings.as_chunks().0 {
                let [first, end] = [west, east]
                    .map(|x| (grid.locate(Vec2::splat(x)).x.ceil() as usize).min(grid.columns as usize));
                heights[first..end].iter_mut().for_each(|distance| *distance = -*distance);
            }
        }
        Heightfield { grid, heights }
    }
}

/// A cubic between the middle two of four points. Its tangents are as long as its own chord, so that a short span
/// beside a long one makes no loop.
fn spline([before, from, to, after]: [Vec2; 4], share: f32) -> Vec2 {
    let chord = to - from;
    let tangent = |other: Vec2| (other.normalize_or_zero() * chord.length() + chord) * 0.5;
    let (start, end) = (tangent(from - before), tangent(after - to));
    from + share * (start + share * (3.0 * chord - 2.0 * start - end + share * (start + end - 2.0 * chord)))
}
