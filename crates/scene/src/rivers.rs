//! The fresh water of the main terrain.

use crate::Colour;
use crate::parameter::{ANY, FRACTION, versions_up_to, within};

parameters! {
    /// Rivers that follow the land's own drainage, and lakes in its hollows. Drawn ones share their look.
    pub struct Rivers as "rivers" {
        /// How much water runs. More gives more and wider rivers; at 0 there are only those that are drawn.
        amount: f32 = 0.0, FRACTION;
        /// Shows the level patches of an elevation file as lakes, without changing a height.
        surveyed_lakes: bool = false, ANY;
        /// Colour of deep water.
        colour: Colour = Colour(0x173530), ANY;
        /// Depth to which the bed can be seen.
        clarity: f32 = 4.5, within(0.1, 200.0).slider(0.5, 30.0).logarithmic().unit("m");
        /// How far the wind ruffles the lakes.
        waves: f32 = 0.12, FRACTION;
        /// Version of the rivers and lakes.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

impl Rivers {
    /// Without what only colours the water.
    pub(crate) fn shape(self) -> Self {
        let Self { amount, surveyed_lakes, algorithm, .. } = self;
        Self { amount, surveyed_lakes, algorithm, ..Self::default() }
    }
}
