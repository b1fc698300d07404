//! Area-averages a grid one row at a time, so the source never has to be in memory.

/// The size that keeps the cells' shape as nearly as whole numbers allow.
pub(crate) fn reduced_size(source: [u32; 2], longest_side: u32) -> [u32; 2] {
    let longest = source[0].max(source[1]);
    let wanted = longest_side.max(2);
    if longest <= wanted {
        return source;
    }
    let shrink = f64::from(wanted - 1) / f64::from(longest - 1);
    source.map(|side| ((f64::from(side.saturating_sub(1)) * shrink).round() as u32).max(1) + 1)
}

/// The source samples under one reduced sample, along one axis.
pub(crate) struct FilterFootprint {
    pub first: usize,
    pub weights: Vec<f64>,
}

pub(crate) fn footprints(source: u32, reduced: u32) -> Vec<FilterFootprint> {
    let last = f64::from(source - 1);
    let step = last / f64::from(reduced - 1);
    let footprint = |index: u32| {
        let centre = f64::from(index) * last / f64::from(reduced - 1);
        // A footprint narrows evenly at an edge. Clipping one side would bend every slope there.
        let reach = (step / 2.0).min(centre + 0.5).min(last - centre + 0.5);
        let (from, to) = (centre + 0.5 - reach, centre + 0.5 + reach);
        let first = from as usize;
        let end = (to.ceil() as usize).min(source as usize);
        let weights = (first..end).map(|at| to.min(at as f64 + 1.0) - from.max(at as f64)).collect();
        FilterFootprint { first, weights }
    };
    (0..reduced).map(footprint).collect()
}

pub(crate) struct Reducer {
    columns: Vec<FilterFootprint>,
    rows: Vec<FilterFootprint>,
    source_row: usize,
    reduced_row: usize,
    /// For each source column, the weighted sum and the weight of its valid samples in the open row.
    sums: Vec<f64>,
    weights: Vec<f64>,
}

impl Reducer {
    pub(crate) fn new(source: [u32; 2], reduced: [u32; 2]) -> Self {
        Self {
            columns: footprints(source[0], reduced[0]),
            rows: footprints(source[1], reduced[1]),
            source_row: 0,
            reduced_row: 0,
            sums: vec![0.0; source[0] as usize],
            weights: vec![0.0; source[0] as usize],
        }
    }

    /// Appends any rows that this one completes. A result is a void only if all its sources are.
    pub(crate) fn push_row(&mut self, row: &[f32], reduced: &mut Vec<f32>) {
        while let Some(footprint) = self.rows.get(self.reduced_row) {
            let Some(offset) = self.source_row.checked_sub(footprint.first) else { break };
            let share = footprint.weights.get(offset).copied().unwrap_or(0.0);
            for ((sum, weight), &sample) in self.sums.iter_mut().zip(&mut self.weights).zip(row) {
                *sum += if sample.is_nan() { 0.0 } else { share * f64::from(sample) };
                *weight += if sample.is_nan() { 0.0 } else { share };
            }
            if offset + 1 < footprint.weights.len() {
                break;
            }
            reduced.extend(self.columns.iter().map(|column| {
                let total = |values: &[f64]| -> f64 {
                    values[column.first..].iter().zip(&column.weights).map(|(at, share)| at * share).sum()
                };
                (total(&self.sums) / total(&self.weights)) as f32
            }));
            self.sums.fill(0.0);
            self.weights.fill(0.0);
            self.reduced_row += 1;
        }
        self.source_row += 1;
    }
}
