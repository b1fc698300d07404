//! Gives valley floors a history: side streams spread fans over the old floor, and the river then cuts down
//! through both, leaving terraces beside a floodplain on which it winds.
//!
//! ```text
//! slope \\
//!        `-._ fan
//!            `--.___ terrace          ____/
//!                   \\____   _______/
//!              floodplain \\_/ channel
//! ```

use burysu_scene::Floodplains;
use burysu_tasks::parallel::join;
use glam::Vec2;

use super::shaping::Shaping;
use super::streams::{along_streams, cones};
use crate::math::{greater, lesser, mix, saturate, smoothstep};
use crate::noise::{noise, wobble};
use crate::rows::tabulate_pairs;
use crate::workspace::Context;
use crate::{Ground, Heightfield, MapParams, TerrainError, TerrainMaps};

// Lengths are in sides of the terrain, and heights in shares of its relief.

/// The broad forms are worked out on at most this many samples a side.
const BROAD: u32 = 257;
/// The radius over which the floor's level is measured, and carried under the slopes beside it.
const LEVELLED: f32 = 0.016;
/// The flow over which a stream grows into a river with the widest floodplain.
const RIVER: [f32; 2] = [0.7, 1.0];
/// From such a river to its farthest terrace.
const WIDEST: f32 = 0.024;
/// The radius over which its bends are taken out of its floodplain.
const STRAIGHTENED: f32 = 0.012;
/// For each scarp, how far it lies within the farthest reach, as a share of the widest, and its share of the
/// depth.
const SCARPS: [(f32, f32); 2] = [(0.17, 0.35), (0.42, 0.4)];
/// The width of a scarp.
const SCARP_WIDTH: f32 = 0.0022;
/// The length of the bays that old bends have left in a scarp, and how far they move it.
const BAY: f32 = 0.035;
const BITE: f32 = 1.3;
/// From the old floor to the bed of a large river.
const DEEPEST: f32 = 0.02;
/// The flow at the rim of a channel and on its bed, and its share of the depth.
const CHANNEL: [f32; 2] = [0.58, 0.95];
const CHANNEL_SHARE: f32 = 0.3;
/// The length of a bend, and how far it swings.
const BEND: f32 = 0.028;
const SWING: f32 = 0.008;
/// The flows of the least stream with a fan, of those with the largest, and of a river that carries its load
/// away.
const FEEDER: [f32; 3] = [0.56, 0.72, 0.86];
/// The size of the largest fan.
const FAN_HEIGHT: f32 = 0.06;
const FAN_RADIUS: f32 = 0.035;
/// The reach over which a river comes to lay gravel, and how far above its floor that ends.
const GRAVEL: [f32; 2] = [0.5, 0.7];
const BANK: f32 = 0.05;
/// A fan this thick hides the rock.
const SOIL_DEPTH: f32 = 0.002;

impl Shaping for Floodplains {
    fn apply(&self, ground: Ground, Context { map, .. }: &mut Context) -> Result<Ground, TerrainError> {
        let (land, grid) = (&ground.land, ground.land.grid);
        let Floor { level, nearness } = Floor::of(&ground, map);
        let reach =
            along_streams(&ground, map, RIVER[0], |flow, _| (flow - RIVER[0]) / (RIVER[1] - RIVER[0]));
        let (fans, reach) = join(|| fans(&ground, map), || cones(reach, 1.0 / (WIDEST * map.size)));
        // The river winds more tightly than its floodplain does.
        let reach = broad(reach, STRAIGHTENED * map.size).into_resampled(grid);
        let flows = Heightfield::from_fn(grid, |_, _, sample| TerrainMaps::unpack(ground.maps[sample]).flow);
        let scarp = 0.5 * greater(SCARP_WIDTH, 1.5 * grid.cell.max_element() / map.size) / WIDEST;
        let depth = self.depth * DEEPEST * map.relief;
        let reshaped = |column: u32, row: u32, sample: usize| {
            let (height, reach) = (land.heights[sample], greater(reach.heights[sample], 0.0));
            let near = smoothstep(0.02, 0.15, nearness.heights[sample]);
            if near == 0.0 && reach == 0.0 {
                return (height, ground.maps[sample]);
            }
            let maps = TerrainMaps::unpack(ground.maps[sample]);
            let place = grid.position(column, row) / map.size;
            let inset = if near > 0.0 { inset(reach, place, scarp, map.seed) } else { 0.0 };

            let above = height - level.heights[sample];
            // The river trims the toes of the fans, so they never dam it.
            let fan = fans.heights[sample] * smoothstep(0.9, 0.2, reach + 0.4 * inset);
            let buried = near * greater(self.fans * FAN_HEIGHT * map.relief * fan - greater(above, 0.0), 0.0);
            let sediment = greater(maps.sediment, saturate(buried / (SOIL_DEPTH * map.relief)));

            let swing = self.meanders * SWING * maps.sediment * nearness.heights[sample];
            let shift = meander(place, swing, map.seed) * map.size / grid.cell;
            let flow = flows.between(Vec2::new(column as f32, row as f32) + shift);
            let channel = smoothstep(CHANNEL[0], CHANNEL[1], flow);
            // A gorge is deepened too, or it would dam the floodplain above.
            let cut = mix(saturate(1.5 * reach), inset + CHANNEL_SHARE * channel, sediment);
            // Floods wash out the traces of the buried hills.
            let planed = near * maps.sediment * lesser(2.0 * self.depth, 1.0) * lesser(0.5 + inset, 1.0);
            // A large river has a bed of gravel even in a gorge, or later stages would raise rock across it.
            let gravel =
                smoothstep(GRAVEL[0], GRAVEL[1], reach) * smoothstep(BANK, 0.3 * BANK, above / map.relief);
            let sediment = greater(sediment, gravel);
            (height - above * planed + buried - depth * cut, TerrainMaps { flow, sediment, ..maps }.pack())
        };
        let (heights, maps) = tabulate_pairs(grid, reshaped);
        Ok(Ground { land: Heightfield { grid, heights }, maps, ..ground })
    }

    fn is_active(&self) -> bool {
        self.depth > 0.0 || self.fans > 0.0 || self.meanders > 0.0
    }

    fn reaches_surround(&self) -> bool {
        false
    }
}

/// The share of the depth that the terraces have stepped down. `reach` falls from 1 at a main river to 0, and
/// `scarp` is half of a scarp's width in the same measure.
fn inset(reach: f32, place: Vec2, scarp: f32, seed: u32) -> f32 {
    if reach == 0.0 {
        return 0.0;
    }
    let step = |(&(within, share), salt): (&(f32, f32), u32)| {
        let bitten = reach * (1.0 + BITE * wobble(place / BAY, seed ^ salt, 3));
        share * smoothstep(greater(within - scarp, 0.0), within + scarp, bitten)
    };
    SCARPS.iter().zip(0x6900..).map(step).sum()
}

/// From a place to where its stream ran before it began to wind.
fn meander(place: Vec2, swing: f32, seed: u32) -> Vec2 {
    if swing <= 0.0 {
        return Vec2::ZERO;
    }
    // Two short moves bend a line further than one long one could without folding it.
    [0x6a00, 0x6b00].into_iter().fold(Vec2::ZERO, |shift, salt| {
        shift + swing * Vec2::from([0, 1].map(|axis| noise((place + shift) / BEND, seed ^ (salt + axis))))
    })
}

fn broad(fine: Heightfield, radius: f32) -> Heightfield {
    let grid = fine.grid.at_most(BROAD);
    fine.into_resampled(grid).blurred(radius)
}

struct Floor {
    /// The mean height of the sediment nearby.
    level: Heightfield,
    /// The share of the ground nearby that is sediment.
    nearness: Heightfield,
}

impl Floor {
    fn of(ground: &Ground, map: &MapParams) -> Self {
        let grid = ground.land.grid;
        // Bare rock counts a little, so that there is a level everywhere.
        let weight = |sample: usize| {
            let sediment = TerrainMaps::unpack(ground.maps[sample]).sediment;
            sediment * sediment + 1e-3
        };
        let broad = |fine: Heightfield| broad(fine, LEVELLED * map.size);
        let nearness = broad(Heightfield::from_fn(grid, |_, _, sample| weight(sample)));
        let mut level = broad(Heightfield::from_fn(grid, |_, _, sample| {
            weight(sample) * (ground.land.heights[sample] - map.low)
        }));
        level.update(|sum, sample| map.low + sum / nearness.heights[sample]);
        Self { level: level.into_resampled(grid), nearness: nearness.into_resampled(grid) }
    }
}

/// How thick the fans would lie, from 0 to 1. Each has its apex where a side stream leaves the rock.
fn fans(ground: &Ground, map: &MapParams) -> Heightfield {
    let loads = along_streams(ground, map, FEEDER[0], |flow, sample| {
        let is_on_rock = TerrainMaps::unpack(ground.maps[sample]).sediment < 0.5;
        let load = smoothstep(FEEDER[0], FEEDER[1], flow) * smoothstep(FEEDER[2], FEEDER[1], flow);
        if is_on_rock { load } else { 0.0 }
    });
    let mut fans = cones(loads, 1.0 / (FAN_RADIUS * map.size));
    // A fan flattens towards its toe.
    fans.update(|thickness, _| thickness * mix(0.4, 1.0, thickness));
    fans
}
