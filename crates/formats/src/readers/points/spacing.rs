//! Chooses cells for scattered points.

use super::lattice::Axis;
use crate::FormatError;

/// 16 bytes each while they are gathered. It is twice what a terrain holds.
const MOST_CELLS: f64 = (1 << 25) as f64;
const LONGEST_SIDE: f64 = 32_768.0;
/// Points that cover less of their bounds than this have a stray among them, or are of several sites.
const LEAST_COVER: f64 = 1e-3;
/// Cover is measured in blocks this many spacings wide, so that few are empty by chance.
const BLOCK: f64 = 4.0;

/// The lowest and the highest x, and then y.
pub(super) type Bounds = [[f64; 2]; 2];

/// The side of the square that each point has to itself, leaving out the parts of the bounds that have none.
pub(super) fn mean_spacing(
    points: impl Iterator<Item = [f64; 3]> + Clone,
    count: usize,
    bounds: Bounds,
) -> Result<f64, FormatError> {
    let [across, down] = bounds.map(|[low, high]| high - low);
    let even = (across * down / count as f64).sqrt().max(across.max(down) / count as f64);
    let mut spacing = even;
    while (spacing / even).powi(2) >= LEAST_COVER {
        // The grid could be no finer.
        if across * down / spacing.powi(2) > 4.0 * MOST_CELLS {
            return Ok(spacing);
        }
        let [x, y] = bounds.map(|range| covering(range, BLOCK * spacing));
        let mut is_covered = vec![false; x.count * y.count];
        points
            .clone()
            .for_each(|point| is_covered[y.locate(point[1]).0 * x.count + x.locate(point[0]).0] = true);
        let covered = is_covered.into_iter().filter(|&is_covered| is_covered).count();
        let closer = BLOCK * spacing * (covered as f64 / count as f64).sqrt();
        if closer > 0.9 * spacing {
            return Ok(closer.min(spacing));
        }
        spacing = closer;
    }
    let [[west, east], [south, north]] = bounds;
    Err(FormatError::Ungriddable(format!(
        "they cover next to none of the area from {west}, {south} to {east}, {north}; remove the strays, or keep one site"
    )))
}

/// Square cells of a round size that is at least `least`. Neighbouring tiles of a survey then line up.
pub(super) fn cells(bounds: Bounds, least: f64) -> [Axis; 2] {
    let [across, down] = bounds.map(|[low, high]| high - low);
    let least = least.max((across * down / MOST_CELLS).sqrt()).max(across.max(down) / LONGEST_SIDE);
    // A handful of points still make land.
    let least = least.min(across.max(down) / 4.0);
    let decade = libm::pow(10.0, libm::log10(least).floor());
    let round = [1.0, 1.25, 2.0, 2.5, 4.0, 5.0, 8.0].into_iter().find(|factor| factor * decade >= least);
    bounds.map(|range| covering(range, round.unwrap_or(10.0) * decade))
}

fn covering([low, high]: [f64; 2], step: f64) -> Axis {
    let (start, end) = ((low / step).floor(), (high / step).ceil());
    Axis { first: (start + 0.5) * step, step, count: ((end - start) as usize).max(1) }
}
