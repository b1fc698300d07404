//! Brings documents of earlier format versions up to the present one, keeping their land, sea and layers in place.

use std::sync::Arc;

use crate::material_presets::adopted;
use crate::{Body, Document, FORMAT_VERSION, Level, ObjectKind, Terrain};

/// Version 1 built no further terrain more finely than this, whatever its resolution said.
const FURTHER_RESOLUTION_IN_1: u32 = 1025;

/// The first leads from version 1 to 2, the next from 2 to 3, and so on. A change in the layout of a terrain's JSON
/// is undone before these, as it is read.
const MIGRATIONS: [fn(&mut Document); FORMAT_VERSION as usize - 1] = [from_1];

/// The document must have passed its checks.
pub(crate) fn to_newest(document: &mut Document) {
    for migration in &MIGRATIONS[document.version as usize - 1..] {
        migration(document);
        document.version += 1;
    }
}

fn from_1(document: &mut Document) {
    let main = document.main(ObjectKind::Terrain);
    let exaggeration = document.terrain().exaggeration();
    // A level in metres was the scene's Y.
    let make_true = |level: &mut Level| {
        if let Level::Metres(metres) = level {
            *metres = exaggeration.altitude(*metres).clamp(-Level::FARTHEST_METRES, Level::FARTHEST_METRES);
        }
    };
    for object in document.objects.iter_mut() {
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
}

fn terrain_from_1(terrain: &mut Terrain, is_main: bool) {
    // Fractions were measured on the sculpted land.
    terrain.basis.datum_strokes = terrain.land_strokes().count() as u32;
    for stroke in terrain.strokes.iter_mut().filter(|stroke| stroke.brush == crate::Brush::Flatten) {
        Arc::make_mut(stroke).algorithm = 1;
    }
    terrain.landform.algorithm = 1;
    for stage in &mut terrain.stages {
        if let crate::Operation::Erosion(erosion) = &mut stage.kind {
            erosion.algorithm = 1;
        }
    }
    // There were no crags, and the Moon and a volcano should get as few as their presets now have.
    terrain.material.crags = adopted(terrain.material, terrain.material.preset).crags;
    if !is_main {
        terrain.basis.resolution = terrain.basis.resolution.min(FURTHER_RESOLUTION_IN_1);
    }
}
