//! Brush strokes, laid on the land one after another.

use std::sync::Arc;

use burysu_scene::{Brush, Stroke};
use glam::Vec2;

use crate::math::{lesser, mix, smoothstep};
use crate::stroke_mask::StrokeMask;
use crate::{Ground, TerrainMaps};

/// Land with strokes on it.
#[derive(Clone)]
pub struct Sculpted {
    pub ground: Ground,
    /// What the relief brushes add to each sample's small forms: -1 wipes them out. Empty without such strokes.
    pub relief_gain: Vec<f32>,
    /// How far each sample was flattened, and so is spared by the later stages. Empty without such strokes.
    pub flattened: Vec<f32>,
    strokes: Vec<Arc<Stroke>>,
}

impl From<Ground> for Sculpted {
    fn from(ground: Ground) -> Self {
        Self { ground, relief_gain: Vec::new(), flattened: Vec::new(), strokes: Vec::new() }
    }
}

impl Sculpted {
    /// Whether `strokes` begin with those that this land has.
    pub fn leads_to(&self, strokes: &[Arc<Stroke>]) -> bool {
        self.strokes.len() <= strokes.len()
            && self.strokes.iter().zip(strokes).all(|(own, other)| Arc::ptr_eq(own, other) || own == other)
    }

    /// Adds the strokes that this land lacks, given that it [leads to](Self::leads_to) them.
    /// `weathering` says what the later stages add to the land without strokes, at a place.
    pub fn catch_up(&mut self, strokes: &[Arc<Stroke>], weathering: &dyn Fn(Vec2) -> f32) {
        for stroke in strokes.iter().skip(self.strokes.len()) {
            let stroke_mask = StrokeMask::of(stroke, self.ground.land.grid);
            // No pause comes between these two, so a build that is dropped leaves no half stroke.
            self.lay(stroke, &stroke_mask, weathering);
            self.strokes.push(stroke.clone());
        }
    }

    fn lay(&mut self, stroke: &Stroke, stroke_mask: &StrokeMask, weathering: &dyn Fn(Vec2) -> f32) {
        let Ground { land, maps } = &mut self.ground;
        let first = Vec2::from(stroke.points[0]);
        let mut start = land.height(first);
        if stroke.stays_level() {
            // The user picked a height on the finished land.
            self.flattened.resize(maps.len(), 0.0);
            let nearest = land.grid.locate(first).round().clamp(Vec2::ZERO, land.grid.cells());
            let spared = self.flattened[nearest.y as usize * land.grid.columns as usize + nearest.x as usize];
            start += weathering(first) * (1.0 - spared);
        }
        if matches!(stroke.brush, Brush::Soften | Brush::Sharpen) {
            self.relief_gain.resize(maps.len(), 0.0);
        }
        let lift = stroke.strength * lesser(stroke.radius, land.grid.extent().max_element()) * 0.6;
        for (sample, away) in stroke_mask.samples(land.grid) {
            let bell = (1.0 - away * away) * (1.0 - away * away);
            let pressure = smoothstep(1.0, 0.45, away) * stroke.strength * (2.0 - stroke.strength);
            let height = &mut land.heights[sample];
            match stroke.brush {
                Brush::Raise => *height += lift * bell,
                Brush::Carve => *height -= lift * bell,
                Brush::Flatten => *height = mix(*height, start, pressure),
                Brush::Soften => self.relief_gain[sample] = mix(self.relief_gain[sample], -1.0, pressure),
                Brush::Sharpen => {
                    self.relief_gain[sample] = mix(self.relief_gain[sample], 1.5, pressure * 0.6)
                }
                Brush::Sow | Brush::Thin => {}
            }
            if stroke.stays_level() {
                self.flattened[sample] = mix(self.flattened[sample], 1.0, pressure);
                if let Some(gain) = self.relief_gain.get_mut(sample) {
                    *gain *= 1.0 - pressure;
                }
            }
            if matches!(stroke.brush, Brush::Raise | Brush::Carve | Brush::Flatten) {
                // The old rivers and their silt do not climb a new hill.
                let (old, kept) = (TerrainMaps::unpack(maps[sample]), 1.0 - pressure);
                maps[sample] =
                    TerrainMaps { flow: old.flow * kept, sediment: old.sediment * kept, ..old }.pack();
            }
        }
    }
}
