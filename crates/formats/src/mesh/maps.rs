//! What a material has beside its colour: normal, roughness, metal and emission, packed at one size.

use burysu_scene::Colour;
use glam::Vec3;

use crate::{AlphaMode, Bitmap};

/// The least and the most pixels along a side.
const SIDES: [u32; 2] = [512, 2048];

/// A material's pictures at their full size, which is the same square for all three.
#[derive(Debug, Clone, PartialEq)]
pub struct MaterialMaps {
    pub colour: Bitmap,
    /// The normal's x and y, with green up; then roughness and metal.
    pub relief: Option<Bitmap>,
    /// sRGB, with alpha at 32 times the base 2 logarithm of its strength.
    pub emission: Option<Bitmap>,
}

/// One channel of a picture, or 1 without it, times a factor.
pub(super) struct Channel {
    pub picture: Option<(Bitmap, usize)>,
    pub factor: f32,
}

/// A material as its file states it. The default is matte.
pub(super) struct StatedMaps {
    /// With a factor on its slopes.
    pub normal: Option<(Bitmap, f32)>,
    pub roughness: Channel,
    pub metal: Channel,
    pub emission: Option<Bitmap>,
    /// Linear. It may be over 1.
    pub emission_factor: Vec3,
}

impl Default for StatedMaps {
    fn default() -> Self {
        let even = |factor| Channel { picture: None, factor };
        Self {
            normal: None,
            roughness: even(1.0),
            metal: even(0.0),
            emission: None,
            emission_factor: Vec3::ZERO,
        }
    }
}

impl StatedMaps {
    fn has_relief(&self) -> bool {
        let has_channels = self.roughness.picture.is_some() || self.metal.picture.is_some();
        self.normal.is_some() || has_channels || self.metal.factor > 0.0
    }

    /// `None` if a small picture of its colour says it all.
    pub fn packed(&self, colour: &Bitmap, alpha: AlphaMode) -> Option<MaterialMaps> {
        let channels =
            [&self.roughness, &self.metal].map(|own| own.picture.as_ref().map(|(picture, _)| picture));
        let others = [self.normal.as_ref().map(|(picture, _)| picture), self.emission.as_ref()];
        let pictures = channels.into_iter().chain(others).flatten().chain([colour]);
        let longest = pictures.map(|picture| picture.width.max(picture.height)).max().unwrap_or(1);
        let side = longest.next_power_of_two().clamp(SIDES[0], SIDES[1]);
        let glows = self.emission_factor.max_element() > 0.0;
        (side > SIDES[0] || self.has_relief() || glows).then(|| MaterialMaps {
            colour: colour.squared(side, alpha),
            relief: self.has_relief().then(|| self.relief(side)),
            emission: glows.then(|| self.emitted(side)),
        })
    }

    fn relief(&self, side: u32) -> Bitmap {
        let mut pixels = vec![[128, 128, 255, 255]; (side * side) as usize];
        if let Some((picture, scale)) = &self.normal {
            for (pixel, own) in pixels.iter_mut().zip(picture.squared(side, AlphaMode::Opaque).pixels) {
                let stated = Vec3::from([0, 1, 2].map(|axis| f32::from(own[axis]) / 127.5 - 1.0));
                let normal = (stated * Vec3::new(*scale, *scale, 1.0)).normalize_or(Vec3::Z) * 127.5 + 128.0;
                [pixel[0], pixel[1]] = [normal.x as u8, normal.y as u8];
            }
        }
        for (into, Channel { picture, factor }) in [(2, &self.roughness), (3, &self.metal)] {
            let picture =
                picture.as_ref().map(|(picture, from)| (picture.squared(side, AlphaMode::Opaque), *from));
            for (index, pixel) in pixels.iter_mut().enumerate() {
                let level = picture.as_ref().map_or(255, |(picture, from)| picture.pixels[index][*from]);
                pixel[into] = (f32::from(level) * factor + 0.5) as u8;
            }
        }
        Bitmap { width: side, height: side, pixels }
    }

    fn emitted(&self, side: u32) -> Bitmap {
        let exponent = (libm::log2f(self.emission_factor.max_element()) * 32.0).ceil().clamp(0.0, 255.0);
        let tint = self.emission_factor / libm::exp2f(exponent / 32.0);
        let tinted = tint.to_array().map(|factor| {
            let level = |level: usize| Colour::level_of(Colour(level as u32).linear()[2] * factor);
            std::array::from_fn::<u8, 256, _>(level)
        });
        let mut picture = self.emission.as_ref().unwrap_or(&Bitmap::white()).squared(side, AlphaMode::Opaque);
        for pixel in &mut picture.pixels {
            let [red, green, blue] = [0, 1, 2].map(|channel| tinted[channel][usize::from(pixel[channel])]);
            *pixel = [red, green, blue, exponent as u8];
        }
        picture
    }
}

impl MaterialMaps {
    fn pictures(&mut self) -> impl Iterator<Item = &mut Bitmap> {
        [Some(&mut self.colour), self.relief.as_mut(), self.emission.as_mut()].into_iter().flatten()
    }

    /// Halves the largest until all of a model's maps come to no more pixels than this many of the largest size.
    /// Says whether any had to be.
    pub(super) fn fit(all: &mut [Option<Self>]) -> bool {
        const LARGEST_PICTURES: u32 = 9;
        let mut was_halved = false;
        loop {
            let pictures = all.iter_mut().flatten().flat_map(Self::pictures);
            let pixels: usize = pictures.map(|picture| picture.pixels.len()).sum();
            let side = all.iter().flatten().map(|maps| maps.colour.width).max().unwrap_or(0);
            if pixels <= (LARGEST_PICTURES * SIDES[1].pow(2)) as usize || side <= SIDES[0] {
                return was_halved;
            }
            for maps in all.iter_mut().flatten().filter(|maps| maps.colour.width == side) {
                maps.pictures().for_each(|picture| *picture = picture.squared(side / 2, AlphaMode::Opaque));
            }
            was_halved = true;
        }
    }
}
