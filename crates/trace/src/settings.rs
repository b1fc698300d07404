//! What is asked of the tracer.

use std::ops::RangeInclusive;

/// One traced picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenderSettings {
    pub size: [u32; 2],
    /// The left, top, width and height of the part that is traced.
    pub region: [u32; 4],
    /// The most for a pixel.
    pub samples: u32,
    /// The most rays in a path, the eye's included.
    pub depth: u32,
    /// Whether it shows the whole sphere, by longitude and latitude.
    pub is_panorama: bool,
    pub is_denoised: bool,
    /// Whether smooth parts stop early.
    pub is_adaptive: bool,
    /// The distance that is sharp.
    pub focus: f32,
    pub clay: Option<Clay>,
    /// The most pixels that are traced together; fewer save memory.
    pub tile_pixels: u32,
    /// Whether a sample that is not finite counts as black. Tests turn this off, to see such samples.
    pub drops_nan: bool,
}

/// A study of form: grey, faceted land under an even sky, without air, water, plants or a surround.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clay {
    pub albedo: f32,
    /// Radiance.
    pub sky: [f32; 3],
    /// Irradiance.
    pub sun: f32,
    /// Whether the wild trees stand on it, grey and as their coarse models, to be compared with another tracer.
    pub has_trees: bool,
}

impl Default for Clay {
    fn default() -> Self {
        Self { albedo: 0.5, sky: [0.2, 0.3, 0.5], sun: 5.0, has_trees: false }
    }
}

/// Why a picture cannot be traced as it was asked for.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingsError {
    #[error(
        "a traced picture cannot be {width}x{height}; each side takes 1 to {}",
        RenderSettings::LONGEST_SIDE
    )]
    Size { width: u32, height: u32 },
    #[error("a pixel cannot have {0} samples; it takes 1 to {most}", most = RenderSettings::MOST_SAMPLES)]
    Samples(u32),
    #[error("a path cannot have {0} rays; it takes {least} to {most}", least = DEPTHS.start(), most = DEPTHS.end())]
    Depth(u32),
    #[error("the region {across}x{down} at {left},{top} does not lie within {width}x{height}")]
    Region { left: u32, top: u32, across: u32, down: u32, width: u32, height: u32 },
}

/// It takes two rays to light anything.
const DEPTHS: RangeInclusive<u32> = 2..=32;

impl RenderSettings {
    pub const LONGEST_SIDE: u32 = 16_384;
    pub const MOST_SAMPLES: u32 = 1 << 20;
    /// Their sums fit the 128 MiB that any device can bind.
    const TILE_PIXELS: u32 = 2_600_000;

    pub fn of(size: [u32; 2], samples: u32) -> Self {
        Self {
            size,
            region: [0, 0, size[0], size[1]],
            samples,
            depth: 8,
            is_panorama: false,
            is_denoised: true,
            is_adaptive: true,
            focus: 1.0,
            clay: None,
            tile_pixels: Self::TILE_PIXELS,
            drops_nan: true,
        }
    }

    pub fn check(&self) -> Result<(), SettingsError> {
        let [width, height] = self.size;
        let [left, top, across, down] = self.region;
        let fits = |start: u32, length: u32, side: u32| length > 0 && start.saturating_add(length) <= side;
        if !self.size.iter().all(|side| (1..=Self::LONGEST_SIDE).contains(side)) {
            Err(SettingsError::Size { width, height })
        } else if !(1..=Self::MOST_SAMPLES).contains(&self.samples) {
            Err(SettingsError::Samples(self.samples))
        } else if !DEPTHS.contains(&self.depth) {
            Err(SettingsError::Depth(self.depth))
        } else if !fits(left, across, width) || !fits(top, down, height) {
            Err(SettingsError::Region { left, top, across, down, width, height })
        } else {
            Ok(())
        }
    }
}
