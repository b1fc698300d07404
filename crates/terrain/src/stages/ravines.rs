//! Cuts a V along each stream of the flow map. The rock decides how much water it takes to begin one.
//!
//! A small ravine is pressed into the ground as it is. A larger stream cuts a trench with even walls, which
//! trims the spurs beside it, so that the eye can follow it from its head to the lowland.

use burysu_scene::Ravines;
use burysu_tasks::parallel::join;

use super::shaping::Shaping;
use super::streams::{along_streams, cones, flow_round};
use crate::hardness::hardness;
use crate::math::{compass, greater, lesser, mix, saturate, smoothstep};
use crate::slope_limit::limit_slopes;
use crate::workspace::Context;
use crate::{Ground, Heightfield, MapParams, TerrainError, TerrainMaps};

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
const EVENED: f32 = 0.002;

/// The flow at which a trench begins, and at which it is deepest.
const TRENCH_FLOW: [f32; 2] = [0.64, 0.84];
/// The most by which a sample on a stream may lack its flow.
const FLICKER: f32 = 0.12;
/// As shares of the relief: its depth, and the altitude below which it grows shallow, to leave shores where
/// they are.
const TRENCH_DEPTH: f32 = 0.035;
const LOWLAND: f32 = 0.2;
/// In sides of the terrain: how far its walls may reach, and the radius over which the ground's slope is
/// measured.
const TRENCH_REACH: f32 = 0.022;
const MEASURED: f32 = 0.012;
/// The slope of its walls over that of the ground, and at least, in reliefs for each side of the terrain.
const WALL: f32 = 1.3;
const LEAST_WALL: f32 = 4.0;
/// The most that it takes off a spur, over its own depth.
const TRIMMED: f32 = 2.5;

impl Shaping for Ravines {
    fn apply(
        &self,
        mut ground: Ground,
        Context { map, origin, .. }: &mut Context,
    ) -> Result<Ground, TerrainError> {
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
        let base_level = if origin.has_shore() { 0.0 } else { map.low };
        let (mut cut, ravines) = join(
            || trenches(&ground, map, self.amount, base_level),
            || cones(depths, deepest / (WIDEST * map.size)),
        );
        cut.update(|trench, sample| greater(trench, ravines.heights[sample]));
        let cut = cut.blurred(EVENED * map.size);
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

/// How far the larger streams lower the ground. Nothing is cut at the height `base_level`.
fn trenches(ground: &Ground, map: &MapParams, amount: f32, base_level: f32) -> Heightfield {
    let (land, grid) = (&ground.land, ground.land.grid);
    let deepest = amount * TRENCH_DEPTH * map.relief;
    let depths = along_streams(ground, map, HEADS[0], |own, sample| {
        let flow = lesser(flow_round(ground, sample), own + FLICKER);
        let upland = smoothstep(0.0, LOWLAND * map.relief, land.heights[sample] - base_level);
        let grown = saturate((flow - TRENCH_FLOW[0]) / (TRENCH_FLOW[1] - TRENCH_FLOW[0]));
        // A valley floor has so little fall that a deep trench would pond wherever the flow map breaks.
        let sediment = TerrainMaps::unpack(ground.maps[sample]).sediment;
        deepest * upland * grown * mix(1.0, IN_SEDIMENT * grown, sediment)
    });
    if grid.columns < 3 || grid.rows < 3 {
        return depths;
    }
    let mut walls = Heightfield::from_fn(grid, |_, _, sample| {
        let depth = depths.heights[sample];
        land.heights[sample] + if depth > 0.0 { -depth } else { map.relief }
    });
    let mut rises = Heightfield::from_fn(grid, |column, row, _| land.gradient(column, row).length())
        .softened(MEASURED * map.size);
    rises.update(|slope, _| {
        greater(WALL * slope, LEAST_WALL * map.relief / map.size) * grid.cell.max_element()
    });
    // One pass leaves steps between its strips.
    let limit_twice = || (0..2).for_each(|_| limit_slopes(&mut walls, &rises.heights));
    let ((), mut cut) = join(limit_twice, || cones(depths, deepest / (TRENCH_REACH * map.size)));
    cut.update(|most, sample| {
        lesser(TRIMMED * most, greater(land.heights[sample] - walls.heights[sample], 0.0))
    });
    // The sweeps leave the border out, where it would stand as a dam.
    for (sample, inner) in grid.border_and_inside() {
        cut.heights[sample] = cut.heights[inner];
    }
    cut
}
