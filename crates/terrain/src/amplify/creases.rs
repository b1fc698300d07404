//! Folds rounded crests and valley bottoms into creases between even faces.
//!
//! Slopes are filtered bilaterally: each takes after the neighbours that are like it and that lie on a plain face.
//! The heights then relax towards those slopes.

use glam::Vec2;

use crate::Heightfield;
use crate::routing::STEPS;
use crate::rows::tabulate;

/// Slopes that differ by this share of the land's steepness belong to different faces.
const UNLIKE: f32 = 0.4;
const FILTERINGS: u32 = 2;
const RELAXATIONS: u32 = 4;
/// The share of its misfit with each of four neighbours that a sample takes up. At a quarter it would ring.
const PACE: f32 = 0.22;

pub(super) fn sharpen(land: &mut Heightfield, steepness: &Heightfield, amount: f32) {
    if amount == 0.0 {
        return;
    }
    let grid = land.grid;
    let mut slopes = tabulate(grid, |column, row, _| land.gradient(column, row));
    for _ in 0..FILTERINGS {
        let contrast = |sample: usize| 1.0 / (UNLIKE * steepness.heights[sample].abs() + 1e-6);
        let plainness = tabulate(grid, |column, row, sample| {
            let [west, east, north, south] =
                [0, 1, 2, 3].map(|way| slopes[grid.beside(column, row, STEPS[way])] * contrast(sample));
            let weight = 1.0 / (1.0 + west.distance_squared(east) + north.distance_squared(south));
            weight * weight + 1e-12
        });
        slopes = tabulate(grid, |column, row, sample| {
            let (own, contrast) = (slopes[sample], contrast(sample));
            let (mut sum, mut total) = (Vec2::ZERO, plainness[sample]);
            for step in STEPS {
                let other = grid.beside(column, row, step);
                let difference = slopes[other] - own;
                let weight = plainness[other] / (1.0 + (difference * contrast).length_squared());
                sum += difference * weight;
                total += weight;
            }
            own + sum / total
        });
    }
    for _ in 0..RELAXATIONS {
        *land = Heightfield::from_fn(grid, |column, row, sample| {
            let misfit = |(east, south): (i32, i32)| {
                let other = grid.beside(column, row, (east, south));
                let run = Vec2::new(east as f32, south as f32) * grid.cell;
                let rise =
                    if other == sample { 0.0 } else { slopes[other].midpoint(slopes[sample]).dot(run) };
                land.heights[other] - land.heights[sample] - rise
            };
            land.heights[sample] + PACE * amount * (0..4).map(|way| misfit(STEPS[way])).sum::<f32>()
        });
    }
}
