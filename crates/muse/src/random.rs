//! Random numbers that are the same on every machine.

pub(crate) struct Random(pub u32);

impl Random {
    /// From 0 up to 1, by a PCG generator.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let word = ((self.0 >> ((self.0 >> 28) + 4)) ^ self.0).wrapping_mul(277_803_737);
        (((word >> 22) ^ word) >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// Evenly on a logarithmic scale.
    pub fn scale(&mut self, [low, high]: [f32; 2]) -> f32 {
        low * libm::powf(high / low, self.unit())
    }

    pub fn index(&mut self, count: usize) -> usize {
        (self.unit() * count as f32) as usize
    }
}
