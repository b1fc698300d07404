//! Tiling pictures of soil, turf, litter, sand and snow, which give the ground its look from near by.
//!
//! They are drawn when the first picture needs them, so nothing is downloaded. They hold no colours, only how much of a
//! material's own colour and of an accent shows, so one set serves every palette. `close_up.wgsl` lays them on the ground.

mod canvas;
mod grounds;
mod noise;

use std::sync::{Arc, Mutex};

use burysu_gpu::{Extent, Gpu, Texture, Wgsl, wgsl};
use wgpu::{TextureFormat, TextureUsages};

use canvas::Mipmaps;

pub(crate) static SWATCH_LOOKUP: Wgsl = wgsl!("lookup.wgsl");

/// All of [`grounds::SWATCHES`], a slice each.
pub(crate) fn swatch_texture(gpu: &Gpu, side: u32) -> Texture {
    let swatches = swatches(side);
    let extent = Extent::Mipmapped([side, side, swatches.len() as u32]);
    let texture = gpu.texture("swatches", extent, TextureFormat::Rgba8Unorm, TextureUsages::empty());
    for (slice, levels) in (0..).zip(swatches.iter()) {
        for (level, texels) in (0..).zip(levels) {
            gpu.write_region(&texture, level, [0, 0, slice], side >> level, texels);
        }
    }
    texture
}

/// They never change, so every world of a process shares them.
fn swatches(side: u32) -> Arc<[Mipmaps]> {
    static DRAWN: Mutex<Vec<(u32, Arc<[Mipmaps]>)>> = Mutex::new(Vec::new());
    let mut drawn = DRAWN.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    if let Some((_, known)) = drawn.iter().find(|(own, _)| *own == side) {
        return known.clone();
    }
    let swatches: Arc<[Mipmaps]> =
        grounds::SWATCHES.iter().map(|draw| draw(side as usize).mipmaps()).collect();
    drawn.push((side, swatches.clone()));
    swatches
}

#[cfg(test)]
mod tests {
    use super::canvas::MEANS;
    use super::*;

    #[test]
    fn from_afar_every_swatch_is_level_and_has_the_materials_own_colour() {
        for (slice, levels) in swatches(256).iter().enumerate() {
            let mean = |channel: usize| {
                levels[0].iter().map(|texel| f32::from(texel[channel])).sum::<f32>() / levels[0].len() as f32
            };
            for (channel, wanted) in
                [128.0, 128.0, MEANS[0] * 255.0, MEANS[1] * 255.0].into_iter().enumerate()
            {
                let found = [mean(channel), levels[8][0][channel].into()];
                assert!(
                    found.iter().all(|mean| (mean - wanted).abs() < 1.5),
                    "{slice}, {channel}: {found:?}"
                );
            }
        }
    }
}
