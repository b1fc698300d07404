//! Brush strokes, laid on the land one after another.

use std::sync::Arc;

use burysu_scene::{Brush, Stroke};
use glam::{IVec2, Vec2};

use crate::flow::distance_to_segment;
use crate::math::{lesser, mix, saturate, smoothstep};
use crate::{Grid, Ground, Marks, breathe};

/// Land with strokes on it.
#[derive(Clone)]
pub struct Sculpted {
    pub ground: Ground,
    /// What the relief brushes add to each sample's small forms: -1 wipes them out. Empty without such strokes.
    pub relief_gain: Vec<f32>,
    strokes: Vec<Arc<Stroke>>,
}

impl From<Ground> for Sculpted {
    fn from(ground: Ground) -> Self {
        Self { ground, relief_gain: Vec::new(), strokes: Vec::new() }
    }
}

impl Sculpted {
    /// Whether `strokes` begin with those that this land has.
    pub fn leads_to(&self, strokes: &[Arc<Stroke>]) -> bool {
        self.strokes.len() <= strokes.len()
            && self.strokes.iter().zip(strokes).all(|(own, other)| Arc::ptr_eq(own, other) || own == other)
    }

    /// Adds the strokes that this land lacks, given that it [leads to](Self::leads_to) them.
    pub async fn catch_up(&mut self, strokes: &[Arc<Stroke>]) {
        for stroke in strokes.iter().skip(self.strokes.len()) {
            let imprint = Imprint::of(stroke, self.ground.land.grid).await;
            // No pause comes between these two, so a build that is dropped leaves no half stroke.
            self.lay(stroke, &imprint);
            self.strokes.push(stroke.clone());
        }
    }

    fn lay(&mut self, stroke: &Stroke, imprint: &Imprint) {
        let Ground { land, marks } = &mut self.ground;
        let start = land.height(stroke.points[0].into());
        if matches!(stroke.brush, Brush::Soften | Brush::Sharpen) {
            self.relief_gain.resize(marks.len(), 0.0);
        }
        let lift = stroke.strength * lesser(stroke.radius, land.grid.extent().max_element()) * 0.6;
        for (sample, away) in imprint.samples(land.grid) {
            let bell = (1.0 - away * away) * (1.0 - away * away);
            let pressure = smoothstep(1.0, 0.45, away) * stroke.strength * (2.0 - stroke.strength);
            let height = &mut land.heights[sample];
            match stroke.brush {
                Brush::Raise => *height += lift * bell,
                Brush::Carve => *height -= lift * bell,
                Brush::Flatten => *height = mix(*height, start, pressure),
                Brush::Soften => self.relief_gain[sample] = mix(self.relief_gain[sample], -1.0, pressure),
                Brush::Sharpen => {
                    self.relief_gain[sample] = mix(self.relief_gain[sample], 1.5, pressure * 0.6)
                }
            }
            if matches!(stroke.brush, Brush::Raise | Brush::Carve | Brush::Flatten) {
                // The old rivers and their silt do not climb a new hill.
                let (old, kept) = (Marks::unpack(marks[sample]), 1.0 - pressure);
                marks[sample] = Marks { flow: old.flow * kept, sediment: old.sediment * kept, ..old }.pack();
            }
        }
    }
}

/// How far each sample of a rectangle is from a stroke's path, in radii.
struct Imprint {
    first: IVec2,
    size: IVec2,
    away: Vec<f32>,
}

impl Imprint {
    async fn of(stroke: &Stroke, grid: Grid) -> Self {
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
            breathe().await;
        }
        Self { first, size, away }
    }

    fn samples(&self, grid: Grid) -> impl Iterator<Item = (usize, f32)> {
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
