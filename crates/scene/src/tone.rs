//! How the light that reaches the camera becomes a picture.

use crate::parameter::{ANY, FRACTION, within};

choice! {
    /// The character of the picture, before the other controls adjust it.
    pub enum Look {
        Natural = "natural",
        /// Strong colours and deep shadows.
        Vivid = "vivid",
        /// Soft colours, warm highlights and cool, lifted blacks.
        Film = "film",
        /// As through an orange filter, which darkens a blue sky.
        Monochrome = "monochrome",
    }
}

parameters! {
    /// The picture's colour, contrast and lens. EXR files and exported textures are left linear.
    pub struct Tone as "tone" {
        /// The character of the picture.
        look: Look = Look::Natural, ANY;
        /// The colour temperature of the light that shows as white. More makes the picture warmer.
        white_balance: f32 = 5500.0, within(2500.0, 15_000.0).slider(3500.0, 9000.0).logarithmic().unit("K");
        /// From flat to harsh.
        contrast: f32 = 0.0, within(-1.0, 1.0);
        /// From grey to twice as colourful.
        saturation: f32 = 0.0, within(-1.0, 1.0);
        /// The glow round very bright things.
        bloom: f32 = 0.25, FRACTION;
        /// How much the corners darken.
        vignette: f32 = 0.0, FRACTION;
        /// The grain of film.
        grain: f32 = 0.0, FRACTION;
    }
}
