//! Brush strokes, laid on the land one after another.

use std::sync::Arc;

use burysu_scene::{Brush, Stroke};
use burysu_tasks::{Cancelled, Progress};
use glam::Vec2;

use crate::math::{lesser, mix, smoothstep};
use crate::stroke_mask::StrokeMask;
use crate::{Brushwork, Ground, Heightfield, TerrainMaps};

/// A full stroke's height over its radius, which gives its flanks about 43°.
const LIFT: f32 = 0.6;
/// The share of a brush's radius within which it presses fully.
const CORE: f32 = 0.45;

/// `later_change` is what the later stages add to this land without the strokes.
pub(crate) fn lay_strokes(
    ground: &mut Ground,
    strokes: &[Arc<Stroke>],
    later_change: Option<&Heightfield>,
    progress: Progress,
) -> Result<(), Cancelled> {
    for (done, stroke) in strokes.iter().enumerate() {
        progress.report(done as f32 / strokes.len() as f32)?;
        lay(ground, stroke, later_change);
    }
    Ok(())
}

fn lay(
    Ground { land, maps, brushwork, .. }: &mut Ground,
    stroke: &Stroke,
    later_change: Option<&Heightfield>,
) {
    let Brushwork { flattened, relief_gain } = Arc::make_mut(brushwork);
    let first = Vec2::from(stroke.points[0]);
    let mut start = land.height(first);
    if stroke.stays_level() {
        // The user picked a height on the finished land.
        flattened.resize(maps.len(), 0.0);
        let nearest = land.grid.locate(first).round().clamp(Vec2::ZERO, land.grid.cells());
        let spared = flattened[nearest.y as usize * land.grid.columns as usize + nearest.x as usize];
        start += later_change.map_or(0.0, |change| change.height(first)) * (1.0 - spared);
    }
    if matches!(stroke.brush, Brush::Soften | Brush::Sharpen) {
        relief_gain.resize(maps.len(), 0.0);
    }
    let lift = stroke.strength * lesser(stroke.radius, land.grid.extent().max_element()) * LIFT;
    let reach = StrokeMask::of(stroke, land.grid);
    for (sample, away) in reach.samples(land.grid) {
        let bell = (1.0 - away * away) * (1.0 - away * away);
        let pressure = smoothstep(1.0, CORE, away) * stroke.strength * (2.0 - stroke.strength);
        let height = &mut land.heights[sample];
        match stroke.brush {
            Brush::Raise => *height += lift * bell,
            Brush::Carve => *height -= lift * bell,
            Brush::Flatten => *height = mix(*height, start, pressure),
            Brush::Soften => relief_gain[sample] = mix(relief_gain[sample], -1.0, pressure),
            Brush::Sharpen => relief_gain[sample] = mix(relief_gain[sample], 1.5, pressure * 0.6),
            Brush::Sow | Brush::Thin | Brush::Paint | Brush::Erase => {}
        }
        if stroke.stays_level() {
            flattened[sample] = mix(flattened[sample], 1.0, pressure);
            if let Some(gain) = relief_gain.get_mut(sample) {
                *gain *= 1.0 - pressure;
            }
        }
        if matches!(stroke.brush, Brush::Raise | Brush::Carve | Brush::Flatten) {
            // The old rivers and their silt do not climb a new hill.
            let (old, kept) = (TerrainMaps::unpack(maps[sample]), 1.0 - pressure);
            maps[sample] = TerrainMaps { flow: old.flow * kept, sediment: old.sediment * kept, ..old }.pack();
        }
    }
}
