//! Branching gullies, after the mathematics of Rune Skovbo Johansen's erosion filter. The twin of `gullies.wgsl`.
//!
//! Each octave adds stripes that run downhill, and tilts the slope that steers the next, finer one.

use std::f32::consts::{PI, TAU};

use burysu_scene::Gullies;
use glam::{IVec2, Vec2, Vec4};

use super::shaping::Shaping;
use crate::blur::smoothed;
use crate::math::{floor, greater, lesser, mix, saturate, smoothstep, tangent};
use crate::noise::{hash, signed_pair};
use crate::rows::tabulate_pairs_with;
use crate::workspace::Context;
use crate::{Blur, Ground, Heightfield, MapParams, TerrainError, TerrainMaps};

/// A gully's depth over its spacing at the full amount. Deeper ones have walls too steep to stand.
const DEEPEST: f32 = 0.16;
const OCTAVES: u32 = 5;
/// The width of the cells that each keep their own phase, in wavelengths.
const CELL: f32 = 0.7;

/// The middles of the sixteen cells round a place, in four rows. The next sample mostly has the same ones.
#[derive(Clone, Copy, Default)]
struct Cells {
    own: Option<IVec2>,
    /// East and south of the corner of `own`.
    middles: [[Vec4; 2]; 4],
}

impl Cells {
    /// The stripes' height and steepness at a place, in wavelengths. `across` is square to them.
    fn stripes(&mut self, place: Vec2, across: Vec2, seed: u32) -> Vec2 {
        let place = place / CELL;
        let own = IVec2::new(floor(place.x), floor(place.y));
        if self.own.replace(own) != Some(own) {
            for (south, middles) in (-1..).zip(&mut self.middles) {
                let middle = |east: i32| {
                    IVec2::new(east, south).as_vec2()
                        + signed_pair(hash(own.x + east, own.y + south, seed)) * 0.5
                };
                let [a, b, c, d] = [middle(-1), middle(0), middle(1), middle(2)];
                *middles = [Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y)];
            }
        }
        let within = place - own.as_vec2();
        let [mut cosines, mut sines, mut weights] = [Vec4::ZERO; 3];
        for [east, south] in self.middles {
            let (east, south) = (within.x - east, within.y - south);
            let weight =
                (decay(2.0 * (east * east + south * south).min(Vec4::splat(2.26))) - 0.01111).max(Vec4::ZERO);
            let (sine, cosine) = sin_cos_of_turns(CELL * (east * across.x + south * across.y) + 0.25);
            cosines += cosine * weight;
            sines += sine * weight;
            weights += weight;
        }
        // Spelled out, since `element_sum` adds in another order on each kind of processor.
        let total = |four: Vec4| (four.x + four.y) + (four.z + four.w);
        let sum = Vec2::new(total(cosines), total(sines));
        // Where cells cancel, the stripes stay faint instead of closing into loops.
        sum / greater(sum.length(), 0.5 * total(weights))
    }
}

/// `exp(-x)` to five places, for `x` from 0 to 5: a Taylor series for an eighth of it, squared three times.
#[inline]
fn decay(x: Vec4) -> Vec4 {
    let x = x * -0.125;
    let root = 1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0)))));
    let fourth = (root * root) * (root * root);
    fourth * fourth
}

/// To five places, from Taylor series for half the angle.
#[inline]
fn sin_cos_of_turns(turns: Vec4) -> (Vec4, Vec4) {
    /// A float32 this large has no fraction.
    const WHOLE: f32 = 12_582_912.0;
    let half = PI * (turns - ((turns + WHOLE) - WHOLE));
    let square = half * half;
    let term = |divisor: f32, rest: Vec4| 1.0 - square * (1.0 / divisor) * rest;
    let sine = half * term(6.0, term(20.0, term(42.0, term(72.0, term(110.0, Vec4::ONE)))));
    let cosine = term(2.0, term(12.0, term(30.0, term(56.0, term(90.0, Vec4::ONE)))));
    (2.0 * sine * cosine, cosine * cosine - sine * sine)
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
        let carved = |cells: &mut [Cells; OCTAVES as usize], column: u32, row: u32, sample: usize| {
            let gradient = smooth.gradient(column, row);
            let height = ground.land.heights[sample];
            let prominence = ((height - smooth.heights[sample]) / (0.04 * self.spacing)).clamp(-1.0, 1.0);
            let maps = TerrainMaps::unpack(ground.maps[sample]);
            let altitude = saturate((height - map.low) / map.relief);
            let share = smoothstep(0.0, 0.3, gradient.length() - self.flat_slope) * (1.0 - maps.sediment);
            let share = share * (1.0 + self.concentration * (2.0 * altitude - 1.0));
            let [change, ridge] = match share {
                0.0 => [0.0; 2],
                _ => self.gullies_at(map, cells, grid.position(column, row), gradient, prominence).to_array(),
            };
            let ridge = ridge * saturate(share * self.depth * 25.0);
            let maps =
                TerrainMaps { flow: greater(maps.flow, -0.56 * ridge), ridge: 0.5 + 0.5 * ridge, ..maps };
            (height + change * share, maps.pack())
        };
        let (heights, maps) = tabulate_pairs_with(grid, carved);
        Ground { land: Heightfield { grid, heights }, maps, ..ground }
    }

    /// The change in height, and the ridge map from -1 in creases to 1 on crests.
    fn gullies_at(
        &self,
        map: &MapParams,
        cells: &mut [Cells],
        position: Vec2,
        gradient: Vec2,
        prominence: f32,
    ) -> Vec2 {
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
            let wave =
                cells[octave as usize].stripes(position / spacing, across, map.seed.wrapping_add(octave));
            level = mix(level, self.weight * wave.x, mask);
            change += depth * visible * (level - 0.3 * (prominence + 1.0));
            steering -= across * (depth * self.weight * TAU / spacing * (wave.y * 8.0).clamp(-1.0, 1.0));
            // `powf` takes much longer.
            let spared = libm::expf(self.detail * libm::logf(greater(1.0 - mask, 1e-6)));
            mask = (1.0 - spared) * ramp(1.25 * wave.y.abs(), rounding_at(wave.x) * (1 << octave) as f32);
            ridge = mix(ridge, wave.x, ridge_mask * visible);
            ridge_mask *= mix(1.0, ramp(1.5 * wave.y.abs(), 0.0), visible);
            depth *= self.branching;
            spacing *= 0.5;
        }
        Vec2::new(change, ridge * (1.0 - ridge_mask))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_agree_with_the_library() {
        for x in (0..=500).map(|step| step as f32 / 100.0) {
            let (sine, cosine) = sin_cos_of_turns(Vec4::splat(x - 2.5));
            assert!((Vec2::new(cosine.x, sine.x) - Vec2::from_angle(TAU * (x - 2.5))).length() < 1e-5, "{x}");
            assert!((decay(Vec4::splat(x)).x - libm::expf(-x)).abs() < 1e-5, "{x}");
        }
    }
}
