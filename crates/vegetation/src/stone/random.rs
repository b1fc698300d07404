//! Random numbers that branch, so that a part of a stone is the same whichever other parts are made.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

#[derive(Clone, Copy)]
pub(super) struct Random(u32);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// PCG's RXS-M-XS output.
    fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let word = (self.0 >> ((self.0 >> 28) + 4) ^ self.0).wrapping_mul(277_803_737);
        word >> 22 ^ word
    }

    pub fn branch(&mut self) -> Self {
        Self(self.bits())
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// From -1 to 1.
    pub fn signed(&mut self) -> f32 {
        self.between(-1.0, 1.0)
    }

    pub fn in_cube(&mut self) -> Vec3 {
        Vec3::new(self.signed(), self.signed(), self.signed())
    }

    pub fn direction(&mut self) -> Vec3 {
        let rise = self.signed();
        let level = Vec2::from_angle(self.between(0.0, TAU)) * (1.0 - rise * rise).sqrt();
        Vec3::new(level.x, rise, level.y)
    }
}
