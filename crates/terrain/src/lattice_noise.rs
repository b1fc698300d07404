//! The value noise of the true ground, which the world's shaders repeat to the bit.

use glam::{DVec2, IVec2, Vec2};

use crate::math::mix;

/// From -1 to 1, as `scramble` of the world's `noise.wgsl` has it.
pub(crate) fn lattice_value(at: IVec2) -> f32 {
    let key = (at.x as u32).wrapping_mul(0x8da6_b343).wrapping_add((at.y as u32).wrapping_mul(0xd816_3841));
    (key ^ key >> 15).wrapping_mul(0x2c1b_3c6d) as i32 as f32 / 2_147_483_648.0
}

pub(crate) fn value_noise(cell: IVec2, within: Vec2) -> f32 {
    let ease = within * within * (3.0 - 2.0 * within);
    let along = |west: IVec2| mix(lattice_value(west), lattice_value(west + IVec2::X), ease.x);
    mix(along(cell), along(cell + IVec2::Y), ease.y)
}

pub(crate) fn noise_at(place: DVec2) -> f32 {
    value_noise(place.floor().as_ivec2(), (place - place.floor()).as_vec2())
}
