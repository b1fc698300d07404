//! Steps slopes into benches and cliffs. The twin of `bedding.wgsl`.

use super::Weathering;
use crate::math::{floor, mix, saturate, smoothstep};
use crate::noise::{hash, noise, signed_pair, wobble};
use crate::{Ground, Heightfield, TerrainMaps};

impl Weathering {
    pub(crate) fn lay_beds(&self, ground: &mut Ground) {
        if self.bedding == 0.0 {
            return;
        }
        let bedded = |column, row, sample: usize| {
            let height = ground.land.heights[sample];
            let position = self.position(column, row);
            let place = position / self.size;
            let rise = height - self.low - self.dip * position.x;
            // Cliffs stand forward as buttresses and retreat into alcoves.
            let level = rise / self.bed_thickness + 0.12 * wobble(place * 26.0, self.seed ^ 0x4100, 3);
            let level = level + 0.3 * noise(glam::Vec2::new(level * 0.6, 0.5), self.seed ^ 0x4200);
            let bed = floor(level);
            let within = level - bed as f32;
            let random = signed_pair(hash(bed, 0, self.seed ^ 0x4300));
            let hardness = saturate(
                0.55 + 0.25 * random.x + 0.2 * noise(place * 7.0, self.seed.wrapping_add(bed as u32)),
            );
            let brink = 0.8 + 0.1 * random.y;
            let profile =
                mix(within * mix(1.0, within, 0.6), smoothstep(brink - 0.16, brink, within), hardness);
            let exposed = 1.0 - TerrainMaps::unpack(ground.maps[sample]).sediment;
            height + (profile - within + 0.17) * self.bed_thickness * self.bedding * exposed
        };
        ground.land = Heightfield::from_fn(ground.land.grid, bedded);
    }
}
