//! The grid that a mosaic is gathered on. Tiles are averaged down as they come, in any order.

use std::ops::Range;

use glam::{DVec2, I64Vec2};

use super::frame::{Frame, Mapping, Window};
use crate::elevation::reduce::{FilterFootprint, footprints};

/// A sample with this share of its footprint is complete.
const COMPLETE: f32 = 0.9999;

pub(super) struct Canvas {
    pub frame: Frame,
    /// NaN where nothing has come.
    pub samples: Vec<f32>,
    /// Whether a tile lies there, even one with a void.
    pub is_covered: Vec<bool>,
    /// The share of each sample's footprint that has come.
    shares: Vec<f32>,
    /// Of its columns and rows, on the lattice. The weights of each sum to 1.
    footprints: [Vec<FilterFootprint>; 2],
}

impl Canvas {
    /// Of `size` samples, over the whole of a lattice.
    pub fn new(lattice: Frame, size: [u32; 2]) -> Self {
        let mut footprints = [0, 1].map(|axis| footprints(lattice.size[axis], size[axis]));
        for FilterFootprint { weights, .. } in footprints.iter_mut().flatten() {
            let total: f64 = weights.iter().sum();
            weights.iter_mut().for_each(|weight| *weight /= total);
        }
        let count = size[0] as usize * size[1] as usize;
        Self {
            frame: lattice.respaced(size),
            samples: vec![f32::NAN; count],
            is_covered: vec![false; count],
            shares: vec![0.0; count],
            footprints,
        }
    }

    /// The columns or rows whose footprints touch a window of the lattice.
    fn touching(&self, window: Window, axis: usize) -> Range<usize> {
        let all = &self.footprints[axis];
        all.partition_point(|each| each.first + each.weights.len() <= window.first[axis] as usize)
            ..all.partition_point(|each| each.first < window.end[axis] as usize)
    }

    pub fn cover(&mut self, window: Window) {
        let columns = self.touching(window, 0);
        for row in self.touching(window, 1) {
            self.is_covered[row * self.footprints[0].len()..][columns.clone()].fill(true);
        }
    }

    /// Takes samples of the lattice. None may come twice.
    pub fn add(&mut self, window: Window, samples: &[f32]) {
        let width = window.size()[0] as usize;
        let (mut sums, mut weights) = (vec![0.0; width], vec![0.0; width]);
        let columns = self.touching(window, 0);
        for row in self.touching(window, 1) {
            // Adding to minus zero changes no number, not even minus zero.
            sums.fill(-0.0);
            weights.fill(0.0);
            let (first, shares) = within(&self.footprints[1][row], window, 1);
            for (line, share) in samples[first * width..].chunks_exact(width).zip(shares) {
                for ((sum, weight), &sample) in sums.iter_mut().zip(&mut weights).zip(line) {
                    *sum += if sample.is_nan() { 0.0 } else { share * f64::from(sample) };
                    *weight += if sample.is_nan() { 0.0 } else { *share };
                }
            }
            for column in columns.clone() {
                let (first, shares) = within(&self.footprints[0][column], window, 0);
                let total = |values: &[f64]| -> f64 {
                    values[first..].iter().zip(shares).map(|(value, share)| value * share).sum()
                };
                let (mut sum, mut weight) = (total(&sums), total(&weights));
                let at = row * self.footprints[0].len() + column;
                if self.shares[at] > 0.0 {
                    sum += f64::from(self.samples[at]) * f64::from(self.shares[at]);
                    weight += f64::from(self.shares[at]);
                }
                (self.samples[at], self.shares[at]) = ((sum / weight) as f32, weight as f32);
            }
        }
    }

    /// Resamples another canvas into what is not yet complete here, and says whether it gave anything.
    pub fn fill_from(&mut self, other: &Self) -> bool {
        let whole = Window::of_size(self.frame.size);
        let bounds = Mapping::unbroken(&other.frame, &self.frame).bounds();
        let Some(window) = bounds.and_then(|bounds| bounds.grown(I64Vec2::ONE).shared(whole)) else {
            return false;
        };
        let mapping = Mapping::new(&self.frame, &other.frame);
        let others = Window::of_size(other.frame.size);
        let mut mapped = vec![None; window.size()[0] as usize];
        let mut has_given = false;
        for row in window.first.y..window.end.y {
            let first = window.first.with_y(row);
            mapping.row(first.as_dvec2(), &mut mapped);
            for (at, position) in (whole.index(first)..).zip(&mapped) {
                let Some(position) = position.filter(|_| self.shares[at] < COMPLETE) else { continue };
                let nearest = (position + 0.5).floor().as_i64vec2();
                if others.contains(nearest) && other.is_covered[others.index(nearest)] {
                    self.is_covered[at] = true;
                    if !other.samples[others.index(nearest)].is_nan() {
                        (self.samples[at], self.shares[at]) = (other.interpolated(position), 1.0);
                        has_given = true;
                    }
                }
            }
        }
        has_given
    }

    /// At a position whose nearest sample is no void.
    fn interpolated(&self, position: DVec2) -> f32 {
        let whole = Window::of_size(self.frame.size);
        let get =
            |at: I64Vec2| if whole.contains(at) { self.samples[whole.index(at)].into() } else { f64::NAN };
        let corner = position.floor().as_i64vec2();
        let share = position - position.floor();
        let block =
            [-1, 0, 1, 2].map(|down| [-1, 0, 1, 2].map(|across| get(corner + I64Vec2::new(across, down))));
        let height = cubic(block.map(|row| cubic(row, share.x)), share.y);
        let inner = [block[1][1], block[1][2], block[2][1], block[2][2]];
        if inner.iter().all(|sample| !sample.is_nan()) {
            let [low, high] = [f64::min, f64::max].map(|pick| inner.into_iter().fold(f64::NAN, pick));
            return height.clamp(low, high) as f32;
        }
        // The slope is carried on to the rim of the last pixel, since a level rim would show as a seam.
        let nearest = (position + 0.5).floor().as_i64vec2();
        let slope = [I64Vec2::X, I64Vec2::Y].map(|step| {
            let [before, here, after] = [nearest - step, nearest, nearest + step].map(get);
            [(after - before) / 2.0, after - here, here - before]
                .into_iter()
                .find(|rise| !rise.is_nan())
                .unwrap_or(0.0)
        });
        (get(nearest) + DVec2::from(slope).dot(position - nearest.as_dvec2())) as f32
    }
}

/// Catmull-Rom's curve between the middle two. A void at either end is taken to continue their line.
fn cubic([before, from, to, after]: [f64; 4], share: f64) -> f64 {
    let before = if before.is_nan() { 2.0 * from - to } else { before };
    let after = if after.is_nan() { 2.0 * to - from } else { after };
    let bend = 2.0 * before - 5.0 * from + 4.0 * to - after + share * (3.0 * (from - to) + after - before);
    from + 0.5 * share * (to - before + share * bend)
}

/// The part of a footprint inside a window that it touches: its first sample there, and its weights.
fn within(footprint: &FilterFootprint, window: Window, axis: usize) -> (usize, &[f64]) {
    let [first, end] = [window.first, window.end].map(|at| at[axis] as usize);
    let weights = &footprint.weights[..footprint.weights.len().min(end - footprint.first)];
    (footprint.first.saturating_sub(first), &weights[first.saturating_sub(footprint.first)..])
}
