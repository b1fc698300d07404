//! What objects are made of, how shapes combine, and how lights shine.

use crate::parameter::{ANY, FRACTION, within};
use crate::value::Colour;

choice! {
    /// The materials of objects.
    pub enum Stuff {
        Matte = "matte",
        Rock = "rock",
        Metal = "metal",
        Mirror = "mirror",
        Glass = "glass",
        Glowing = "glowing",
    }
}

parameters! {
    /// The material of a shape, a ground plane or a model. 'material #ID mirror' says the same.
    pub struct Finish as "finish" {
        /// What it is made of. Choosing one sets a colour that suits it.
        stuff: Stuff = Stuff::Matte, ANY;
        /// Its colour, which tints a model's own.
        colour: Colour = Stuff::Matte.colour(), ANY;
        /// How far metal blurs what it mirrors.
        roughness: f32 = 0.3, FRACTION;
        /// How brightly glowing stuff shines; 1 is like sunlit snow.
        glow: f32 = 2.0, within(0.25, 256.0).logarithmic();
    }
}

impl Stuff {
    pub(crate) fn colour(self) -> Colour {
        Colour(match self {
            Self::Matte => 0xb4aa9b,
            Self::Rock => 0x857a6c,
            Self::Metal => 0xe8bd78,
            Self::Mirror => 0xf4f4f4,
            Self::Glass => 0xeaf8f5,
            Self::Glowing => 0xffa64d,
        })
    }
}

parameters! {
    /// A point of light.
    pub struct Lamp as "light" {
        /// Its colour.
        colour: Colour = Colour(0xffc58a), ANY;
        /// How strongly it lights what faces it from 'reach' away; 1 is like the noon sun.
        brightness: f32 = 1.0, within(0.0, 1000.0).slider(0.02, 10.0).logarithmic();
        /// The distance at which it has that brightness. Twice as far, it has a quarter.
        reach: f32 = 10.0, within(0.01, 1e6).slider(1.0, 3000.0).logarithmic().unit("m");
    }
}

choice! {
    /// What a shape does in its boolean group.
    pub enum Role {
        /// It stands alone.
        Neutral = "neutral",
        Positive = "positive",
        /// It is cut out of the positive shapes.
        Negative = "negative",
        /// Only what lies inside it is kept of the positive shapes.
        Intersecting = "intersecting",
    }
}

parameters! {
    /// Shapes that add up, hollow out and trim one another. 'combine' sets this for several at once.
    pub struct Boolean as "boolean" {
        /// What the shape does to the others of its group.
        role: Role = Role::Neutral, ANY;
        /// Shapes with the same number work together.
        group: u32 = 1, within(1.0, 1e6).slider(1.0, 12.0);
    }
}
