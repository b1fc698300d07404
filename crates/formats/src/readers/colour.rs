//! Tells a grey heightmap from a photograph or a map tile.

use crate::FormatError;

pub(super) const NOT_GREY: &str = "This is a colour picture, not a grey heightmap; its red channel was used.";

/// Grey that went through a colour profile or a dither strays by a level or two in 255.
const GREY_TOLERANCE: f32 = 2.5 / 255.0;

pub(super) fn not_a_tile() -> FormatError {
    FormatError::Options(
        "the terrarium, mapbox and gsi encodings need an 8-bit colour picture, and this is not one".into(),
    )
}

/// Counts the pixels as they go by, to tell a grey heightmap from a colour picture.
pub(super) struct ColourDetector {
    tolerance: f32,
    pixels: u64,
    coloured: u64,
    reds: [f32; 2],
    /// Pixels that would be no height in Japan under its tiles' encoding.
    unlike_gsi: u64,
}

impl ColourDetector {
    pub(super) fn new(full_scale: f32) -> Self {
        Self {
            tolerance: GREY_TOLERANCE * full_scale,
            pixels: 0,
            coloured: 0,
            reds: [f32::MAX, f32::MIN],
            unlike_gsi: 0,
        }
    }

    /// The pixel's height, which is its red channel.
    pub(super) fn level(&mut self, [red, green, blue]: [f32; 3]) -> f32 {
        self.pixels += 1;
        self.coloured += u64::from((red - green).abs().max((red - blue).abs()) > self.tolerance);
        self.reds = [self.reds[0].min(red), self.reds[1].max(red)];
        self.unlike_gsi += u64::from((6.0..255.0).contains(&red) && [red, green, blue] != [128.0, 0.0, 0.0]);
        red
    }

    pub(super) fn warning(&self) -> Option<String> {
        if self.coloured * 100 <= self.pixels {
            return None;
        }
        let reds_within = |low: f32, high: f32| self.reds[0] >= low && self.reds[1] <= high;
        let is_bytes = self.tolerance == GREY_TOLERANCE * 255.0;
        // Earth's heights use only these reds in each encoding.
        let advice = if is_bytes && reds_within(85.0, 163.0) {
            " It may be a Terrarium tile: if so, set the encoding to terrarium."
        } else if is_bytes && reds_within(0.0, 2.0) {
            " It may be a Mapbox Terrain-RGB tile: if so, set the encoding to mapbox, or to gsi if it is Japan's."
        } else if is_bytes && self.unlike_gsi == 0 {
            " It may be a GSI tile: if so, set the encoding to gsi."
        } else {
            " A photograph or a shaded map does not hold heights. To lay it on the land, drape it."
        };
        Some(format!("{NOT_GREY}{advice}"))
    }
}
