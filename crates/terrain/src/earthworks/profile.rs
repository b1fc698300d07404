//! The heights of a road along its line.
//!
//! The highest line under the ground that keeps the grade only cuts, and the lowest one over it only fills. Their mean
//! keeps the grade too, and no other line has a shallower worst cut or fill. That is smoothed, and held to whatever
//! the road must meet.

use glam::{Vec2, Vec3};

use super::site::Span;
use crate::math::{greater, lesser};

/// One place of a road's line.
#[derive(Clone, Copy)]
pub(super) struct Peg {
    pub place: Vec2,
    pub ground: f32,
    /// What the road's height must be within.
    pub span: Span,
}

/// The most that a road may rise from one peg to the next, with room for the rounding of both heights.
fn rise(from: &Peg, to: &Peg, grade: f32) -> f32 {
    greater(from.place.distance(to.place) * grade * 0.9999 - to.ground.abs() * f32::EPSILON, 0.0)
}

/// The heights that the last peg can have, or the first place that cannot be reached.
pub(super) fn reachable(pegs: &[Peg], grade: f32) -> Result<Span, Vec2> {
    pegs.windows(2).try_fold(pegs[0].span, |span, pair| {
        let span = span.widened(rise(&pair[0], &pair[1], grade)).and(pair[1].span);
        if span.is_empty() { Err(pair[1].place) } else { Ok(span) }
    })
}

/// The pegs must be [`reachable`]. Changes of grade are spread over about `easing` metres each way.
pub(super) fn profile(pegs: &[Peg], grade: f32, easing: f32) -> Vec<Vec3> {
    const SMOOTHINGS: usize = 3;
    let rises = Vec::from_iter(pegs.windows(2).map(|pair| rise(&pair[0], &pair[1], grade)));
    let spread = |mut spans: Vec<Span>| {
        for (peg, &rise) in rises.iter().enumerate() {
            spans[peg + 1] = spans[peg + 1].and(spans[peg].widened(rise));
        }
        for (peg, &rise) in rises.iter().enumerate().rev() {
            spans[peg] = spans[peg].and(spans[peg + 1].widened(rise));
        }
        spans
    };
    let allowed = spread(pegs.iter().map(|peg| peg.span).collect());
    // Spread from the ground itself, a span's ends cross over, and become the two lines.
    let wished =
        pegs.iter().zip(&allowed).map(|(peg, allowed)| Span::round(allowed.nearest(peg.ground), 0.0));
    let mut heights =
        Vec::from_iter(spread(wished.collect()).iter().map(|span| 0.5 * (span.low + span.high)));
    let mut alongs = vec![0.0];
    pegs.windows(2).for_each(|pair| {
        alongs.push(alongs[alongs.len() - 1] + f64::from(pair[0].place.distance(pair[1].place)))
    });
    for _ in 0..SMOOTHINGS {
        heights = smoothed(&alongs, &heights, easing.into());
        heights.iter_mut().zip(&allowed).for_each(|(y, allowed)| *y = allowed.nearest(*y));
    }
    for (peg, &rise) in rises.iter().enumerate() {
        heights[peg + 1] = lesser(greater(heights[peg + 1], heights[peg] - rise), heights[peg] + rise);
    }
    pegs.iter().zip(heights).map(|(peg, y)| Vec3::new(peg.place.x, y, peg.place.y)).collect()
}

/// The mean height within `window` of each peg, or as far as the road goes both ways.
fn smoothed(alongs: &[f64], heights: &[f32], window: f64) -> Vec<f32> {
    let height = |peg: usize| f64::from(heights[peg]);
    let mut areas = vec![0.0];
    for peg in 1..alongs.len() {
        areas.push(areas[peg - 1] + 0.5 * (height(peg - 1) + height(peg)) * (alongs[peg] - alongs[peg - 1]));
    }
    // Each end of the window only moves onward.
    let area_to = |along: f64, peg: &mut usize| {
        while *peg + 2 < alongs.len() && alongs[*peg + 1] < along {
            *peg += 1;
        }
        let slope = (height(*peg + 1) - height(*peg)) / (alongs[*peg + 1] - alongs[*peg]).max(1e-9);
        areas[*peg] + (along - alongs[*peg]) * (height(*peg) + 0.5 * slope * (along - alongs[*peg]))
    };
    let (mut behind, mut ahead) = (0, 0);
    let mean = |(&along, &own): (&f64, &f32)| match window.min(along).min(alongs[alongs.len() - 1] - along) {
        ..1e-3 => own,
        window => {
            ((area_to(along + window, &mut ahead) - area_to(along - window, &mut behind)) / (2.0 * window))
                as f32
        }
    };
    alongs.iter().zip(heights).map(mean).collect()
}
