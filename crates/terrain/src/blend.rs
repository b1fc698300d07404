//! Keeps part of a stage's work, by its strength, blend and mask. The twin of `blend.wgsl`.

use std::sync::Arc;

use burysu_scene::Blend;
use serde::{Deserialize, Serialize};

use crate::math::mix;
use crate::rows::tabulate;
use crate::{Brushwork, Ground, Heightfield, TerrainMaps};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blending {
    pub strength: f32,
    pub blend: Blend,
    /// Whether ground that an earlier stroke has flattened stays as it is.
    pub spares_flats: bool,
}

twin_struct! {
    pub struct BlendParams {
        /// What a rise and a fall in the land are each multiplied by.
        rise: f32,
        fall: f32,
        spare_a: f32,
        spare_b: f32,
    }
}

impl Blending {
    pub fn params(&self) -> BlendParams {
        let [rise, fall] = match self.blend {
            Blend::Normal => [1.0, 1.0],
            Blend::Raise => [1.0, 0.0],
            Blend::Lower => [0.0, 1.0],
            Blend::Invert => [-1.0, -1.0],
        };
        BlendParams { rise, fall, ..BlendParams::default() }
    }

    /// The share of the stage's work that each sample keeps.
    pub fn weights(&self, samples: usize, before: &Brushwork, mask: Option<&Heightfield>) -> Vec<f32> {
        let mut weights = vec![self.strength; samples];
        let masked = mask.into_iter().flat_map(|mask| &mask.heights);
        weights.iter_mut().zip(masked).for_each(|(weight, mask)| *weight *= mask);
        if self.spares_flats {
            weights.iter_mut().zip(&before.flattened).for_each(|(weight, flat)| *weight *= 1.0 - flat);
        }
        weights
    }

    pub(crate) fn apply(&self, before: &Ground, mut after: Ground, mask: Option<&Heightfield>) -> Ground {
        let BlendParams { rise, fall, .. } = self.params();
        let grid = after.land.grid;
        let mut shares = Heightfield { grid, heights: self.weights(grid.samples(), &before.brushwork, mask) };
        shares.update(|share, sample| {
            share * if after.land.heights[sample] > before.land.heights[sample] { rise } else { fall }
        });
        let shares = shares.heights;
        after.land.update(|height, sample| match shares[sample] {
            1.0 => height,
            share => mix(before.land.heights[sample], height, share),
        });
        // Rivers and sediment do not belong to land that was moved the other way.
        let share = |sample: usize| shares[sample].max(0.0);
        after.maps = tabulate(grid, |_, _, at| TerrainMaps::mix(before.maps[at], after.maps[at], share(at)));
        if !Arc::ptr_eq(&before.brushwork, &after.brushwork) {
            let Brushwork { flattened, relief_gain } = Arc::make_mut(&mut after.brushwork);
            for (after, before) in
                [(flattened, &before.brushwork.flattened), (relief_gain, &before.brushwork.relief_gain)]
            {
                for (sample, value) in after.iter_mut().enumerate() {
                    *value = mix(before.get(sample).copied().unwrap_or(0.0), *value, share(sample));
                }
            }
        }
        after
    }
}
