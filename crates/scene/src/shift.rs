//! Carries a scene along with its land, as when another crop of a survey becomes the main terrain.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    Asset, Body, Camera, Datum, Document, Exaggeration, ImageMask, Level, MaskSource, MaterialLayerKind,
    MaterialPreset, ObjectKind, Source, Stroke, Terrain,
};

/// Where the same ground lies afterwards: at `point * scale + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shift {
    pub scale: Vec3,
    pub offset: Vec3,
}

impl Shift {
    fn point(self, point: Vec3) -> Vec3 {
        point * self.scale + self.offset
    }

    fn camera(self, camera: &mut Camera) {
        *camera = camera.at(self.point(camera.eye()));
    }

    fn strokes(self, strokes: &mut [Arc<Stroke>]) {
        for stroke in strokes.iter_mut().map(Arc::make_mut) {
            stroke.radius *= self.scale.z;
            for [x, z] in &mut stroke.points {
                let moved = self.point(Vec3::new(*x, 0.0, *z));
                [*x, *z] = [moved.x, moved.z];
            }
        }
    }

    fn pictures(self, terrain: &mut Terrain) {
        let sides = terrain.source.as_ref().map_or(Vec2::ONE, Source::extent);
        let extent = sides * (terrain.basis.size / sides.max_element());
        for mask in &mut terrain.masks {
            if let MaskSource::Image(image) = &mut mask.kind {
                let middle = self.point(Vec3::new(image.x, 0.0, image.z));
                let covered = image.extent(extent) * self.scale.xz();
                *image = ImageMask { width: covered.x, depth: covered.y, x: middle.x, z: middle.z };
            }
        }
        for layer in &mut terrain.material_layers {
            if let MaterialLayerKind::Drape(drape) = &mut layer.kind {
                [drape.x, drape.z] = self.point(Vec3::new(drape.x, 0.0, drape.z)).xz().into();
                [drape.width, drape.depth] = (Vec2::new(drape.width, drape.depth) * self.scale.xz()).into();
            }
        }
    }

    /// Each point of a layout is a position and then a normal.
    fn layout(self, layout: &Asset) -> Asset {
        let mut bytes = layout.bytes().to_vec();
        for [x, y, z, ..] in bytes.as_chunks_mut::<4>().0.as_chunks_mut::<6>().0 {
            let moved = self.point([*x, *y, *z].map(f32::from_le_bytes).into());
            [*x, *y, *z] = moved.to_array().map(f32::to_le_bytes);
        }
        Asset::new(bytes)
    }

    /// The scene with its objects, strokes, image masks, drapes, layouts and cameras over the ground that they were over.
    /// The land is not touched.
    pub fn carry(self, document: &Document) -> Document {
        let mut carried = document.clone();
        let main = document.main(ObjectKind::Terrain);
        for object in carried.objects.iter_mut() {
            match &mut object.body {
                Body::Terrain(terrain) if Some(object.id) == main => {
                    self.strokes(&mut terrain.strokes);
                    self.pictures(terrain);
                }
                Body::Layer(layer) if layer.on.is_none() => {
                    self.strokes(&mut layer.strokes);
                    if let Some(layout) = layer.layout.as_ref().and_then(|id| document.asset(id)) {
                        let layout = self.layout(layout);
                        layer.layout = Some(layout.id().clone());
                        carried.assets.insert(layout.id().clone(), layout);
                    }
                }
                Body::Layer(_) | Body::Water { .. } => {}
                body if body.kind().is_feature() => {
                    for point in body.points_mut().into_iter().flatten() {
                        [point.x, point.z] = self.point(Vec3::new(point.x, 0.0, point.z)).xz().into();
                    }
                }
                _ => object.place = object.place.at(self.point(object.place.position())),
            }
        }
        carried
            .memory
            .cameras
            .values_mut()
            .chain([&mut carried.camera])
            .for_each(|camera| self.camera(camera));
        carried
    }

    /// Turns the fractions that the user has set into altitudes, so that they outlast a change in the land's range.
    /// `datum` is the present one; this and `after` say how the next land is drawn.
    pub fn fix_levels(self, mut document: Document, datum: Datum, after: Exaggeration) -> Document {
        let in_metres = |level: Level, datum: Datum| match level {
            Level::Fraction(_) => {
                let altitude = after.altitude(self.point(Vec3::Y * level.y(datum)).y);
                Level::Metres(altitude.clamp(-Level::FARTHEST_METRES, Level::FARTHEST_METRES))
            }
            Level::Metres(_) => level,
        };
        // A window that is open at one end stays open.
        let edge = |level: Level, datum: Datum| match level {
            Level::Fraction(fraction) if fraction <= 0.0 || fraction >= 1.0 => level,
            _ => in_metres(level, datum),
        };
        let (low, high) = datum.range;
        let waterline = document.water().map_or(low, |water| water.level.y(datum).max(low).min(high));
        let main = document.main(ObjectKind::Terrain);
        for object in document.objects.iter_mut() {
            match &mut object.body {
                Body::Water { water } => water.level = in_metres(water.level, datum),
                Body::Layer(layer) if layer.on.is_none() => {
                    [layer.rules.from, layer.rules.to] =
                        [layer.rules.from, layer.rules.to].map(|level| edge(level, datum));
                }
                Body::Terrain(terrain)
                    if Some(object.id) == main && terrain.material.preset == MaterialPreset::Custom =>
                {
                    let dry = Datum { range: (waterline, high), ..datum };
                    terrain.material = terrain.material.map_levels(|level| edge(level, dry));
                }
                _ => {}
            }
        }
        document
    }
}
