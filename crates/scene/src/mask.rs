//! Masks: a weight from 0 to 1 for each place, which says where a stage works, a material lies or plants grow.

use glam::Vec2;

use crate::item::{Item, List, Options};
use crate::parameter::{
    ALTITUDE, ANY, BEARING, FRACTION, OFFSET, Parameter, SEED, SLOPE, versions_up_to, within,
};
use crate::value::{FeatureRef, MaskRef};

const WIDTH: Parameter = within(0.01, 10_000_000.0).slider(20.0, 5000.0).logarithmic().unit("m");

const COVER: Parameter = within(0.0, 1e9).slider(0.0, 20_000.0).unit("m");

pub type Mask = Item<MaskOptions, MaskSource>;

kinds! {
    /// What a mask's weights come from.
    pub enum MaskSource as "kind of mask" {
        Altitude(AltitudeMask),
        Slope(SlopeMask),
        Aspect(AspectMask),
        Curvature(CurvatureMask),
        Flow(FlowMask),
        Noise(NoiseMask),
        Painted(PaintedMask),
        Image(ImageMask),
        Copy(CopyMask),
        Shape(ShapeMask),
        Hardness(HardnessMask),
    }
}

choice! {
    /// How a mask joins another.
    pub enum Combine {
        And = "and",
        Or = "or",
        Minus = "minus",
    }
}

parameters! {
    /// What is done to a mask's weights, in this order.
    pub struct MaskOptions as "mask" {
        /// Swaps inside and outside.
        invert: bool = false, ANY;
        /// Another mask to combine it with.
        with: MaskRef = None, ANY;
        /// Keeps what is in both masks, in either, or in this one but not the other.
        combine: Combine = Combine::And, ANY;
        /// The distance over which its edges are blurred.
        soften: f32 = 0.0, within(0.0, 10_000_000.0).slider(0.0, 1000.0).unit("m");
    }
}

impl Options for MaskOptions {
    const LIST: List = List::Mask;
}

parameters! {
    /// The ground between two altitudes.
    pub struct AltitudeMask as "altitude" {
        /// The lowest ground in the mask.
        from: f32 = 900.0, ALTITUDE;
        /// The highest ground in the mask.
        to: f32 = 9000.0, ALTITUDE;
        /// The height over which it fades out, beyond each end.
        falloff: f32 = 100.0, within(0.0, 10_000.0).slider(0.0, 600.0).unit("m");
    }
}

parameters! {
    /// The ground between two slopes.
    pub struct SlopeMask as "slope" {
        /// The gentlest ground in the mask.
        from: f32 = 30.0, SLOPE;
        /// The steepest ground in the mask.
        to: f32 = 90.0, SLOPE;
        /// The angle over which it fades out, beyond each end.
        falloff: f32 = 6.0, SLOPE.slider(0.0, 30.0);
    }
}

parameters! {
    /// The slopes that face one way. Level ground faces none.
    pub struct AspectMask as "aspect" {
        /// The way that they face, clockwise from north.
        direction: f32 = 0.0, BEARING;
        /// The width of the range of bearings.
        spread: f32 = 90.0, within(0.0, 360.0).unit("°");
        /// The angle over which it fades out, on each side.
        falloff: f32 = 30.0, within(0.0, 180.0).slider(0.0, 90.0).unit("°");
    }
}

parameters! {
    /// Crests or hollows. Curvature runs from -1 in a sharp hollow to 1 on a sharp crest.
    pub struct CurvatureMask as "curvature" {
        /// The least curvature in the mask.
        from: f32 = 0.25, within(-1.0, 1.0);
        /// The greatest curvature in the mask.
        to: f32 = 1.0, within(-1.0, 1.0);
        /// The curvature over which it fades out, beyond each end.
        falloff: f32 = 0.2, FRACTION;
        /// The width of the forms that count.
        size: f32 = 300.0, WIDTH;
    }
}

parameters! {
    /// Where water gathers. Flow is 0.5 in a gully, 0.75 in a stream and 1 in a main river.
    pub struct FlowMask as "flow" {
        /// The least flow in the mask.
        from: f32 = 0.5, FRACTION;
        /// The greatest flow in the mask.
        to: f32 = 1.0, FRACTION;
        /// The flow over which it fades out, beyond each end.
        falloff: f32 = 0.15, FRACTION;
    }
}

parameters! {
    /// Random patches.
    pub struct NoiseMask as "noise" {
        /// The width of the largest patches.
        size: f32 = 1500.0, WIDTH;
        /// The share of the ground that they cover.
        coverage: f32 = 0.5, FRACTION;
        /// How gradually they fade out.
        falloff: f32 = 0.2, FRACTION;
        /// Another seed gives other patches.
        seed: u32 = 1, SEED;
        /// Version of the noise.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// Whatever is painted into it with the brush.
    pub struct PaintedMask as "painted" {}
}

parameters! {
    /// A picture laid on the terrain, north up. White is inside.
    pub struct ImageMask as "image" {
        /// The length of ground that it covers from west to east; 0 for the terrain's own.
        width: f32 = 0.0, COVER;
        /// The length that it covers from north to south; 0 for the terrain's own.
        depth: f32 = 0.0, COVER;
        /// How far its middle lies east of the terrain's.
        x: f32 = 0.0, OFFSET;
        /// How far its middle lies south of the terrain's.
        z: f32 = 0.0, OFFSET;
    }
}

impl ImageMask {
    /// The ground that it covers, on a terrain of this extent.
    pub fn extent(&self, terrain: Vec2) -> Vec2 {
        let own = Vec2::new(self.width, self.depth);
        Vec2::select(own.cmpgt(Vec2::ZERO), own, terrain)
    }
}

parameters! {
    /// Another mask, to invert, soften or combine without changing it.
    pub struct CopyMask as "copy" {
        /// The mask that it follows.
        of: MaskRef = None, ANY;
    }
}

parameters! {
    /// The ground that something drawn covers: the inside of an area, or a road, a valley or a peak at its width.
    pub struct ShapeMask as "shape" {
        /// What it follows.
        of: FeatureRef = None, ANY;
        /// How far it reaches beyond that, or stops short if this is negative.
        margin: f32 = 0.0, within(-1e7, 1e7).slider(-200.0, 1000.0).unit("m");
        /// The distance over which it fades out, beyond its edge.
        falloff: f32 = 20.0, within(0.0, 1e7).slider(0.0, 500.0).unit("m");
    }
}

parameters! {
    /// The soft or hard rock that the geology and ravines stages go by. It follows the terrain's seed.
    pub struct HardnessMask as "hardness" {
        /// The softest rock in the mask. Hardness runs from 0 to 1.
        from: f32 = 0.6, FRACTION;
        /// The hardest rock in the mask.
        to: f32 = 1.0, FRACTION;
        /// The hardness over which it fades out, beyond each end.
        falloff: f32 = 0.2, FRACTION;
    }
}
