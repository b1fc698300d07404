//! Branching gullies, after the mathematics of Rune Skovbo Johansen's erosion filter. The twin of `gullies.wgsl`.
//!
//! Each octave adds stripes that run downhill, and tilts the slope that steers the next, finer one.

use std::f32::consts::TAU;

use burysu_scene::Gullies;
use glam::Vec2;

use super::shaping::Shaping;
use crate::blur::smoothed;
use crate::math::{floor, greater, lesser, mix, saturate, smoothstep, tangent};
use crate::noise::{hash, signed_pair};
use crate::rows::tabulate;
use crate::workspace::Context;
use crate::{Blur, Ground, Heightfield, MapParams, TerrainError, TerrainMaps};

/// A gully's depth over its spacing at the full amount. Deeper ones have walls too steep to stand.
const DEEPEST: f32 = 0.16;
const OCTAVES: u32 = 5;
/// The width of the cells that each keep their own phase, in wavelengths.
const CELL: f32 = 0.7;

/// The stripes' height and steepness at a place, in wavelengths. `across` is square to them.
fn stripes(place: Vec2, across: Vec2, seed: u32) -> Vec2 {
    let place = place / CELL;
    let (x, y) = (floor(place.x), floor(place.y));
    let (mut sum, mut total) = (Vec2::ZERO, 0.0);
    for (x, y) in (y - 1..=y + 2).flat_map(|y| (x - 1..=x + 2).map(move |x| (x, y))) {
        let offset = place - Vec2::new(x as f32, y as f32) - signed_pair(hash(x, y, seed)) * 0.5;
        // Over half of the cells lie so far away that they have no weight.
        if offset.length_squared() > 2.26 {
            continue;
        }
        let weight = greater(libm::expf(-2.0 * offset.length_squared()) - 0.01111, 0.0);
        let turns = CELL * offset.dot(across) + 0.25;
        let (sine, cosine) = libm::sincosf(TAU * (turns - floor(turns + 0.5) as f32));
        sum += Vec2::new(cosine, sine) * weight;
        total += weight;
    }
    // Where cells cancel, the stripes stay faint instead of closing into loops.
    sum / greater(sum.length(), 0.5 * total)
}

/// Rises from 0 to 1, with its foot rounded over `rounding`.
fn ramp(value: f32, rounding: f32) -> f32 {
    let foot = lesser(value, rounding);
    let left = 1.0 - saturate(value - foot + foot * foot / (2.0 * rounding + 1e-9));
    1.0 - left * left
}

twin_struct! {
    pub struct GullyParams {
        /// Depth of the widest gullies for each metre of their spacing.
        depth: f32,
        /// In metres.
        spacing: f32,
        weight: f32,
        branching: f32,
        detail: f32,
        rounding: f32,
        /// The rise over run under which nothing is carved.
        flat_slope: f32,
        concentration: f32,
    }
}

impl Shaping for Gullies {
    fn apply(&self, ground: Ground, Context { map, .. }: &mut Context) -> Result<Ground, TerrainError> {
        Ok(GullyParams::of(self, map).cut(ground, map))
    }

    fn is_active(&self) -> bool {
        self.amount > 0.0
    }

    fn is_sketched(&self) -> bool {
        false
    }
}

impl GullyParams {
    pub fn of(gullies: &Gullies, map: &MapParams) -> Self {
        Self {
            depth: gullies.amount * DEEPEST,
            spacing: gullies.scale * map.size,
            weight: gullies.weight,
            branching: gullies.branching,
            detail: gullies.detail,
            rounding: gullies.rounding,
            flat_slope: tangent(gullies.protect_flats),
            concentration: gullies.concentration,
        }
    }

    /// The two passes that smooth the land which steers the gullies.
    pub fn blurs(&self, map: &MapParams) -> [Blur; 2] {
        Blur::both_ways(map.cell, self.spacing * 0.4)
    }

    fn cut(&self, ground: Ground, map: &MapParams) -> Ground {
        let smooth = smoothed(&ground.land, self.blurs(map));
        let grid = smooth.grid;
        let carved = |column: u32, row: u32, sample: usize| {
            let gradient = smooth.gradient(column, row);
            let height = ground.land.heights[sample];
            let prominence = ((height - smooth.heights[sample]) / (0.04 * self.spacing)).clamp(-1.0, 1.0);
            let [change, ridge] =
                self.gullies_at(map, grid.position(column, row), gradient, prominence).to_array();

            let maps = TerrainMaps::unpack(ground.maps[sample]);
            let altitude = saturate((height - map.low) / map.relief);
            let share = smoothstep(0.0, 0.3, gradient.length() - self.flat_slope) * (1.0 - maps.sediment);
            let share = share * (1.0 + self.concentration * (2.0 * altitude - 1.0));
            let ridge = ridge * saturate(share * self.depth * 25.0);
            let maps =
                TerrainMaps { flow: greater(maps.flow, -0.56 * ridge), ridge: 0.5 + 0.5 * ridge, ..maps };
            (height + change * share, maps.pack())
        };
        let (heights, maps) = tabulate(grid, carved).into_iter().unzip();
        Ground { land: Heightfield { grid, heights }, maps, ..ground }
    }

    /// The change in height, and the ridge map from -1 in creases to 1 on crests.
    fn gullies_at(&self, map: &MapParams, position: Vec2, gradient: Vec2, prominence: f32) -> Vec2 {
        let slope = gradient.length();
        let rounding_at = |level: f32| 1.25 * self.rounding * (1.0 + 0.6 * level.clamp(-1.0, 1.0));
        let mut steering = gradient * (0.7 / greater(slope, 1e-9));
        let mut spacing = self.spacing;
        let mut depth = self.depth * self.spacing;
        let mut level = prominence;
        let mut mask = ramp(1.6 * slope, 0.1 * rounding_at(prominence));
        let mut ridge = prominence;
        let mut ridge_mask = ramp(2.8 * slope, 0.0);
        let mut change = 0.0;
        for octave in 0..OCTAVES {
            let visible = saturate(spacing / (2.0 * map.cell.max_element()) - 1.0);
            if visible == 0.0 {
                break;
            }
            let across = steering.perp() / greater(steering.length(), 1e-9);
            let wave = stripes(position / spacing, across, map.seed.wrapping_add(octave));
            level = mix(level, self.weight * wave.x, mask);
            change += depth * visible * (level - 0.3 * (prominence + 1.0));
            steering -= across * (depth * self.weight * TAU / spacing * (wave.y * 8.0).clamp(-1.0, 1.0));
            let spared = libm::powf(greater(1.0 - mask, 1e-6), self.detail);
            mask = (1.0 - spared) * ramp(1.25 * wave.y.abs(), rounding_at(wave.x) * (1 << octave) as f32);
            ridge = mix(ridge, wave.x, ridge_mask * visible);
            ridge_mask *= mix(1.0, ramp(1.5 * wave.y.abs(), 0.0), visible);
            depth *= self.branching;
            spacing *= 0.5;
        }
        Vec2::new(change, ridge * (1.0 - ridge_mask))
    }
}
