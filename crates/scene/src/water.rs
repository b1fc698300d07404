//! A level sheet of water that runs to the horizon.

use crate::parameter::{ANY, FRACTION, within};
use crate::{Colour, Level};

parameters! {
    /// A lake or a sea.
    pub struct Water as "water" {
        /// Height of the surface.
        level: Level = Level::Fraction(0.2), FRACTION;
        /// Colour of deep water.
        colour: Colour = Colour(0x0d2f3c), ANY;
        /// Depth to which the bed can be seen.
        clarity: f32 = 14.0, within(0.1, 200.0).slider(1.0, 60.0).logarithmic().unit("m");
        /// From a mirror to a choppy sea.
        waves: f32 = 0.25, FRACTION;
        /// Length of the longest waves.
        wave_size: f32 = 24.0, within(1.0, 400.0).slider(4.0, 120.0).logarithmic().unit("m");
        /// Foam along the shore.
        surf: f32 = 0.15, FRACTION;
    }
}
