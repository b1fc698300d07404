//! Finds voids that are plainly the sea and gives them a floor.

use super::{neighbours, valid_range};

/// A sea reaches the grid's edge and covers at least this share of the samples.
const LEAST_AREA: f64 = 0.01;
/// At least half of a sea's shore lies in this lowest share of the land's height range.
const LOW_SHORE: f64 = 0.05;
/// Land that comes no lower has no coast, and its voids are only the edge of a survey.
const HIGHEST_COAST_M: f64 = 50.0;
/// How far under the lowest land the floor settles, as a share of the height range.
const DEPTH: f64 = 0.005;
/// Samples from the shore at which the floor is half way down.
const SHELF: f64 = 6.0;

/// `to_metres` is the samples' scale and offset, if they are known.
pub(super) fn lay_floor(samples: &mut [f32], width: usize, to_metres: Option<[f64; 2]>) {
    let Some([low, high]) = valid_range(samples).map(|range| range.map(f64::from)) else { return };
    if to_metres.is_some_and(|[scale, offset]| low * scale + offset > HIGHEST_COAST_M) {
        return;
    }
    let total = samples.len();
    let edge = (0..total).step_by(width).flat_map(|start| [start, start + width - 1]);
    let mut seen = vec![false; total];
    let mut seas = Vec::new();
    for start in edge.chain(0..width).chain(total - width..total) {
        if samples[start].is_nan() && !seen[start] {
            let void = Void::flood(samples, width, start, low + LOW_SHORE * (high - low), &mut seen);
            if void.is_sea(total) {
                seas.push(void.members);
            }
        }
    }
    if seas.is_empty() {
        return;
    }
    // A file that has some seabed of its own needs no deeper one.
    let sea_level = to_metres.map_or(low, |[scale, offset]| -offset / scale);
    let depth = (DEPTH * (high - low) - (sea_level - low).max(0.0)).max(0.0);
    let distances = distances_to_land(samples, width);
    for at in seas.into_iter().flatten() {
        let distance = f64::from(distances[at as usize]);
        let floor = low - depth * distance / (distance + SHELF);
        samples[at as usize] = (floor as f32).max(f32::MIN);
    }
}

/// One connected run of voids.
struct Void {
    members: Vec<u32>,
    shore: usize,
    low_shore: usize,
}

impl Void {
    fn flood(samples: &[f32], width: usize, start: usize, low_ground: f64, seen: &mut [bool]) -> Self {
        let mut void = Self { members: vec![start as u32], shore: 0, low_shore: 0 };
        seen[start] = true;
        let mut next = 0;
        while let Some(&at) = void.members.get(next) {
            next += 1;
            for beside in neighbours(at as usize, width, samples.len()) {
                if !samples[beside].is_nan() {
                    void.shore += 1;
                    void.low_shore += usize::from(f64::from(samples[beside]) <= low_ground);
                } else if !std::mem::replace(&mut seen[beside], true) {
                    void.members.push(beside as u32);
                }
            }
        }
        void
    }

    fn is_sea(&self, total: usize) -> bool {
        self.members.len() as f64 >= LEAST_AREA * total as f64 && 2 * self.low_shore >= self.shore
    }
}

/// A two-pass chamfer distance, in samples. The second pass is the first on the grid turned half round.
fn distances_to_land(samples: &[f32], width: usize) -> Vec<f32> {
    let mut distances: Vec<f32> = samples.iter().map(|at| if at.is_nan() { f32::MAX } else { 0.0 }).collect();
    for _ in 0..2 {
        let mut above = vec![f32::MAX; width + 2];
        for row in distances.chunks_exact_mut(width) {
            let mut west = f32::MAX;
            for (distance, north) in row.iter_mut().zip(above.windows(3)) {
                let diagonal = north[0].min(north[2]) + std::f32::consts::SQRT_2;
                west = distance.min(west.min(north[1]) + 1.0).min(diagonal);
                *distance = west;
            }
            above[1..=width].copy_from_slice(row);
        }
        distances.reverse();
    }
    distances
}
