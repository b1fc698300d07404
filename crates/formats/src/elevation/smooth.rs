//! Finds a smooth surface that would round to the stored levels.

/// Enough to spread a step over about ten samples.
const PASSES: usize = 24;

pub(super) fn remove_terraces(samples: &mut Vec<f32>, width: usize) {
    let steps = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs());
    let Some(level) = steps.filter(|&step| step > 0.0).reduce(f32::min) else { return };
    let stored = samples.clone();
    let mut next = samples.clone();
    let last_row = samples.len() / width - 1;
    for _ in 0..PASSES {
        for (y, (line, stored)) in next.chunks_exact_mut(width).zip(stored.chunks_exact(width)).enumerate() {
            let [north, own, south] =
                [y.saturating_sub(1), y, (y + 1).min(last_row)].map(|row| &samples[row * width..][..width]);
            for x in 0..width {
                let around = north[x] + south[x] + own[x.saturating_sub(1)] + own[(x + 1).min(width - 1)];
                line[x] = ((own[x] + around) * 0.2).max(stored[x] - level * 0.5).min(stored[x] + level * 0.5);
            }
        }
        std::mem::swap(samples, &mut next);
    }
}
