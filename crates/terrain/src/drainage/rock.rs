//! How steeply ground stands, in the base's unit space.

use burysu_scene::Drainage;

use crate::Base;
use crate::math::{lesser, mix, smoothstep};

#[derive(Clone, Copy)]
pub(super) struct Rock {
    /// The slope of a valley side of average rock.
    pub talus: f32,
    /// How far the land may stand above its base. Young land is only ever cut into.
    pub headroom: f32,
    steepness: f32,
    variety: f32,
    /// How much gentler the valley sides of the lowlands are.
    mellowness: f32,
}

impl Rock {
    pub fn new(base: &Base, drainage: &Drainage) -> Self {
        let talus = libm::tanf(drainage.slope.to_radians()) * base.size / base.params.span.max(1e-3);
        let maturity = smoothstep(0.35, 0.7, drainage.age);
        Self {
            talus: talus.clamp(0.5, 200.0),
            headroom: if base.keeps_hollows { 0.0 } else { 0.5 * maturity / (1.05 - maturity) },
            steepness: libm::powf(0.04, drainage.age) * 0.65,
            variety: drainage.hardness * 0.8,
            mellowness: maturity * 0.6,
        }
    }

    /// The slope that ground settles to where it drains `area`, as a share of a square map.
    pub fn slope(&self, area: f32, uplift: f32, hardness: f32) -> f32 {
        let swing = hardness * self.variety;
        let strength = swing + (1.0 + swing * swing).sqrt();
        // Large rivers carry tools enough to keep level with any uplift.
        let river = self.steepness * uplift / ((area + 1e-5).sqrt() * (1.0 + 4.0 * area));
        let talus = self.talus * mix(1.0, lesser(uplift * 1.8, 1.25), self.mellowness);
        strength * river * talus / (river + talus)
    }
}
