//! Cuts a V along each stream of the flow map. The rock decides how much water it takes to begin one.

use burysu_scene::Ravines;

use super::shaping::Shaping;
use super::streams::{along_streams, cones};
use crate::hardness::hardness;
use crate::math::{compass, lesser, mix, saturate};
use crate::workspace::Context;
use crate::{Ground, TerrainError, TerrainMaps};

/// The flow at which a ravine begins, in the softest rock and in the hardest.
const HEADS: [f32; 2] = [0.44, 0.62];
/// The flow that a ravine gains before it is at its deepest.
const GROWTH: f32 = 0.16;
/// In sides of the terrain: how far away the ground is that a ravine must still drain to.
const OUTFALL: f32 = 0.012;
/// The most of its fall to that ground that a ravine may use up.
const SHARE_OF_FALL: f32 = 0.8;
/// The depth of the deepest ravine, as a share of the relief.
const DEEPEST: f32 = 0.03;
/// Half of its width, in sides of the terrain.
const WIDEST: f32 = 0.009;
/// The share of its depth that it keeps on a valley floor.
const IN_SEDIMENT: f32 = 0.4;
/// In sides of the terrain. A stream steps from sample to sample, which would leave a string of pits.
const EVENED: f32 = 0.003;

impl Shaping for Ravines {
    fn apply(&self, mut ground: Ground, Context { map, .. }: &mut Context) -> Result<Ground, TerrainError> {
        let (land, grid) = (&ground.land, ground.land.grid);
        let hardness = hardness(map, grid);
        let around = compass::<8>().map(|way| way * (OUTFALL * map.size) / grid.cell);
        let deepest = self.amount * DEEPEST * map.relief;
        let depths = along_streams(&ground, map, HEADS[0], |flow, sample| {
            let head = mix(HEADS[0], HEADS[1], mix(0.5, hardness.heights[sample], self.contrast));
            if flow <= head {
                return 0.0;
            }
            let place = grid.locate(grid.position_of(sample));
            let lowest =
                around.iter().fold(f32::MAX, |lowest, &step| lesser(lowest, land.between(place + step)));
            let room = (land.heights[sample] - lowest).max(0.0) * SHARE_OF_FALL * self.amount.sqrt();
            let sediment = TerrainMaps::unpack(ground.maps[sample]).sediment;
            lesser(deepest * saturate((flow - head) / GROWTH), room) * mix(1.0, IN_SEDIMENT, sediment)
        });
        let cut = cones(depths, deepest / (WIDEST * map.size)).blurred(EVENED * map.size);
        ground.land.update(|height, sample| height - cut.heights[sample]);
        Ok(ground)
    }

    fn is_active(&self) -> bool {
        self.amount > 0.0
    }

    fn is_sketched(&self) -> bool {
        false
    }

    fn reaches_surround(&self) -> bool {
        false
    }
}
