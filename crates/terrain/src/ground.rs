//! What one stage hands to the next.

use std::sync::Arc;

use crate::{Earthworks, Heightfield, Waters};

/// Land on its way through the stages.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    pub land: Heightfield,
    /// Packed [`crate::TerrainMaps`] for each sample. Empty where `land` holds a mask's weights or a difference.
    pub maps: Vec<u32>,
    pub brushwork: Arc<Brushwork>,
    /// The pads and roads, once they have been cut into `land`.
    pub earthworks: Arc<Earthworks>,
    /// The rivers and lakes, likewise.
    pub waters: Arc<Waters>,
}

/// What strokes ask of the steps after them. Each list has a value for every sample, or is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Brushwork {
    /// How far the ground was flattened, and so is spared by the later stages.
    pub flattened: Vec<f32>,
    /// What the soften and sharpen brushes add to the finished land's small forms: -1 wipes them out.
    pub relief_gain: Vec<f32>,
}

impl Ground {
    pub fn new(land: Heightfield, maps: Vec<u32>) -> Self {
        Self { land, maps, brushwork: Arc::default(), earthworks: Arc::default(), waters: Arc::default() }
    }
}

impl From<Heightfield> for Ground {
    fn from(values: Heightfield) -> Self {
        Self::new(values, Vec::new())
    }
}
