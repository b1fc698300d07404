//! Integer hashes and gradient noise. The twin of `noise.wgsl`.

use glam::{Vec2, Vec4};

use crate::math::{floor, mix};

/// The least width of noise, in cells. Finer noise looks the same, and its lattice would overflow far from the centre.
pub(crate) const FINEST_NOISE: f32 = 0.01;

#[inline]
pub(crate) fn hash(x: i32, y: i32, seed: u32) -> u32 {
    let mut bits = (x as u32).wrapping_mul(0x8da6_b343) ^ (y as u32).wrapping_mul(0xd816_3841);
    bits = bits.wrapping_add(seed.wrapping_mul(0x9e37_79b9));
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

/// Two values from -1 to 1.
#[inline]
pub(crate) fn signed_pair(bits: u32) -> Vec2 {
    Vec2::new((bits & 0xffff) as f32, (bits >> 16) as f32) / 32767.5 - 1.0
}

/// Gradient noise with features one unit apart, mostly within -1 to 1.
pub(crate) fn noise(point: Vec2, seed: u32) -> f32 {
    let (x, y) = (floor(point.x), floor(point.y));
    let within = point - Vec2::new(x as f32, y as f32);
    // The four corners side by side, from the north-west by rows.
    let bits = [hash(x, y, seed), hash(x + 1, y, seed), hash(x, y + 1, seed), hash(x + 1, y + 1, seed)];
    let part = |shift: u32, mask: u32| {
        let of = |corner: usize| (bits[corner] >> shift & mask) as i32 as f32;
        Vec4::new(of(0), of(1), of(2), of(3))
    };
    // Without a height of its own, every corner would lie on a ridged crest, whatever the seed.
    let heights = part(0, 255) / 255.0 - 0.5;
    let eastward = (part(0, 0xffff) / 32767.5 - 1.0) * (within.x - Vec4::new(0.0, 1.0, 0.0, 1.0));
    let southward = (part(16, 0xffff) / 32767.5 - 1.0) * (within.y - Vec4::new(0.0, 0.0, 1.0, 1.0));
    let corners = 0.7 * heights + (eastward + southward);
    let fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    let north = mix(corners.x, corners.y, fade.x);
    let south = mix(corners.z, corners.w, fade.x);
    1.45 * mix(north, south, fade.y)
}

/// Turns and shifts a point between octaves, so that their lattices never line up.
pub(crate) fn turn(point: Vec2) -> Vec2 {
    Vec2::new(0.8 * point.x - 0.6 * point.y + 0.37, 0.6 * point.x + 0.8 * point.y + 0.61)
}

/// A few octaves of noise, mostly within -1 to 1.
pub(crate) fn wobble(mut point: Vec2, seed: u32, octaves: u32) -> f32 {
    let (mut sum, mut amplitude) = (0.0, 0.8);
    for octave in 0..octaves {
        point = turn(point);
        sum += amplitude * noise(point, seed.wrapping_add(octave));
        point *= 2.1;
        amplitude *= 0.45;
    }
    sum
}
