//! How the light that reaches the camera becomes a picture.

use glam::Vec3;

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
        /// How much fine detail is strengthened, as a camera does.
        sharpness: f32 = 0.3, FRACTION;
        /// The glow round very bright things.
        bloom: f32 = 0.25, FRACTION;
        /// How much the corners darken.
        vignette: f32 = 0.0, FRACTION;
        /// The grain of film.
        grain: f32 = 0.0, FRACTION;
    }
}

/// A tone as the numbers of its curve. The world's `tone.wgsl` is the twin of [`Grade::shown`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// A factor on the light.
    pub balance: Vec3,
    /// What grey is mixed from, and how much of the colour is kept beside it.
    pub grey: Vec3,
    pub colour: f32,
    /// How far the curve is bent into an S.
    pub contrast: f32,
    /// What a screen shows for no light, and for the most.
    pub black: Vec3,
    pub white: Vec3,
}

const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

impl Tone {
    pub fn grade(&self) -> Grade {
        /// By Wien's law, the natural logarithm of each primary's radiance changes by this much for each
        /// reciprocal kelvin, against green's.
        const WIEN: Vec3 = Vec3::new(-2600.0, 0.0, 4900.0);
        /// Any more, and the curve would turn back on itself.
        const MOST_CONTRAST: f32 = 1.0;
        let balance = (WIEN * (1.0 / self.white_balance - 1.0 / Self::default().white_balance)).exp();
        // Some light leaks between the dyes, so that even a pure colour burns out to white.
        let natural = Grade {
            balance: balance / balance.dot(LUMINANCE),
            grey: LUMINANCE,
            colour: 0.92,
            contrast: 0.15,
            black: Vec3::ZERO,
            white: Vec3::ONE,
        };
        let look = match self.look {
            Look::Natural => natural,
            Look::Vivid => Grade { colour: 1.15, contrast: 0.45, ..natural },
            Look::Film => Grade {
                colour: 0.78,
                contrast: 0.4,
                black: Vec3::new(0.035, 0.045, 0.06),
                white: Vec3::new(1.0, 0.98, 0.93),
                ..natural
            },
            Look::Monochrome => {
                Grade { grey: Vec3::new(0.6, 0.38, 0.02), colour: 0.0, contrast: 0.5, ..natural }
            }
        };
        Grade {
            colour: look.colour * (1.0 + self.saturation),
            contrast: look.contrast
                + self.contrast * (MOST_CONTRAST - look.contrast * self.contrast.signum()),
            ..look
        }
    }
}

impl Grade {
    /// The sRGB levels that a screen shows for exposed linear light.
    pub fn shown(&self, light: Vec3) -> Vec3 {
        let balanced = light * self.balance;
        let exposed = Vec3::splat(balanced.dot(self.grey)).lerp(balanced, self.colour).max(Vec3::ZERO);
        let response = exposed * (exposed.map(f32::sqrt) + 0.12);
        let level = (response * 1.06 / (response + 0.72)).min(Vec3::ONE).map(f32::sqrt);
        let bent = level + self.contrast * level * (1.0 - level) * (2.0 * level - 1.0);
        self.black + (self.white - self.black) * bent
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_light_never_shows_darker_in_any_look() {
        for look in [Look::Natural, Look::Vivid, Look::Film, Look::Monochrome] {
            for contrast in [-1.0, 0.0, 1.0] {
                let grade = Tone { look, contrast, ..Tone::default() }.grade();
                let levels = Vec::from_iter(
                    (-40..12).map(|step| grade.shown(Vec3::splat((step as f32 / 4.0).exp2()))),
                );
                assert!(
                    levels.windows(2).all(|pair| pair[0].cmple(pair[1] + 1e-6).all()),
                    "{look:?} {contrast}"
                );
                assert!(levels[0].max_element() < 0.1 && levels[51].y > 0.97, "{look:?} {contrast}");
            }
        }
    }

    #[test]
    fn a_higher_white_balance_is_warmer_and_no_brighter() {
        let grey = |white_balance| Tone { white_balance, ..Tone::default() }.grade().shown(Vec3::splat(0.3));
        let [cool, usual, warm] = [4000.0, 5500.0, 8000.0].map(grey);
        assert!(usual.max_element() - usual.min_element() < 1e-5);
        assert!(warm.x > usual.x + 0.02 && warm.z < usual.z - 0.02 && cool.z > usual.z + 0.02);
        assert!((warm - usual).dot(LUMINANCE).abs() < 0.01);
    }
}
