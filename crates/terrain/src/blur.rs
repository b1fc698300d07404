//! A tent blur along one axis. The twin of `blur.wgsl`.

use glam::Vec2;

use crate::math::greater;
use crate::{Heightfield, MapParams};

twin_struct! {
    /// One pass of a blur.
    pub struct Blur {
        is_down: u32,
        /// Samples between taps.
        stride: i32,
        taps: i32,
        /// The weight that each tap loses against the one before.
        fall: f32,
    }
}

impl Blur {
    /// The two passes that part the small forms from the large, for the soften and sharpen brushes.
    pub fn for_relief(map: &MapParams) -> [Self; 2] {
        Self::both_ways(map.cell, map.size / 40.0)
    }

    pub(crate) fn both_ways(cell: Vec2, radius: f32) -> [Self; 2] {
        [0, 1].map(|axis| {
            let samples = (radius / cell[axis]).clamp(1.0, 4096.0);
            let stride = (samples / 7.0).ceil();
            Self {
                is_down: axis as u32,
                stride: stride as i32,
                taps: (samples / stride) as i32,
                fall: stride / samples,
            }
        })
    }
}

pub(crate) fn smoothed(land: &Heightfield, [across, down]: [Blur; 2]) -> Heightfield {
    blurred(&blurred(land, across), down)
}

fn blurred(land: &Heightfield, blur: Blur) -> Heightfield {
    let grid = land.grid;
    Heightfield::from_fn(grid, |column, row, sample| {
        let (place, count, step) =
            if blur.is_down == 1 { (row, grid.rows, grid.columns) } else { (column, grid.columns, 1) };
        // Near an edge both sides are cut short, so that a slope stays the same slope.
        let room = place.min(count - 1 - place) as i32;
        let own = land.heights[sample];
        let (mut sum, mut total) = (0.0, 1.0);
        for tap in 1..=blur.taps {
            let offset = (tap * blur.stride).min(room) as usize * step as usize;
            let weight = greater(1.0 - tap as f32 * blur.fall, 0.0);
            sum += weight * ((land.heights[sample - offset] - own) + (land.heights[sample + offset] - own));
            total += 2.0 * weight;
        }
        own + sum / total
    })
}
