//! What turns a picture of the land into a map.

use crate::Colour;
use crate::parameter::{ANY, FRACTION, within};

choice! {
    /// The colours that stand for heights, from the lowest dry ground to the summit.
    pub enum Ramp {
        /// Green, straw, brown and white, as in an atlas.
        Atlas = "atlas",
        Desert = "desert",
        Ice = "ice",
        /// White all over, like a plaster model.
        Plaster = "plaster",
    }
}

impl Ramp {
    pub fn colours(self) -> [Colour; 5] {
        match self {
            Self::Atlas => [0x5c8660, 0x9aa870, 0xc6b27e, 0xa9805e, 0xd8d2cc],
            Self::Desert => [0xd2bc92, 0xc9a26c, 0xb57c50, 0x8f5840, 0xcdb4a0],
            Self::Ice => [0x466e8c, 0x6c96ae, 0x9ab8c8, 0xc0d0d8, 0xdcdee0],
            Self::Plaster => [0xc8c5be; 5],
        }
        .map(Colour)
    }
}

parameters! {
    /// Tints by height, a scale bar and north, and the paper under a block.
    pub struct MapStyle as "map" {
        /// How far colours by height take the place of the ground's own.
        tint: f32 = 0.0, FRACTION;
        /// Those colours.
        ramp: Ramp = Ramp::Atlas, ANY;
        /// Draws a scale bar on a map or an isometric view. A perspective has no one scale.
        scale_bar: bool = false, ANY;
        /// Draws an arrow to true north.
        north: bool = false, ANY;
        /// The colour of the floor that a block of land stands on.
        paper: Colour = Colour(0xe4dfd4), ANY;
    }
}

parameters! {
    /// Lines of equal altitude on the land.
    pub struct Contours as "contours" {
        /// The height from one line to the next; 0 draws none.
        interval: f32 = 0.0, within(0.0, 20_000.0).slider(0.0, 500.0).unit("m");
        /// One line in so many is heavier.
        index: u32 = 5, within(1.0, 100.0).slider(1.0, 10.0);
        /// Scales their width, which follows the size of the picture.
        weight: f32 = 1.0, within(0.1, 10.0).slider(0.4, 4.0).logarithmic();
        /// Their colour.
        colour: Colour = Colour(0x3c2414), ANY;
        /// How far they hide the ground.
        opacity: f32 = 0.75, FRACTION;
    }
}
