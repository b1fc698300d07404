//! Brings documents of earlier format versions up to the present one, keeping their land, sea and layers in place.

use std::sync::Arc;

use crate::{Body, Document, FORMAT_VERSION, Level, ObjectKind, Terrain};

/// Version 1 built no further terrain more finely than this, whatever its resolution said.
const FURTHER_RESOLUTION_IN_1: u32 = 1025;

impl Document {
    /// The blank document of version 1, for its transcripts to be replayed on. Opening the result migrates it.
    pub fn blank_in_version_1() -> Self {
        Self { version: 1, ..Self::default() }
    }

    pub(crate) fn migrate(&mut self) {
        if self.version == 1 {
            self.migrate_from_1();
        }
    }

    /// Whether a transcript of version 1 is being replayed. Its altitudes are the scene's Y, and its locks hold
    /// only an object's place.
    pub(crate) fn is_in_version_1(&self) -> bool {
        self.version == 1
    }

    fn migrate_from_1(&mut self) {
        let (main, exaggeration) = (self.main(ObjectKind::Terrain), self.terrain().exaggeration());
        // A level in metres was the scene's Y.
        let make_true = |level: &mut Level| {
            if let Level::Metres(metres) = level {
                *metres =
                    exaggeration.altitude(*metres).clamp(-Level::FARTHEST_METRES, Level::FARTHEST_METRES);
            }
        };
        for object in self.objects.iter_mut() {
            match &mut object.body {
                Body::Terrain(terrain) => terrain_from_1(terrain, Some(object.id) == main),
                Body::Water { water } => make_true(&mut water.level),
                Body::Layer(layer) => {
                    make_true(&mut layer.rules.from);
                    make_true(&mut layer.rules.to);
                    layer.rules.algorithm = 1;
                }
                _ => {}
            }
        }
        self.version = FORMAT_VERSION;
    }
}

fn terrain_from_1(terrain: &mut Terrain, is_main: bool) {
    // Fractions were measured on the sculpted land.
    terrain.basis.datum_strokes = terrain.land_strokes().count() as u32;
    for stroke in terrain.strokes.iter_mut().filter(|stroke| stroke.brush == crate::Brush::Flatten) {
        Arc::make_mut(stroke).algorithm = 1;
    }
    if !is_main {
        terrain.basis.resolution = terrain.basis.resolution.min(FURTHER_RESOLUTION_IN_1);
    }
}
