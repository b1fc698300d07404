//! The part of a picture that lies over the land, averaged down as its pixels arrive.

use glam::{DVec2, IVec2, UVec2, Vec4};

use crate::error::FormatError;

const MOST_PIXELS: u64 = 80 << 20;

pub(super) struct Region {
    /// In the picture's pixels.
    first: UVec2,
    end: UVec2,
    /// Each of its own pixels is the mean of so many a side.
    shrink: u32,
    sides: UVec2,
    /// Colours times alpha, and alpha, in 256ths of a level. Each pixel adds its share.
    means: Vec<[u16; 4]>,
}

impl Region {
    /// Round two corners, in a picture of this size.
    pub fn new([low, high]: [DVec2; 2], size: UVec2, shrink: u32) -> Result<Self, FormatError> {
        let margin = f64::from(shrink);
        let first = (low - margin).as_uvec2().min(size - 1);
        let end = (high + margin).ceil().as_uvec2().clamp(first + 1, size);
        let sides = (end - first).map(|side| side.div_ceil(shrink));
        let [width, height] = sides.as_u64vec2().to_array();
        if width * height > MOST_PIXELS {
            return Err(FormatError::TooLarge { width, height, limit: "80 million pixels over the land" });
        }
        Ok(Self { first, end, shrink, sides, means: vec![[0; 4]; (width * height) as usize] })
    }

    /// Whether any of a rectangle of the picture is wanted.
    pub fn meets(&self, corner: UVec2, size: UVec2) -> bool {
        corner.cmplt(self.end).all() && corner.saturating_add(size).cmpgt(self.first).all()
    }

    /// Takes rows of so many pixels, the first of which lies at `corner`.
    pub fn add(&mut self, corner: UVec2, width: u32, pixels: &[[u8; 4]]) {
        // No more than 8 by 8 of a block count, so that each one's share keeps its digits.
        let stride = self.shrink.div_ceil(8);
        let length = self.end - self.first;
        let counted =
            |block: u32, length: u32| self.shrink.min(length - block * self.shrink).div_ceil(stride);
        for (row, line) in (corner.y..self.end.y).zip(pixels.chunks_exact(width as usize)) {
            let Some(y) = row.checked_sub(self.first.y).filter(|y| (y % self.shrink).is_multiple_of(stride))
            else {
                continue;
            };
            for (column, &[red, green, blue, alpha]) in (corner.x..self.end.x).zip(line) {
                let x = column.checked_sub(self.first.x).filter(|x| (x % self.shrink).is_multiple_of(stride));
                let Some(x) = x else { continue };
                let block = UVec2::new(x, y) / self.shrink;
                let count = counted(block.x, length.x) * counted(block.y, length.y);
                let mean = &mut self.means[(block.y * self.sides.x + block.x) as usize];
                for (sum, level) in mean.iter_mut().zip([red, green, blue, 255]) {
                    *sum += (u32::from(level) * u32::from(alpha) * 256 / (255 * count)) as u16;
                }
            }
        }
    }

    /// At a position in the picture. Beyond it, all is clear.
    pub fn sample(&self, position: DVec2) -> [u8; 4] {
        /// In pixels. A picture of just the land may end a rounding error short of it.
        const SLACK: f64 = 0.51;
        let is_inside =
            position.cmpge(self.first.as_dvec2() - SLACK) & position.cmple(self.end.as_dvec2() + SLACK);
        if !is_inside.all() {
            return [0; 4];
        }
        let place = (position - self.first.as_dvec2()) / f64::from(self.shrink) - 0.5;
        let within = (place - place.floor()).as_vec2();
        let [north_west, north_east, south_west, south_east] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|step| {
                let at = (place.floor().as_ivec2() + step)
                    .clamp(IVec2::ZERO, self.sides.as_ivec2() - 1)
                    .as_uvec2();
                Vec4::from(self.means[(at.y * self.sides.x + at.x) as usize].map(f32::from))
            });
        let mean =
            north_west.lerp(north_east, within.x).lerp(south_west.lerp(south_east, within.x), within.y);
        let colour = mean.truncate() * 255.0 / mean.w.max(1.0);
        (colour.extend(mean.w / 256.0) + 0.5).as_u8vec4().to_array()
    }
}
