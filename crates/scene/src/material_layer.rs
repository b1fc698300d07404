//! The layers that the ground's surface is made of, from the bottom up.

use crate::Colour;
use crate::item::{Item, List, Options};
use crate::parameter::{ANY, FRACTION, OFFSET, Parameter, within};
use crate::value::MaskRef;

const SPAN: Parameter = within(0.01, 1e9).slider(100.0, 20_000.0).unit("m").hidden();

pub type MaterialLayer = Item<MaterialLayerOptions, MaterialLayerKind>;

kinds! {
    /// Every terrain has each of the four named layers once. Their rules and colours are in its `material`.
    pub enum MaterialLayerKind as "kind of material layer" {
        Rock(RockLayer),
        Soil(SoilLayer),
        Cover(CoverLayer),
        Cap(CapLayer),
        Custom(CustomLayer),
        Drape(DrapeLayer),
    }
}

impl MaterialLayerKind {
    /// Whether it is rock, soil, cover or cap, and not one that the user added.
    pub fn is_named(&self) -> bool {
        !matches!(self, Self::Custom(_) | Self::Drape(_))
    }
}

parameters! {
    /// Where a material layer lies, and how its pictures tile.
    pub struct MaterialLayerOptions as "material layer" {
        /// Where it lies. A layer of your own without a mask lies only where it is painted.
        mask: MaskRef = None, ANY;
        /// How far it hides the layers beneath.
        opacity: f32 = 1.0, FRACTION;
        /// The width of ground that one copy of its pictures covers.
        tile: f32 = 8.0, within(0.05, 100_000.0).slider(0.5, 500.0).logarithmic().unit("m");
        /// Leaves the layer out, and keeps its settings.
        bypass: bool = false, ANY;
    }
}

impl Options for MaterialLayerOptions {
    const LIST: List = List::Material;
}

parameters! {
    /// Bare rock, which shows wherever nothing else lies.
    pub struct RockLayer as "rock" {}
}

parameters! {
    /// Soil and scree.
    pub struct SoilLayer as "soil" {}
}

parameters! {
    /// Grass and woods.
    pub struct CoverLayer as "cover" {}
}

parameters! {
    /// Snow, ash or caprock.
    pub struct CapLayer as "cap" {}
}

parameters! {
    /// A layer of your own.
    pub struct CustomLayer as "custom" {
        /// Its colour.
        colour: Colour = Colour(0x9a6b45), ANY;
        /// The colour of patches in it.
        accent: Colour = Colour(0xb08a5e), ANY;
        /// 0 shines as if wet, and 1 is matte.
        roughness: f32 = 1.0, FRACTION;
    }
}

parameters! {
    /// A picture that lies once on the land, north up, such as an aerial photograph. Nothing grows on it.
    pub struct DrapeLayer as "drape" {
        /// Scales the picture's light.
        brightness: f32 = 1.0, within(0.05, 8.0).slider(0.3, 3.0).logarithmic();
        /// How far its middle lies east of the terrain's.
        x: f32 = 0.0, OFFSET;
        /// How far its middle lies south of the terrain's.
        z: f32 = 0.0, OFFSET;
        /// The length of ground that it covers from west to east.
        width: f32 = 1000.0, SPAN;
        /// The length that it covers from north to south.
        depth: f32 = 1000.0, SPAN;
    }
}
