//! How pictures colour triangles and cut holes in them. `shading/texturing.wgsl` does the same on the GPU.

use std::collections::VecDeque;

use glam::{Vec2, Vec4};

/// Pixels along each side of a model's pictures.
pub const PICTURE_SIDE: u32 = 512;

/// The square root of the albedo, then alpha, row by row.
pub type Image = Vec<[u8; 4]>;

/// The maps of a material that has more than a small picture of its colour. All are one square.
#[derive(Debug, PartialEq)]
pub struct PictureMaps {
    /// The same picture at its full size.
    pub colour: Image,
    /// The normal's x and y, with green up; then roughness and metal.
    pub relief: Option<Image>,
    /// The square root of its colour, then 32 times the base 2 logarithm of its strength.
    pub emission: Option<Image>,
}

/// What lies beyond a picture's edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    #[default]
    Opaque,
    /// There is a hole wherever alpha is less than this.
    Mask(f32),
    Blend,
}

/// A triangle's picture and the use of its alpha, in four bytes. The default is opaque, with no picture.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Texturing {
    /// From 1; 0 for none.
    picture: u16,
    /// Two bits for each wrap, then one each for blending, relief and emission.
    modes: u8,
    cutoff: u8,
}

const BLEND: u8 = 16;
const RELIEF: u8 = 32;
const EMISSION: u8 = 64;

impl Texturing {
    pub fn new(picture: Option<usize>, [across, down]: [Wrap; 2], alpha: AlphaMode) -> Self {
        let (blend, cutoff) = match alpha {
            AlphaMode::Opaque => (0, 0),
            AlphaMode::Mask(cutoff) => (0, (cutoff * 255.0).ceil() as u8),
            AlphaMode::Blend => (BLEND, 0),
        };
        Self { picture: 0, modes: across as u8 | (down as u8) << 2 | blend, cutoff }.with_picture(picture)
    }

    pub fn with_picture(self, picture: Option<usize>) -> Self {
        Self { picture: picture.map_or(0, |index| index as u16 + 1), ..self }
    }

    /// Says which maps follow its picture in a texture.
    pub fn with_maps(self, maps: &PictureMaps) -> Self {
        let flags =
            (RELIEF * u8::from(maps.relief.is_some())) | (EMISSION * u8::from(maps.emission.is_some()));
        Self { modes: self.modes | flags, ..self }
    }

    pub fn picture(self) -> Option<usize> {
        usize::from(self.picture).checked_sub(1)
    }

    pub fn wrap(self) -> [Wrap; 2] {
        [self.modes & 3, self.modes >> 2 & 3].map(|bits| match bits {
            0 => Wrap::Repeat,
            1 => Wrap::Clamp,
            _ => Wrap::Mirror,
        })
    }

    pub fn alpha(self) -> AlphaMode {
        match (self.modes & BLEND, self.cutoff) {
            (0, 0) => AlphaMode::Opaque,
            // Half a level lower, so that rounding cannot make a hole of alpha that equals the cutoff.
            (0, cutoff) => AlphaMode::Mask((f32::from(cutoff) - 0.5) / 255.0),
            _ => AlphaMode::Blend,
        }
    }

    /// `chance`, from 0 to 1, decides for a blended surface.
    pub(crate) fn is_hole(self, alpha: f32, chance: f32) -> bool {
        match self.alpha() {
            AlphaMode::Opaque => false,
            AlphaMode::Mask(cutoff) => alpha < cutoff,
            AlphaMode::Blend => alpha <= chance,
        }
    }

    /// Filtered, from 0 to 1.
    pub(crate) fn sample(self, pictures: &[Image], place: Vec2) -> Vec4 {
        let Some(picture) = self.picture().map(|index| &pictures[index]) else { return Vec4::ONE };
        // In 256ths of a pixel, as a GPU has it.
        let [x, y] = (place * (256 * PICTURE_SIDE) as f32 - 128.0).to_array().map(|at| at as i64);
        let [across, down] = self.wrap();
        let side = i64::from(PICTURE_SIDE);
        let wrapped = |at: i64, wrap: Wrap| match wrap {
            Wrap::Repeat => at.rem_euclid(side),
            Wrap::Clamp => at.clamp(0, side - 1),
            Wrap::Mirror => at.rem_euclid(2 * side).min((-1 - at).rem_euclid(2 * side)),
        };
        let texel = |column: i64, row: i64| {
            let [red, green, blue, alpha] =
                picture[(wrapped(row, down) * side + wrapped(column, across)) as usize];
            Vec4::new(red.into(), green.into(), blue.into(), alpha.into())
        };
        let along = |row: i64| texel(x >> 8, row).lerp(texel((x >> 8) + 1, row), (x & 255) as f32 / 256.0);
        along(y >> 8).lerp(along((y >> 8) + 1), (y & 255) as f32 / 256.0) / 255.0
    }
}

/// Gives each clear pixel of a square the colour of the nearest that is not, since filtering mixes them.
pub fn bleed(picture: &mut [[u8; 4]]) {
    let side = picture.len().isqrt();
    let mut has_colour = Vec::from_iter(picture.iter().map(|pixel| pixel[3] >= 8));
    let mut waiting = VecDeque::from_iter((0..picture.len()).filter(|&index| has_colour[index]));
    while let Some(index) = waiting.pop_front() {
        let column = index % side;
        let row = index / side;
        let [red, green, blue, _] = picture[index];
        for (across, down) in [(1, 0), (side - 1, 0), (0, 1), (0, side - 1)] {
            let next = (row + down) % side * side + (column + across) % side;
            if !std::mem::replace(&mut has_colour[next], true) {
                picture[next] = [red, green, blue, picture[next][3]];
                waiting.push_back(next);
            }
        }
    }
}

/// The next mipmap of a square whose side is even.
pub fn halved(texels: &[[u8; 4]]) -> Vec<[u8; 4]> {
    let side = texels.len().isqrt();
    // All four channels are summed at once, in 16 bits each.
    let spread = |texel: [u8; 4]| u64::from_le_bytes([texel[0], 0, texel[1], 0, texel[2], 0, texel[3], 0]);
    let mut half = Vec::with_capacity(texels.len() / 4);
    for row in (0..texels.len()).step_by(2 * side) {
        for at in (row..row + side).step_by(2) {
            let sum = spread(texels[at])
                + spread(texels[at + 1])
                + spread(texels[at + side])
                + spread(texels[at + side + 1]);
            let mean = ((sum + 0x0002_0002_0002_0002) >> 2).to_le_bytes();
            half.push([mean[0], mean[2], mean[4], mean[6]]);
        }
    }
    half
}
