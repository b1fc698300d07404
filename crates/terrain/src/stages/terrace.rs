//! Level treads at even altitudes, joined by risers.

use burysu_scene::Terrace;

use super::shaping::Shaping;
use crate::math::{floor, greater, smoothstep};
use crate::noise::{FINEST_NOISE, wobble};
use crate::workspace::Context;
use crate::{Ground, TerrainError};

/// The width of the bays and noses in a step's edge, in steps. On a usual slope that is about two treads.
const BAY_WIDTH: f32 = 5.0;

impl Shaping for Terrace {
    fn apply(&self, mut ground: Ground, context: &mut Context) -> Result<Ground, TerrainError> {
        let grid = ground.land.grid;
        let seed = context.map.seed ^ 0x5100;
        let exaggeration = context.origin.exaggeration();
        let half_riser = (1.0 - self.tread) * 0.5;
        let bay = greater(BAY_WIDTH * self.step, grid.cell.max_element() * FINEST_NOISE);
        ground.land.update(|height, sample| {
            let level = exaggeration.altitude(height) / self.step;
            // Only where the risers fall wanders, so the treads stay level and at their altitudes.
            let level = level + 0.5 * self.wander * wobble(grid.position_of(sample) / bay, seed, 3);
            let below = floor(level) as f32;
            // The riser is in the middle of its step, so that as much is cut as is filled.
            exaggeration
                .y((below + smoothstep(0.5 - half_riser, 0.5 + half_riser, level - below)) * self.step)
        });
        Ok(ground)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn treads_are_level_at_their_altitudes_and_take_their_share() {
        let land = |stages| {
            let terrain = json!({ "terrain": { "resolution": 129 }, "stages": stages });
            crate::finished(&serde_json::from_value(terrain).unwrap(), &[]).unwrap().land.heights
        };
        let plain = land(json!([]));
        for tread in [0.3, 0.8] {
            let values = json!({ "step": 100, "tread": tread });
            let stepped = land(json!([{ "id": 1, "name": "T", "kind": "terrace", "values": values }]));
            let level = stepped.iter().filter(|&&height| height % 100.0 == 0.0).count();
            assert!((level as f32 / plain.len() as f32 - tread).abs() < 0.03, "{level} samples are level");
            assert!(plain.iter().zip(&stepped).all(|(plain, stepped)| (plain - stepped).abs() < 65.0));
        }
    }
}
