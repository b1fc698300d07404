//! The layers that the ground's surface is made of, from the bottom up.

use crate::Colour;
use crate::item::{Item, List, Options};
use crate::parameter::{ANY, FRACTION, within};
use crate::value::MaskRef;

pub type MaterialLayer = Item<MaterialLayerOptions, MaterialLayerKind>;

kinds! {
    /// Every terrain has each of the four named layers once. Their rules and colours are in its `material`.
    pub enum MaterialLayerKind as "kind of material layer" {
        Rock(RockLayer),
        Soil(SoilLayer),
        Cover(CoverLayer),
        Cap(CapLayer),
        Custom(CustomLayer),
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
