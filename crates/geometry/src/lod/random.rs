//! Random numbers that depend only on what they are for, so that a model always gets the same levels.

/// From 0 to just under 1, and the same everywhere.
pub(super) fn chance(number: u32, salt: u32) -> f32 {
    let mix = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    (mix(mix(mix(number) ^ salt.wrapping_add(1).wrapping_mul(0x9e37_79b1))) >> 8) as f32 / (1 << 24) as f32
}
