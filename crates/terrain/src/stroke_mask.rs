//! The samples that a brush stroke reaches.

use burysu_scene::Stroke;
use glam::{IVec2, Vec2};

use crate::Grid;
use crate::math::{lesser, saturate};
use crate::segment::distance_to_segment;

/// How far each sample of a rectangle is from a stroke's path, in radii.
pub(crate) struct StrokeMask {
    first: IVec2,
    size: IVec2,
    away: Vec<f32>,
}

impl StrokeMask {
    pub fn of(stroke: &Stroke, grid: Grid) -> Self {
        let path = thinned(stroke, grid);
        let span = |least: Vec2, most: Vec2| {
            let first = grid.locate(least - stroke.radius).ceil().clamp(Vec2::ZERO, grid.cells() + 1.0);
            let end = (grid.locate(most + stroke.radius).floor() + 1.0).clamp(first, grid.cells() + 1.0);
            (first.as_ivec2(), end.as_ivec2())
        };
        let corner = |pick: fn(Vec2, Vec2) -> Vec2| path.iter().copied().fold(path[0], pick);
        let (first, end) = span(corner(Vec2::min), corner(Vec2::max));
        let size = end - first;
        let mut away = vec![1.0; size.element_product() as usize];
        for (&from, &to) in path.iter().zip(&path[1..]) {
            let (top, bottom) = span(from.min(to), from.max(to));
            for row in top.y..bottom.y {
                // Only the stretch of the segment within a radius of this row can reach it.
                let z = grid.position(0, row as u32).y;
                let ends = [-stroke.radius, stroke.radius].map(|side| (z + side - from.y) / (to.y - from.y));
                let ends = if from.y == to.y { [0.0, 1.0] } else { ends };
                let [one, other] = ends.map(|share| from.lerp(to, saturate(share)));
                let (left, right) = span(one.min(other), one.max(other));
                for column in left.x.max(first.x)..right.x.min(end.x) {
                    let metres = distance_to_segment(grid.position(column as u32, row as u32), from, to);
                    let nearest = &mut away[((row - first.y) * size.x + column - first.x) as usize];
                    *nearest = lesser(*nearest, metres / stroke.radius);
                }
            }
        }
        Self { first, size, away }
    }

    pub fn samples(&self, grid: Grid) -> impl Iterator<Item = (usize, f32)> {
        (0..).zip(&self.away).filter(|(_, away)| **away < 1.0).map(move |(index, &away)| {
            let place = self.first + IVec2::new(index % self.size.x, index / self.size.x);
            (place.y as usize * grid.columns as usize + place.x as usize, away)
        })
    }
}

/// At least two points, without those too close together to matter.
fn thinned(stroke: &Stroke, grid: Grid) -> Vec<Vec2> {
    let spacing = (stroke.radius * 0.1).max(grid.cell.min_element() * 0.25);
    let mut path: Vec<Vec2> = stroke.points.iter().map(|&point| point.into()).collect();
    let last = path[path.len() - 1];
    path.dedup_by(|point, kept| point.distance(*kept) < spacing);
    path.push(last);
    path
}
