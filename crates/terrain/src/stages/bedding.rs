//! Steps slopes into benches and cliffs. The twin of `bedding.wgsl`.

use burysu_scene::Bedding;
use glam::Vec2;

use super::shaping::Shaping;
use crate::math::{floor, mix, saturate, smoothstep, tangent};
use crate::noise::{hash, noise, signed_pair, wobble};
use crate::workspace::Context;
use crate::{Ground, MapParams, TerrainError, TerrainMaps};

/// The profile lowers a bed by this share of its thickness on average, which is given back.
const MEAN_LOSS: f32 = 0.17;
/// The share of a hard bed's thickness over which its cliff rises.
const CLIFF: f32 = 0.16;

twin_struct! {
    pub struct BeddingParams {
        amount: f32,
        /// In metres.
        thickness: f32,
        /// Rise of the beds for each metre east.
        dip: f32,
        spare: f32,
    }
}

impl BeddingParams {
    pub fn of(bedding: &Bedding, map: &MapParams) -> Self {
        Self {
            amount: bedding.amount,
            thickness: map.relief / bedding.count as f32,
            dip: tangent(bedding.dip),
            spare: 0.0,
        }
    }
}

impl Shaping for Bedding {
    fn apply(&self, mut ground: Ground, Context { map, .. }: &mut Context) -> Result<Ground, TerrainError> {
        let beds = BeddingParams::of(self, map);
        let grid = ground.land.grid;
        ground.land.update(|height, sample| {
            let position = grid.position_of(sample);
            let place = position / map.size;
            let rise = height - map.low - beds.dip * position.x;
            // Cliffs stand forward as buttresses and retreat into alcoves.
            let level = rise / beds.thickness + 0.12 * wobble(place * 26.0, map.seed ^ 0x4100, 3);
            // No two beds are equally thick.
            let level = level + 0.3 * noise(Vec2::new(level * 0.6, 0.5), map.seed ^ 0x4200);
            let bed = floor(level);
            let within = level - bed as f32;
            let random = signed_pair(hash(bed, 0, map.seed ^ 0x4300));
            let hardness = saturate(
                0.55 + 0.25 * random.x + 0.2 * noise(place * 7.0, map.seed.wrapping_add(bed as u32)),
            );
            let brink = 0.8 + 0.1 * random.y;
            let soft_profile = within * mix(1.0, within, 0.6);
            let profile = mix(soft_profile, smoothstep(brink - CLIFF, brink, within), hardness);
            let exposed = 1.0 - TerrainMaps::unpack(ground.maps[sample]).sediment;
            height + (profile - within + MEAN_LOSS) * beds.thickness * beds.amount * exposed
        });
        Ok(ground)
    }

    fn is_active(&self) -> bool {
        self.amount > 0.0
    }
}
