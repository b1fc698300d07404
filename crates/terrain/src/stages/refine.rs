//! Invents detail between a survey's samples. The method is in [`crate::amplify`].

use burysu_scene::Refine;

use super::shaping::Shaping;
use crate::amplify::{Setting, amplified};
use crate::flow::with_own_rivers;
use crate::workspace::Context;
use crate::{Ground, TerrainError, TerrainMaps};

impl Shaping for Refine {
    fn apply(&self, mut ground: Ground, context: &mut Context) -> Result<Ground, TerrainError> {
        let Context { origin, map, progress, .. } = context;
        let Some(source) = &origin.source else { return Ok(ground) };
        let exaggeration = origin.exaggeration();
        // Land that lies wholly under altitude 0 is a basin or another world, and has no shore.
        let has_shore = self.keep_shore && ground.land.range().1 > exaggeration.y(0.0);
        let setting = Setting {
            grid: origin
                .grid(source.own_resolution())
                .with_samples(source.columns.max(2), source.rows.max(2)),
            exaggeration: exaggeration.scale as f32,
            shore: if has_shore { exaggeration.y(0.0) } else { f32::MIN },
            seed: map.seed,
        };
        let Some(land) = amplified(&ground.land, self, setting, *progress)? else { return Ok(ground) };
        // Streams and damp ground now belong in the gullies.
        let routed = with_own_rivers(land, map.size);
        for (maps, routed) in ground.maps.iter_mut().zip(routed.maps) {
            *maps =
                TerrainMaps { flow: TerrainMaps::unpack(routed).flow, ..TerrainMaps::unpack(*maps) }.pack();
        }
        Ok(Ground { land: routed.land, ..ground })
    }

    fn is_active(&self) -> bool {
        self.amount > 0.0
    }

    fn is_sketched(&self) -> bool {
        false
    }

    fn reaches_surround(&self) -> bool {
        false
    }
}
