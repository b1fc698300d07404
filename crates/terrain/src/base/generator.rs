//! The four fractal generators. The twin of `generator.wgsl`.

use burysu_scene::Generator;
use glam::Vec2;

use super::params::{BaseParams, DIAMOND_SPAN};
use crate::math::{floor, mix, saturate};
use crate::noise::{hash, noise, signed_pair, turn};

const LACUNARITY: f32 = 2.07;

/// Samples along each side of the diamond-square table, which wraps round.
pub const DIAMOND_SIDE: u32 = 512;

/// The generator's raw value, without the octaves too fine for samples `cell` apart.
pub(super) fn fractal(params: &BaseParams, diamonds: &[f32], point: Vec2, cell: f32) -> f32 {
    let mut point = point * params.frequency;
    if params.generator == Generator::DiamondSquare as u32 {
        return diamond_square(params, diamonds, point);
    }
    let mut footprint = cell * params.frequency;
    let (mut sum, mut amplitude, mut weight) = (0.0, 1.0, 1.0);
    for octave in 0..params.octaves {
        let visible = if octave == 0 { 1.0 } else { saturate(2.0 - 3.0 * footprint) };
        if visible == 0.0 {
            break;
        }
        point = turn(point);
        let value = noise(point, params.seed.wrapping_add(octave));
        // A fold this soft still reads as a crest, without drawing a wire along it.
        let folded = (value * value + 0.002).sqrt();
        let signal = if params.generator == Generator::Ridged as u32 {
            let crest = (1.0 - folded) * (1.0 - folded);
            let signal = (crest - 0.45) * weight;
            weight = saturate(weight * (0.15 + 1.5 * crest));
            signal
        } else if params.generator == Generator::Billow as u32 {
            folded - 0.3
        } else {
            value
        };
        sum += signal * amplitude * visible;
        amplitude *= params.roughness;
        point *= LACUNARITY;
        footprint *= LACUNARITY;
    }
    sum
}

fn diamond_square(params: &BaseParams, diamonds: &[f32], point: Vec2) -> f32 {
    let coarse = look_up(diamonds, point * DIAMOND_SPAN as f32);
    coarse + params.diamond_echo * look_up(diamonds, turn(point) * (DIAMOND_SPAN * DIAMOND_SPAN) as f32)
}

fn table_index(x: i32, y: i32) -> usize {
    ((y as u32 % DIAMOND_SIDE) * DIAMOND_SIDE + x as u32 % DIAMOND_SIDE) as usize
}

fn look_up(diamonds: &[f32], place: Vec2) -> f32 {
    let (x, y) = (floor(place.x), floor(place.y));
    let along = |y| mix(diamonds[table_index(x, y)], diamonds[table_index(x + 1, y)], place.x - x as f32);
    mix(along(y), along(y + 1), place.y - y as f32)
}

/// How far the points set at each halving are displaced, starting with the first corners.
pub fn diamond_amplitudes(params: &BaseParams) -> impl Iterator<Item = (u32, f32)> {
    let BaseParams { octaves, roughness, .. } = *params;
    (0..=DIAMOND_SPAN.ilog2()).scan(1.0, move |amplitude, level| {
        let displacement = if level < octaves { *amplitude } else { 0.0 };
        *amplitude *= roughness;
        Some((DIAMOND_SPAN >> level, displacement))
    })
}

pub(super) fn diamond_table(params: &BaseParams) -> Vec<f32> {
    let mut table = vec![0.0; (DIAMOND_SIDE * DIAMOND_SIDE) as usize];
    for (step, amplitude) in diamond_amplitudes(params) {
        for diamond in [true, false] {
            displace(&mut table, params.seed, step as i32, amplitude, diamond);
        }
    }
    table
}

fn displace(table: &mut [f32], seed: u32, step: i32, amplitude: f32, diamond: bool) {
    let first = step == DIAMOND_SPAN as i32;
    let around =
        if diamond { [(-1, -1), (1, -1), (-1, 1), (1, 1)] } else { [(0, -1), (-1, 0), (1, 0), (0, 1)] };
    let count = DIAMOND_SIDE as i32 / step;
    for (column, row) in (0..count).flat_map(|row| (0..count).map(move |column| (column, row))) {
        if first || column % 2 + row % 2 == 1 + i32::from(diamond) {
            let (x, y) = (column * step, row * step);
            let sum: f32 = around
                .iter()
                .map(|(east, south)| table[table_index(x + east * step, y + south * step)])
                .sum();
            let mean = if first { 0.0 } else { sum * 0.25 };
            table[table_index(x, y)] = mean + amplitude * signed_pair(hash(x, y, seed)).x;
        }
    }
}
