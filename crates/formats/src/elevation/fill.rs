//! Stretches a membrane across each hole: Laplace's equation, solved from coarse to fine in linear time.

/// Each level only has to remove the creases left by doubling the one above it.
const SWEEPS: usize = 12;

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
    let ((near_x, far_x), (near_y, far_y)) = (pair(x, width), pair(y, coarse.len() / width));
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
