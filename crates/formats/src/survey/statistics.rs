//! The summary of a mosaic, taken as its tiles go by.

use glam::I64Vec2;

use super::frame::Window;
use crate::elevation::range::valid_range;
use crate::{HeightUnit, Summary};

pub(super) struct Statistics {
    whole: Window,
    range: [f32; 2],
    sum: f64,
    count: u64,
    corners: [Option<f32>; 4],
}

impl Statistics {
    pub fn new(size: [u32; 2]) -> Self {
        Self {
            whole: Window::of_size(size),
            range: [f32::MAX, f32::MIN],
            sum: 0.0,
            count: 0,
            corners: [None; 4],
        }
    }

    /// Says whether there was any height among the samples. None may come twice.
    pub fn add(&mut self, window: Window, samples: &[f32]) -> bool {
        let Some([low, high]) = valid_range(samples) else { return false };
        self.range = [self.range[0].min(low), self.range[1].max(high)];
        for &sample in samples.iter().filter(|sample| !sample.is_nan()) {
            self.sum += f64::from(sample);
            self.count += 1;
        }
        let last = self.whole.end - 1;
        let corners = [I64Vec2::ZERO, last.with_y(0), last.with_x(0), last];
        for (corner, at) in self.corners.iter_mut().zip(corners).filter(|&(_, at)| window.contains(at)) {
            *corner = corner.or(Some(samples[window.index(at)]).filter(|sample| !sample.is_nan()));
        }
        true
    }

    /// For a lattice of `size` over the same ground. `None` if there was no height at all.
    pub fn summary(&self, size: [u32; 2], unit: HeightUnit, cell_m: Option<[f64; 2]>) -> Option<Summary> {
        let height = |stored: f64| match unit {
            HeightUnit::Metres { scale, offset } => stored * scale + offset,
            _ => stored,
        };
        let voids = (self.whole.count() - self.count) as f64 / self.whole.count() as f64;
        (self.count > 0).then(|| Summary {
            width: size[0],
            height: size[1],
            min: height(self.range[0].into()),
            max: height(self.range[1].into()),
            mean: height(self.sum / self.count as f64),
            nodata: (voids * Window::of_size(size).count() as f64).round() as usize,
            cell_m,
            corners: self.corners.map(|corner| corner.map(|stored| height(stored.into()))),
        })
    }
}
