//! The line that a landform is built round, and how each sample of a grid lies to it.

use glam::Vec2;

use crate::math::{greater, lesser, mix, saturate};
use crate::noise::wobble;
use crate::rows::each_row;
use crate::segment::{distance_to_segment, row_crossing};
use crate::{Curve, Grid, Station};

/// Samples along each side of a tile, which shares one list of the pieces that are near it.
const TILE: usize = 8;
/// Pieces up to this share farther away than the nearest have a say too, so that no step shows inside a bend.
const SOFTNESS: f32 = 0.15;
/// A curve is cut into about this many pieces at most, unless it has more points.
const MOST_PIECES: f32 = 120.0;
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Knot {
    pub position: Vec2,
    /// Of the crest or the floor.
    pub height: f32,
    /// Half the width of the level ground along the line.
    pub level: f32,
    /// How far the slopes run beyond that.
    pub run: f32,
}

/// Knots joined by straight pieces. A closed line ends on its first place again.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub knots: Vec<Knot>,
    pub is_closed: bool,
}

/// How a sample lies to a line.
pub(super) struct Near {
    pub position: Vec2,
    /// Negative inside a closed line.
    pub distance: f32,
    /// The line where it is nearest.
    pub knot: Knot,
}

impl Line {
    /// Calls `visit` for every sample within `reach` of the line, or inside it.
    pub fn each_near<T: Send>(
        &self,
        grid: Grid,
        reach: f32,
        samples: &mut [T],
        visit: impl Fn(&mut T, Near) + Sync,
    ) {
        let last = self.knots.len() - 1;
        let pieces =
            Vec::from_iter((0..last.max(1)).map(|at| [self.knots[at], self.knots[last.min(at + 1)]]));
        let (least, most) = self.knots.iter().fold((Vec2::MAX, Vec2::MIN), |(least, most), knot| {
            (least.min(knot.position), most.max(knot.position))
        });
        let first = grid.locate(least - reach).as_uvec2();
        let end = (grid.locate(most + reach) + 1.0).min(grid.cells() + 1.0).as_uvec2();
        let (columns, slack) = (grid.columns as usize, grid.cell.length() * (TILE - 1) as f32 * 0.5);
        each_row(samples, columns * TILE, |band, samples| {
            let rows = (band * TILE).max(first.y as usize)..((band + 1) * TILE).min(end.y as usize);
            let (mut distances, mut close, mut found) = (Vec::new(), Vec::new(), Vec::new());
            let crossings =
                Vec::from_iter(rows.clone().map(|row| self.crossings(grid.position(0, row as u32).y)));
            for west in (first.x..end.x).step_by(TILE).filter(|_| !rows.is_empty()) {
                let middle = grid.position(west, (band * TILE) as u32) + grid.cell * (TILE - 1) as f32 * 0.5;
                distances.clear();
                distances
                    .extend(pieces.iter().map(|[a, b]| distance_to_segment(middle, a.position, b.position)));
                let nearest = distances.iter().copied().fold(f32::MAX, lesser);
                if nearest > reach + slack && !self.encloses(middle) {
                    continue;
                }
                let farthest = (nearest + slack) * (1.0 + SOFTNESS) + slack;
                close.clear();
                close.extend(
                    pieces.iter().zip(&distances).filter(|(_, away)| **away <= farthest).map(|(a, _)| a),
                );
                for (row, crossings) in rows.clone().zip(&crossings) {
                    for column in west..end.x.min(west + TILE as u32) {
                        let mut near = nearest_of(&close, grid.position(column, row as u32), &mut found);
                        if crossings.iter().filter(|&&x| x < near.position.x).count() % 2 == 1 {
                            near.distance = -near.distance;
                        }
                        if near.distance < reach {
                            visit(&mut samples[row % TILE * columns + column as usize], near);
                        }
                    }
                }
            }
        });
    }

    /// The farthest that any of its slopes run from it.
    pub fn reach(&self) -> f32 {
        self.knots.iter().map(|knot| knot.level + knot.run).fold(0.0, greater)
    }

    pub fn mean_run(&self) -> f32 {
        self.knots.iter().map(|knot| knot.run).sum::<f32>() / self.knots.len() as f32
    }

    /// From 0 on a spur to about 1 in a hollow between two. They run outward, about `spacing` apart.
    pub fn hollowness(&self, near: &Near, spacing: f32, seed: u32) -> f32 {
        let outward = (near.position - near.knot.position) / greater(near.distance.abs(), 1e-6);
        let from_start = near.knot.position - self.knots[0].position;
        let place = (from_start + outward * (0.6 * spacing + 0.3 * near.distance.abs())) / spacing;
        lesser(2.0 * wobble(place, seed, 2).abs(), 1.2)
    }

    fn encloses(&self, position: Vec2) -> bool {
        self.crossings(position.y).iter().filter(|&&x| x < position.x).count() % 2 == 1
    }

    fn crossings(&self, z: f32) -> Vec<f32> {
        let crossing = |ends: &[Knot]| row_crossing(ends[0].position, ends[1].position, z);
        if self.is_closed { self.knots.windows(2).filter_map(crossing).collect() } else { Vec::new() }
    }
}

/// `found` is only room to work in.
fn nearest_of(pieces: &[&[Knot; 2]], position: Vec2, found: &mut Vec<(f32, f32)>) -> Near {
    found.clear();
    found.extend(pieces.iter().map(|[from, to]| {
        let (run, offset) = (to.position - from.position, position - from.position);
        let share = saturate(offset.dot(run) / greater(run.length_squared(), 1e-12));
        (offset.distance_squared(run * share), share)
    }));
    let least = found.iter().fold(f32::MAX, |least, found| lesser(least, found.0));
    let limit = least * (1.0 + SOFTNESS) * (1.0 + SOFTNESS) + 1e-6;
    let (mut knot, mut total) = (Knot::default(), 0.0);
    for ([from, to], &(squared, share)) in pieces.iter().zip(&*found).filter(|(_, found)| found.0 <= limit) {
        let weight = (limit - squared) / limit + 1e-6;
        let weight = weight * weight;
        knot.position += (from.position + (to.position - from.position) * share) * weight;
        knot.height += mix(from.height, to.height, share) * weight;
        knot.level += mix(from.level, to.level, share) * weight;
        knot.run += mix(from.run, to.run, share) * weight;
        total += weight;
    }
    let [height, level, run] = [knot.height, knot.level, knot.run].map(|sum| sum / total);
    Near {
        position,
        distance: least.sqrt(),
        knot: Knot { position: knot.position / total, height, level, run },
    }
}

/// Stations about `spacing` apart, with one on each control point.
pub(super) fn stations(curve: &Curve, spacing: f32) -> Vec<Station> {
    let spacing = greater(spacing, curve.length() / MOST_PIECES);
    let points = Vec::from_iter(curve.stations.iter().filter(|station| station.index.fract() == 0.0));
    let mut stations = vec![*points[0]];
    for ends in points.windows(2) {
        let count = ((ends[1].along - ends[0].along) / spacing).ceil() as u32;
        let between = |piece| curve.at(mix(ends[0].along, ends[1].along, piece as f32 / count as f32));
        stations.extend((1..count).map(between).chain([*ends[1]]));
    }
    stations
}
