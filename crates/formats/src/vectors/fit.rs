//! Cuts a line or an outline to the land, and thins it to what a scene can hold.

use std::collections::BinaryHeap;

use glam::DVec2;

use super::shape::Figure;

/// The pieces that lie within `reach` of the centre.
pub(super) fn to_land(
    figure: Figure,
    points: &[DVec2],
    reach: DVec2,
    tolerance: f64,
    most: usize,
) -> impl Iterator<Item = Vec<DVec2>> {
    // A little inside, so that rounding leaves no point beyond the edge.
    let reach = reach * (1.0 - 1e-6);
    let mut pieces = vec![points.to_vec()];
    for (outward, limit) in
        [(DVec2::X, reach.x), (DVec2::NEG_X, reach.x), (DVec2::Y, reach.y), (DVec2::NEG_Y, reach.y)]
    {
        pieces = pieces.iter().flat_map(|piece| cut(figure, piece, |at| at.dot(outward) - limit)).collect();
    }
    pieces.into_iter().filter_map(move |mut piece| {
        if figure == Figure::Outline {
            piece.extend(piece.first().copied());
        }
        let mut piece = thinned(&piece, tolerance, most);
        piece.dedup_by(|one, other| one.distance(*other) < tolerance.max(0.05));
        let least = match figure {
            Figure::Point => 1,
            Figure::Line => 2,
            Figure::Outline => {
                piece.pop();
                3
            }
        };
        (piece.len() >= least).then_some(piece)
    })
}

/// Keeps what is not `beyond` one edge. A line falls into pieces, and an outline follows the edge (Sutherland and Hodgman).
fn cut(figure: Figure, points: &[DVec2], beyond: impl Fn(DVec2) -> f64) -> Vec<Vec<DVec2>> {
    let mut pieces = Vec::new();
    let mut piece = Vec::new();
    let mut last = points.last().copied().filter(|_| figure == Figure::Outline);
    for &point in points {
        if let Some(last) = last.filter(|&last| (beyond(last) > 0.0) != (beyond(point) > 0.0)) {
            piece.push(last.lerp(point, beyond(last) / (beyond(last) - beyond(point))));
        }
        if beyond(point) <= 0.0 {
            piece.push(point);
        } else if figure == Figure::Line && !piece.is_empty() {
            pieces.push(std::mem::take(&mut piece));
        }
        last = Some(point);
    }
    pieces.push(piece);
    pieces
}

/// Douglas and Peucker's method, taking the worst stretch first so that it can stop at `most` points.
fn thinned(points: &[DVec2], tolerance: f64, most: usize) -> Vec<DVec2> {
    if points.len() < 3 {
        return points.to_vec();
    }
    // Distances are not negative, so their bits sort as they do.
    let farthest = |from: usize, to: usize| {
        let chord = points[to] - points[from];
        let away = |at: usize| {
            let offset = points[at] - points[from];
            let along = (offset.dot(chord) / chord.length_squared().max(1e-12)).clamp(0.0, 1.0);
            (offset.distance(chord * along).to_bits(), [from, at, to])
        };
        (from + 1..to).map(away).max()
    };
    let mut kept = vec![0, points.len() - 1];
    let mut stretches = BinaryHeap::from_iter(farthest(0, points.len() - 1));
    while let Some((away, [from, at, to])) = stretches.pop()
        && f64::from_bits(away) > tolerance
        && kept.len() < most
    {
        kept.push(at);
        stretches.extend(farthest(from, at).into_iter().chain(farthest(at, to)));
    }
    kept.sort_unstable();
    kept.into_iter().map(|at| points[at]).collect()
}
