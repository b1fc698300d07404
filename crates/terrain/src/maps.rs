//! What the stages note about each sample, for materials and plants to read.

use crate::math::{mix, saturate};

/// What the stages have noted about a sample, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TerrainMaps {
    /// The area that drains through it, on a logarithmic scale: 0.5 is a gully, 0.75 a stream, 1 a main river.
    pub flow: f32,
    /// 1 on valley fill, fans and scree; 0 on bedrock.
    pub sediment: f32,
    /// 0 in creases, 1 on crests.
    pub ridge: f32,
    /// 1 under open sky, 0 where it is shut in.
    pub occlusion: f32,
}

impl TerrainMaps {
    pub const NONE: Self = Self { flow: 0.0, sediment: 0.0, ridge: 0.5, occlusion: 1.0 };

    /// As WGSL's `pack4x8unorm`.
    pub fn pack(self) -> u32 {
        let bytes = [self.flow, self.sediment, self.ridge, self.occlusion];
        u32::from_le_bytes(bytes.map(|share| (saturate(share) * 255.0 + 0.5) as u8))
    }

    /// Between two packed samples.
    pub(crate) fn mix(from: u32, to: u32, share: f32) -> u32 {
        let [from, to] = [from, to].map(u32::to_le_bytes);
        u32::from_le_bytes(std::array::from_fn(|map| {
            (mix(from[map].into(), to[map].into(), share) + 0.5) as u8
        }))
    }

    pub fn unpack(packed: u32) -> Self {
        let [flow, sediment, ridge, occlusion] = packed.to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        Self { flow, sediment, ridge, occlusion }
    }
}
