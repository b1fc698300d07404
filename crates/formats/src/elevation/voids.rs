//! Fills the voids of a grid, which are NaN.
//!
//! Surveys leave out the sea, and closing that from its rim would raise a plateau at the height of the shore. So a
//! large void that touches the edge and has a low shore first gets a floor, which shelves away from the land.
//!
//! Every other hole gets a membrane stretched across it, which is Laplace's equation. Relaxation alone would take as
//! many sweeps as a hole is wide, squared. Instead the grid is halved until nothing is missing, and each finer level
//! starts from the coarser one's answer, so that the whole takes linear time.

use super::range::valid_range;

/// Each level only has to remove the creases left by doubling the one above it.
const SWEEPS: usize = 12;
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

/// The indices beside `at` in a row-major grid of `total` samples.
fn neighbours(at: usize, width: usize, total: usize) -> impl Iterator<Item = usize> {
    let x = at % width;
    let west = (x > 0).then(|| at - 1);
    let east = (x + 1 < width).then_some(at + 1);
    let south = (at + width < total).then_some(at + width);
    [west, east, at.checked_sub(width), south].into_iter().flatten()
}

/// Replaces every NaN. A grid of nothing but voids becomes zero.
pub(super) fn close_holes(samples: &mut [f32], width: usize) {
    if !samples.iter().any(|sample| sample.is_nan()) {
        return;
    }
    if let [only] = samples {
        *only = 0.0;
        return;
    }
    let coarse_width = width.div_ceil(2);
    let mut coarse = halve(samples, width);
    close_holes(&mut coarse, coarse_width);

    let mut holes = Vec::new();
    for (y, row) in samples.chunks_exact_mut(width).enumerate() {
        for (x, sample) in row.iter_mut().enumerate().filter(|(_, sample)| sample.is_nan()) {
            *sample = enlarged(&coarse, coarse_width, x, y);
            holes.push([x as u32, y as u32]);
        }
    }
    // Red-black order: neighbours in a pass never wait on each other, and no direction is favoured.
    let (red, black): (Vec<_>, Vec<_>) = holes.into_iter().partition(|[x, y]| (x + y) % 2 == 0);
    for _ in 0..SWEEPS {
        relax(samples, width, &red);
        relax(samples, width, &black);
    }
}

/// Averages the known samples of each 2 x 2 block.
fn halve(samples: &[f32], width: usize) -> Vec<f32> {
    let mut coarse = Vec::with_capacity(samples.len() / 4 + width);
    for rows in samples.chunks(2 * width) {
        let (north, south) = (&rows[..width], &rows[rows.len() - width..]);
        coarse.extend(north.chunks(2).zip(south.chunks(2)).map(|(north, south)| {
            let known = north.iter().chain(south).filter(|sample| !sample.is_nan());
            let (sum, count) = known.fold((0.0, 0.0), |(sum, count), &at| (sum + f64::from(at), count + 1.0));
            (sum / count) as f32
        }));
    }
    coarse
}

/// The coarse grid, read bilinearly at a fine sample.
fn enlarged(coarse: &[f32], width: usize, x: usize, y: usize) -> f32 {
    let pair = |at: usize, count: usize| {
        let far = if at.is_multiple_of(2) { (at / 2).saturating_sub(1) } else { at / 2 + 1 };
        (at / 2, far.min(count - 1))
    };
    let (near_x, far_x) = pair(x, width);
    let (near_y, far_y) = pair(y, coarse.len() / width);
    let along = |y: usize| 0.75 * coarse[y * width + near_x] + 0.25 * coarse[y * width + far_x];
    0.75 * along(near_y) + 0.25 * along(far_y)
}

fn relax(samples: &mut [f32], width: usize, holes: &[[u32; 2]]) {
    let height = samples.len() / width;
    for hole in holes {
        let [x, y] = hole.map(|at| at as usize);
        let around = [
            (x.saturating_sub(1), y),
            ((x + 1).min(width - 1), y),
            (x, y.saturating_sub(1)),
            (x, (y + 1).min(height - 1)),
        ];
        samples[y * width + x] = around.iter().map(|(x, y)| 0.25 * samples[y * width + x]).sum();
    }
}
