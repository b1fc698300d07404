//! Small functions that WGSL has built in, and the soft limits that the stages share.
//!
//! All use only operations that IEEE 754 defines exactly, so every machine gets the same bits.

use glam::Vec2;

pub(crate) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// `f32::min` without its NaN rule, which makes it one instruction.
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

pub(crate) fn saturate(x: f32) -> f32 {
    lesser(greater(x, 0.0), 1.0)
}

/// `f32::floor` is a library call on plain x86-64.
pub(crate) fn floor(x: f32) -> i32 {
    let whole = x as i32;
    whole - i32::from(x < whole as f32)
}

pub(crate) fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = saturate((x - from) / (to - from));
    t * t * (3.0 - 2.0 * t)
}

/// The greater of two values, with the corner rounded where they are within `width` of each other.
pub(crate) fn smooth_max(a: f32, b: f32, width: f32) -> f32 {
    let overlap = greater(width - (a - b).abs(), 0.0);
    greater(a, b) + overlap * overlap * 0.25 / width
}

pub(crate) fn smooth_min(a: f32, b: f32, width: f32) -> f32 {
    -smooth_max(-a, -b, width)
}

/// The rise over run of a slope in degrees.
pub(crate) fn tangent(degrees: f32) -> f32 {
    libm::tanf(degrees.to_radians())
}

/// Directions at even angles, each of length 1.
pub(crate) fn compass<const POINTS: usize>() -> [Vec2; POINTS] {
    std::array::from_fn(|point| {
        let (sine, cosine) = libm::sincosf(point as f32 * std::f32::consts::TAU / POINTS as f32);
        Vec2::new(cosine, sine)
    })
}
