//! What reshapes the valleys once rivers have cut them: ice, soil and sediment.

use std::f32::consts::SQRT_2;

use burysu_scene::Drainage;
use glam::Vec2;

use super::level::Level;
use super::rock::Rock;
use crate::math::{greater, lesser, mix, saturate, smooth_max, smooth_min, smoothstep};
use crate::rows::tabulate;
use crate::{Base, Ground, Heightfield, TerrainMaps};

/// The area, as a share of a square map, from which a river counts as a main one.
const MAIN_RIVER: f32 = 0.25;

/// Smooth fields on a coarse level, which reshape the land of any finer one.
pub(super) struct Valleys {
    land: Heightfield,
    /// How far ice has lowered the land.
    scour: Option<Heightfield>,
    /// How far soil rounds the crests, from 0 to 1, and over what distance.
    soil: Heightfield,
    soil_reach: f32,
    /// The surface that sediment fills each valley to.
    fill: Heightfield,
    /// The height over which a valley side curves into its floor.
    foot: f32,
}

/// From 0 at a crest to 1 at a main river.
fn stature(area: f32) -> f32 {
    lesser(area / MAIN_RIVER, 1.0).sqrt().sqrt()
}

impl Valleys {
    pub fn new(level: &Level, base: &Base, drainage: &Drainage, rock: &Rock) -> Self {
        let mut land = level.land.clone();
        let mut scour = None;
        if drainage.glaciers > 0.0 {
            let depth = scoured(level, drainage.glaciers, rock.talus);
            land.update(|height, sample| height - depth.heights[sample]);
            scour = Some(depth);
        }
        let foot = rock.talus * 0.003;
        let fill = filled(level, &land, base, drainage.floors, rock.talus, foot);
        let lowland = 0.6 * saturate(rock.headroom * 2.0);
        let soil = |_, _, sample: usize| {
            saturate(drainage.rounding * 2.5 + lowland * smoothstep(0.5, 0.12, level.uplift.heights[sample]))
        };
        let soil = Heightfield::from_fn(land.grid, soil);
        let soil_reach = 0.007 + 0.02 * drainage.rounding;
        Self { land: level.land.clone(), scour, soil, soil_reach, fill, foot }
    }

    pub fn coarse_land(&self) -> Heightfield {
        self.reshape(self.land.clone(), 1.0).land
    }

    /// `amount` scales only the sediment that is marked.
    pub fn reshape(&self, mut land: Heightfield, amount: f32) -> Ground {
        let grid = land.grid;
        if let Some(scour) = &self.scour {
            let (scour, coarse) = (scour.resampled(grid), self.land.resampled(grid));
            land.update(|height, sample| {
                let depth = greater(scour.heights[sample], 0.0);
                mix(height, coarse.heights[sample], 0.7 * smoothstep(0.0, 6.0 * self.foot, depth)) - depth
            });
        }
        let (soil, smooth) = (self.soil.resampled(grid), land.softened(self.soil_reach));
        land.update(|height, sample| {
            let smooth = smooth.heights[sample];
            // Soil creeps off the crests, while streams keep most of it out of the creases.
            mix(height, mix(smooth, smooth_min(height, smooth, 0.3 * self.foot), 0.6), soil.heights[sample])
        });
        drop((soil, smooth));
        let fill = self.fill.resampled(grid);
        let maps = tabulate(grid, |_, _, sample| {
            let sediment =
                smoothstep(-self.foot, 0.4 * self.foot, fill.heights[sample] - land.heights[sample]);
            TerrainMaps { sediment: sediment * amount, ..TerrainMaps::NONE }.pack()
        });
        // Buried valleys still show as shallow channels, which keep the floors draining.
        land.update(|height, sample| mix(height, smooth_max(height, fill.heights[sample], self.foot), 0.92));
        Ground::new(land, maps)
    }
}

/// Sediment lies deepest under the largest rivers, and climbs from there in fans that steepen as streams shrink.
fn filled(level: &Level, land: &Heightfield, base: &Base, floors: f32, talus: f32, foot: f32) -> Heightfield {
    let (cell, depth, fan) = (level.cell(), floors * talus * 0.032, talus * 0.12);
    let deepest = |sample: usize| {
        let (height, stature) = (land.heights[sample], stature(level.area[sample]));
        // Rivers reach the sea at its own level, and coarse cells are wider than any floor.
        let room = if base.has_sea() { greater(height, 0.0) * 0.8 } else { 1.0 };
        height + lesser(depth * (1.3 * stature - 0.3), room) - 1.5 * foot
    };
    let mut fill = Heightfield::from_fn(land.grid, |_, _, sample| deepest(sample));
    let rule = |sample: usize, below: f32, own: f32| {
        let run = if level.network.routes.directions[sample] < 4 { cell } else { cell * SQRT_2 };
        let stature = stature(level.area[sample]);
        let slope =
            fan * (1.0 - stature) * (1.0 - stature) * lesser(0.25 + 2.0 * level.uplift.heights[sample], 1.0);
        let fan = lesser(below + run * slope * saturate(floors * 4.0), land.heights[sample] + depth);
        mix(fan, greater(own, fan), smoothstep(0.3, 0.5, stature))
    };
    level.network.climb(&mut fill.heights, rule);
    let radius = 0.025;
    let mut smooth = fill.blurred(radius);
    // Blurring must not carry a high valley's floor over the divide, on to the slopes of a low one.
    smooth.update(|height, sample| smooth_min(height, fill.heights[sample] + 2.0 * foot, 2.0 * foot));
    smooth.blurred(radius)
}

/// How far glaciers lower the land: each large river gets a trough with a flat floor and steep walls.
fn scoured(level: &Level, glaciers: f32, talus: f32) -> Heightfield {
    let (land, cell) = (&level.land, level.cell());
    let (columns, rows) = (land.grid.columns as i32, land.grid.rows as i32);
    let mut trough = vec![f32::MAX; land.heights.len()];
    for row in 0..rows {
        for column in 0..columns {
            let sample = (row * columns + column) as usize;
            let ice = saturate(1.25 * stature(level.area[sample]) - 0.25).sqrt() * glaciers.sqrt();
            let width = 0.06 * ice;
            if width < cell {
                continue;
            }
            let floor = land.heights[sample] - talus * 0.012 * ice * ice;
            let reach = (2.0 * width / cell) as i32 + 1;
            for y in (row - reach).max(0)..=(row + reach).min(rows - 1) {
                for x in (column - reach).max(0)..=(column + reach).min(columns - 1) {
                    let out = Vec2::new((x - column) as f32, (y - row) as f32).length_squared()
                        * (cell / width)
                        * (cell / width);
                    let lowest = &mut trough[(y * columns + x) as usize];
                    *lowest = lesser(*lowest, floor + talus * 0.45 * width * out * out.sqrt());
                }
            }
        }
    }
    let depth = |_, _, sample: usize| greater(land.heights[sample] - trough[sample], 0.0);
    let rough = Heightfield::from_fn(land.grid, depth);
    // Smoothing the ground that is left, and not the depth, takes the old spurs out of the trough.
    let left = Heightfield::from_fn(land.grid, |_, _, sample| land.heights[sample] - rough.heights[sample]);
    let smooth = left.blurred(2.0 * cell);
    let depth = |_, _, sample: usize| {
        let depth = rough.heights[sample];
        depth + (left.heights[sample] - smooth.heights[sample]) * smoothstep(0.0, talus * 0.008, depth)
    };
    Heightfield::from_fn(land.grid, depth)
}
