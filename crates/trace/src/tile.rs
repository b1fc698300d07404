//! Cuts a large picture into overlapping tiles, which are traced one after another.

use std::ops::Range;

use burysu_world::shading::tone::BLOOM_REACH;

use crate::settings::RenderSettings;

/// Tiles begin at multiples of this, so that the same blocks of pixels stop together as in the whole picture.
const BLOCK: u32 = 16;
/// In pixels.
const DENOISER_REACH: u32 = 9;

/// As far as the denoiser and then the bloom look, so that a tile's kept pixels are the same as the whole picture's.
fn margin(picture: [u32; 2]) -> u32 {
    (DENOISER_REACH + (picture[0].max(picture[1]) as f32 * BLOOM_REACH).ceil() as u32).next_multiple_of(BLOCK)
}

/// A rectangle of the picture that is traced at one time.
#[derive(Clone, Copy)]
pub(crate) struct Tile {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    /// The left, top, width and height of what is kept. The rest is there to be looked at.
    pub kept: [u32; 4],
}

impl Tile {
    /// Those that cover the region, row by row.
    pub fn all(settings: &RenderSettings) -> Vec<Self> {
        let [left, top, width, height] = settings.region;
        // The most that margins and rounding add to a side.
        let overlap = 2 * (margin(settings.size) + BLOCK);
        let fits_one =
            u64::from(width + overlap) * u64::from(height + overlap) <= settings.tile_pixels.into();
        let longest = settings.tile_pixels.isqrt().max(overlap + BLOCK) - overlap;
        let cuts = |start: u32, length: u32| {
            let step = if fits_one { length } else { length.div_ceil(length.div_ceil(longest)) };
            let end = start + length;
            (start..end).step_by(step as usize).map(move |from| from..end.min(from + step))
        };
        cuts(top, height)
            .flat_map(|rows| {
                cuts(left, width).map(move |columns| Self::round(columns, rows.clone(), settings.size))
            })
            .collect()
    }

    fn round(columns: Range<u32>, rows: Range<u32>, picture: [u32; 2]) -> Self {
        let widened = |kept: &Range<u32>, side: u32| {
            kept.start.saturating_sub(margin(picture)) / BLOCK * BLOCK
                ..(kept.end + margin(picture)).next_multiple_of(BLOCK).min(side)
        };
        let traced = [widened(&columns, picture[0]), widened(&rows, picture[1])];
        Self {
            corner: traced.each_ref().map(|range| range.start),
            size: traced.each_ref().map(|range| range.end - range.start),
            kept: [columns.start, rows.start, columns.end - columns.start, rows.end - rows.start],
        }
    }

    pub fn pixels(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    /// Takes something from each of the kept pixels.
    pub fn crop<T, U>(&self, pixels: &[T], take: impl Fn(&T) -> U) -> Vec<U> {
        let [left, top, width, height] = self.kept.map(|value| value as usize);
        let rows = pixels.chunks(self.size[0] as usize).skip(top - self.corner[1] as usize).take(height);
        rows.flat_map(|row| &row[left - self.corner[0] as usize..][..width]).map(take).collect()
    }
}
