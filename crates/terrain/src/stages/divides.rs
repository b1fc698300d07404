//! Saddles in the long crests, and cirques in the high and shady valley heads.

use burysu_scene::Divides;
use burysu_tasks::parallel;
use glam::Vec2;

use super::shaping::Shaping;
use crate::hardness::COARSE;
use crate::math::{compass, greater, lesser, mix, saturate, smooth_max, smooth_min, smoothstep};
use crate::noise::{hash, signed_pair, wobble};
use crate::rows::BAND;
use crate::workspace::Context;
use crate::{Grid, Ground, Heightfield, MapParams, TerrainError, TerrainMaps};

// Lengths are in sides of the terrain.

/// How far to each side a crest is measured.
const FLANK: f32 = 0.022;
/// About the distance from a saddle to the next knob.
const SADDLE: f32 = 0.045;
/// A crest whose fall along itself is this share of its fall to the sides is a summit, and keeps its height.
const SUMMIT: f32 = 0.45;
/// The distance between the places that are tried for a cirque.
const CIRQUE_SPACING: f32 = 0.05;
/// The least and the greatest radius of a cirque.
const CIRQUE_RADII: [f32; 2] = [0.036, 0.056];
/// The shares of the relief over which the land comes to be high enough for ice.
const SNOWLINE: [f32; 2] = [0.25, 0.5];
/// The share of a cirque's radius that is floor.
const FLOOR: f32 = 0.25;
/// The slopes of its floor and its wall, over that of the ground before.
const FLOOR_TILT: f32 = 0.3;
const WALL: f32 = 1.5;
/// How far its centre is lowered, as a share of the ground's rise over its radius.
const SUNK: f32 = 0.2;
/// The share of the old ground that it takes away. The rest shows as spurs and knolls.
const SCOURED: f32 = 0.85;

impl Shaping for Divides {
    fn apply(&self, mut ground: Ground, Context { map, .. }: &mut Context) -> Result<Ground, TerrainError> {
        let coarse = ground.land.resampled(ground.land.grid.at_most(COARSE));
        if self.saddles > 0.0 {
            let depths = saddle_depths(&coarse, map).into_resampled(ground.land.grid);
            ground.land.update(|height, sample| height - self.saddles * greater(depths.heights[sample], 0.0));
        }
        let (cirques, grid) = (cirques(self, &coarse, map), ground.land.grid);
        let band = BAND * grid.columns as usize;
        let bands = ground.land.heights.chunks_mut(band).zip(ground.maps.chunks_mut(band));
        parallel::map((0..).step_by(band).zip(bands), |(first, (heights, maps))| {
            cirques.iter().for_each(|cirque| cirque.hollow(grid, first, heights, maps, map.seed));
        });
        Ok(ground)
    }

    fn is_active(&self) -> bool {
        self.saddles > 0.0 || self.cirques > 0.0
    }

    fn reaches_surround(&self) -> bool {
        false
    }
}

/// A crest is lowered towards the mean of the ground around it, wherever a noise says that it is weak.
fn saddle_depths(land: &Heightfield, map: &MapParams) -> Heightfield {
    let grid = land.grid;
    let steps = compass::<12>().map(|way| way * (FLANK * map.size) / grid.cell);
    Heightfield::from_fn(grid, |column, row, sample| {
        let (place, height) = (Vec2::new(column as f32, row as f32), land.heights[sample]);
        let falls = steps.map(|step| height - land.between(place + step));
        let mean = falls.iter().sum::<f32>() / falls.len() as f32;
        if mean <= 0.0 {
            return 0.0;
        }
        let (least, most) = falls
            .iter()
            .fold((f32::MAX, 0.0), |(least, most), &fall| (lesser(least, fall), greater(most, fall)));
        let weakness = wobble(grid.position(column, row) / (SADDLE * map.size), map.seed ^ 0x6500, 2);
        mean * smoothstep(-0.15, 0.45, weakness) * smoothstep(SUMMIT, 0.0, least / most)
    })
}

/// The head of a trough, with a gentle floor and steep walls. It opens downhill.
struct Cirque {
    centre: Vec2,
    radius: f32,
    downhill: Vec2,
    /// The height of its floor at the centre.
    floor: f32,
    /// The slope of the ground that it is cut into.
    slope: f32,
    /// From 0 to 1, so that a small change to the land makes a small change to the cirque.
    growth: f32,
}

fn cirques(divides: &Divides, land: &Heightfield, map: &MapParams) -> Vec<Cirque> {
    let (east, north) = libm::sincosf(divides.shade.to_radians());
    let spacing = CIRQUE_SPACING * map.size;
    let last = (land.grid.extent() * 0.5 / spacing).as_ivec2();
    let ways = compass::<8>();
    let tried = |x: i32, y: i32| {
        let [shift, random] = [0x6600, 0x6700].map(|salt| signed_pair(hash(x, y, map.seed ^ salt)));
        let centre = (Vec2::new(x as f32, y as f32) + 0.4 * shift) * spacing;
        let radius = mix(CIRQUE_RADII[0], CIRQUE_RADII[1], 0.5 + 0.5 * random.x) * map.size;
        let height = land.height(centre);
        let slopes = ways.map(|way| (land.height(centre + way * (0.5 * radius)) - height) / (0.5 * radius));
        let uphill = ways.iter().zip(slopes).map(|(&way, slope)| way * slope).sum::<Vec2>() * 0.25;
        let (downhill, slope) = (-uphill.try_normalize()?, uphill.length());
        let hollowness = slopes.iter().sum::<f32>() / (ways.len() as f32 * slope);
        let chance = divides.cirques
            * smoothstep(SNOWLINE[0], SNOWLINE[1], (height - map.low) / map.relief)
            * smoothstep(-1.0, 0.5, downhill.dot(Vec2::new(east, -north)))
            * smoothstep(-0.08, 0.08, hollowness);
        let growth = smoothstep(0.0, 0.15, chance - 0.85 * (0.5 + 0.5 * random.y));
        let floor = height - SUNK * slope * radius;
        (growth > 0.0).then_some(Cirque { centre, radius, downhill, floor, slope, growth })
    };
    (-last.y..=last.y).flat_map(|y| (-last.x..=last.x).filter_map(move |x| tried(x, y))).collect()
}

impl Cirque {
    /// `heights` and `maps` are whole rows, from the sample `first`.
    fn hollow(&self, grid: Grid, first: usize, heights: &mut [f32], maps: &mut [u32], seed: u32) {
        let Self { centre, radius, downhill, floor, slope, growth } = *self;
        let rise = slope * radius;
        let rows = [first, first + heights.len()].map(|sample| sample as u32 / grid.columns);
        grid.each_in_rows_within(rows, [centre - radius, centre + radius], |sample, position| {
            let sample = sample - first;
            let offset = (position - centre) / radius;
            let (out, height) = (offset.length(), heights[sample]);
            if out >= 1.0 {
                return;
            }
            let (ahead, aside) = (offset.dot(downhill), offset.perp_dot(downhill));
            // Buttresses and chutes in the wall.
            let ragged = 1.0 + 0.22 * wobble(position * (2.2 / radius), seed ^ 0x6800, 2);
            let from_axis = Vec2::new(lesser(ahead, 0.0), 0.8 * aside).length() * ragged;
            let up_wall = smooth_max(from_axis - FLOOR, 0.0, FLOOR);
            let trough = floor + rise * (WALL * up_wall - FLOOR_TILT * ahead);
            let share = SCOURED * growth * smoothstep(1.0, 0.65, out);
            let cut = share * (height - smooth_min(height, trough, 0.04 * rise));
            heights[sample] -= cut;
            let (old, scoured) = (TerrainMaps::unpack(maps[sample]), saturate(cut / (0.1 * rise)));
            let sediment = greater(old.sediment, 0.4 * scoured * smoothstep(FLOOR, 0.0, up_wall));
            maps[sample] = TerrainMaps { flow: old.flow * mix(1.0, 0.85, scoured), sediment, ..old }.pack();
        });
    }
}
