//! Models' pictures as the slices of one texture, for the rasteriser and the tracer.

use std::borrow::Cow;

use burysu_geometry::{Model, PICTURE_SIDE, PictureMaps, Texturing, halved};
use burysu_gpu::{Extent, Gpu, Texture, Tier};
use wgpu::{TextureFormat, TextureUsages};

/// The slices that any device can make.
const MOST_SLICES: usize = 256;

/// Squares of pixels, which may differ in size. A picture's relief and its emission follow it, if it has them.
#[derive(Default)]
pub struct PictureStack<'a> {
    slices: Vec<&'a [[u8; 4]]>,
}

/// Where one of a model's pictures lies in a stack.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    slice: usize,
    maps: Option<&'a PictureMaps>,
}

impl Slot<'_> {
    /// For a vertex whose picture has this slot, or found no room.
    pub fn texturing(slot: Option<Self>, own: Texturing) -> Texturing {
        let moved = own.with_picture(slot.map(|slot| slot.slice));
        slot.and_then(|slot| slot.maps).map_or(moved, |maps| moved.with_maps(maps))
    }
}

impl<'a> PictureStack<'a> {
    /// Adds one of a model's pictures, unless it is there already. `None` if there is no room.
    pub fn add(&mut self, model: &'a Model, picture: usize, with_maps: bool) -> Option<Slot<'a>> {
        let maps = model.maps_of(picture).filter(|_| with_maps).map(|maps| &**maps);
        let own = match maps {
            Some(maps) => [Some(&maps.colour), maps.relief.as_ref(), maps.emission.as_ref()],
            None => [Some(model.pictures.get(picture)?), None, None],
        };
        let own = Vec::from_iter(own.into_iter().flatten().map(Vec::as_slice));
        // The variants of one file have the same pictures.
        let is_same = |known: &[&[[u8; 4]]]| {
            known.iter().zip(&own).all(|(&one, &other)| std::ptr::eq(one, other) || one == other)
        };
        if let Some(slice) = self.slices.windows(own.len()).position(is_same) {
            return Some(Slot { slice, maps });
        }
        let slice = self.slices.len();
        (slice + own.len() <= MOST_SLICES).then(|| {
            self.slices.extend(own);
            Slot { slice, maps }
        })
    }

    /// At the size of the largest, or as near to it as the device has room for.
    pub fn upload(&self, gpu: &Gpu, has_mipmaps: bool) -> Texture {
        let most_pixels: usize = if gpu.tier == Tier::High { 96 << 20 } else { 16 << 20 };
        let mut side = self.slices.iter().map(|pixels| pixels.len().isqrt()).max().unwrap_or(1);
        while side * side * self.slices.len() > most_pixels && side > PICTURE_SIDE as usize {
            side /= 2;
        }
        // Compatibility mode takes a texture of one slice for a flat one.
        let size = [side, side, self.slices.len().max(2)].map(|count| count as u32);
        let extent = if has_mipmaps { Extent::Mipmapped(size) } else { Extent::Layers(size) };
        let texture = gpu.texture("pictures", extent, TextureFormat::Rgba8Unorm, TextureUsages::empty());
        for (slice, &pixels) in (0..).zip(&self.slices) {
            let mut pixels = Cow::Borrowed(pixels);
            for level in 0..texture.mip_level_count() {
                while pixels.len().isqrt() != side >> level {
                    pixels =
                        if pixels.len().isqrt() > side >> level { halved(&pixels) } else { doubled(&pixels) }
                            .into();
                }
                gpu.write_region(&texture, level, [0, 0, slice], size[0] >> level, &pixels);
            }
        }
        texture
    }
}

fn mean(pixels: [[u8; 4]; 4]) -> [u8; 4] {
    std::array::from_fn(|channel| {
        ((pixels.iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>() + 2) / 4) as u8
    })
}

/// Each new pixel leans towards the two neighbours on its own sides.
fn doubled(pixels: &[[u8; 4]]) -> Vec<[u8; 4]> {
    let side = pixels.len().isqrt();
    let beside = |at: usize| (at / 2 + at % 2 * 2).clamp(1, side) - 1;
    let pixel = |(row, column): (usize, usize)| {
        let own = pixels[row / 2 * side + column / 2];
        mean([own, own, pixels[beside(row) * side + column / 2], pixels[row / 2 * side + beside(column)]])
    };
    (0..2 * side).flat_map(|row| (0..2 * side).map(move |column| (row, column))).map(pixel).collect()
}
