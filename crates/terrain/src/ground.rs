//! What one stage hands to the next.

use std::sync::Arc;

use crate::{Earthworks, Grid, Heightfield, Waters};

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

    /// Finished land, for another process of the same program. It leaves the brushwork out.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (earthworks, waters) = (self.earthworks.to_bytes(), self.waters.to_bytes());
        let header = serde_json::to_vec(&(self.land.grid, earthworks.len())).expect("a grid is plain JSON");
        let [heights, maps] = [bytemuck::cast_slice(&self.land.heights), bytemuck::cast_slice(&self.maps)];
        [&header[..], heights, maps, &earthworks, &waters].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut stream = serde_json::Deserializer::from_slice(bytes).into_iter::<(Grid, usize)>();
        let (grid, length) = stream.next().and_then(Result::ok).expect("`to_bytes` wrote them");
        let (heights, rest) = bytes[stream.byte_offset()..].split_at(4 * grid.samples());
        let (maps, rest) = rest.split_at(heights.len());
        let (earthworks, waters) = rest.split_at(length);
        let land = Heightfield { grid, heights: bytemuck::pod_collect_to_vec(heights) };
        Self {
            earthworks: Earthworks::from_bytes(earthworks).into(),
            waters: Waters::from_bytes(waters).into(),
            ..Self::new(land, bytemuck::pod_collect_to_vec(maps))
        }
    }
}

impl From<Heightfield> for Ground {
    fn from(values: Heightfield) -> Self {
        Self::new(values, Vec::new())
    }
}
