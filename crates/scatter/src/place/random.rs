//! Random numbers that depend only on the seed and a candidate's number.

use glam::{DVec2, Vec2};

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
const TO_UNIT: f64 = 1.0 / (1u64 << 32) as f64;

/// SplitMix64 (Steele, Lea and Flood), which can jump to any place in its sequence.
#[derive(Clone, Copy)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Self(seed).bits())
    }

    /// A stretch of 2^24 numbers that no other `index` shares.
    #[inline]
    pub fn stream(self, index: u64) -> Self {
        Self(self.0.wrapping_add((index << 24).wrapping_mul(GOLDEN)))
    }

    /// Another sequence for each key.
    #[inline]
    pub fn keyed(self, key: u64) -> Self {
        Self(Self(self.0 ^ key).bits())
    }

    /// Another sequence for each place.
    pub fn at(self, place: Vec2) -> Self {
        self.keyed(u64::from(place.x.to_bits()) << 32 | u64::from(place.y.to_bits()))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Two numbers from 0 up to 1.
    #[inline]
    pub fn pair(&mut self) -> DVec2 {
        let bits = self.bits();
        DVec2::new((bits as u32).into(), ((bits >> 32) as u32).into()) * TO_UNIT
    }

    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        scale((self.bits() >> 32) as u32, count)
    }

    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        probability >= 1.0 || self.pair().x < probability
    }
}

/// Spreads 32 even bits over `0..count`.
#[inline]
pub fn scale(bits: u32, count: usize) -> usize {
    ((u64::from(bits) * count as u64) >> 32) as usize
}
