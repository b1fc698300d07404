//! The random numbers that a plant is grown with. One seed gives one plant, on any machine.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

/// The level direction so many turns from +X.
pub(crate) fn outward(turns: f32) -> Vec3 {
    let Vec2 { x, y } = Vec2::from_angle(turns * TAU);
    Vec3::new(x, 0.0, y)
}

/// Leaves and branches follow each other round a stem by this share of a turn.
pub(crate) const GOLDEN_TURN: f32 = 0.381_966;

/// O'Neill's PCG, with 32 bits of state.
#[derive(Clone, Copy)]
pub(crate) struct Random(u32);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b1) ^ 0x5bd1_e995)
    }

    /// From 0 to just under 1.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let word = (self.0 >> ((self.0 >> 28) + 4) ^ self.0).wrapping_mul(277_803_737);
        ((word >> 22 ^ word) >> 8) as f32 / (1 << 24) as f32
    }

    /// A sequence of its own for one part, which is then the same whichever other parts are made.
    pub fn branch(&mut self) -> Self {
        self.unit();
        Self::new(self.0.rotate_left(13))
    }

    /// Each coordinate is from -1 to 1.
    pub fn in_cube(&mut self) -> Vec3 {
        Vec3::new(self.within(1.0), self.within(1.0), self.within(1.0))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// From `-most` to `most`.
    pub fn within(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    pub fn chance(&mut self, chance: f32) -> bool {
        self.unit() < chance
    }

    pub fn direction(&mut self) -> Vec3 {
        let rise = self.within(1.0);
        outward(self.unit()) * (1.0 - rise * rise).sqrt() + Vec3::Y * rise
    }

    /// Evenly over a level disc.
    pub fn in_disc(&mut self, radius: f32) -> Vec3 {
        outward(self.unit()) * self.unit().sqrt() * radius
    }

    /// A factor for a green that is lighter or darker, and yellower or bluer, by about so much.
    pub fn green(&mut self, spread: f32) -> Vec3 {
        (Vec3::ONE + Vec3::new(1.0, 0.35, -0.3) * self.within(spread)) * (1.0 + self.within(spread))
    }
}
