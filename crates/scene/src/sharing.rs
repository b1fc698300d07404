//! The copy of a scene that goes out with a picture: no imported file, georeference, file name or hidden object.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Basis, Body, Document, Feature, Flight, MaskSource, Object, ObjectId, ObjectKind, RESOLUTIONS, Terrain,
};

/// What the level ground is called that stands in for imported land.
const MISSING_LAND: &str = "Missing land";

/// Only what is in view and was made in burysu, with a record of what is gone.
///
/// An object that needs a file for its shape goes whole, since its name, size and place all tell of that file. A
/// terrain is one of those if it was imported, if a file is stamped on it or if an image masks one of its stages,
/// since it would open with other heights. One that is only textured with pictures stays, without them.
pub fn shared_copy(document: &Document) -> Document {
    let ids_where = |test: fn(&Object) -> bool| {
        BTreeSet::from_iter(document.objects().iter().filter(|object| test(object)).map(|object| object.id))
    };
    let mut hidden = ids_where(|object| object.place.hidden);
    let mut imported = ids_where(is_shaped_by_file);
    let main = document.main(ObjectKind::Terrain);
    let has_file = |feature: &Feature| feature.file.is_some() && feature.is_landform();
    imported.extend(main.filter(|_| document.features().iter().any(has_file)));
    let keeps_masks = main.is_some_and(|id| !hidden.contains(&id) && !imported.contains(&id));
    // What is drawn on missing land would tell of that land. A hidden outline that a mask follows is in view.
    let followed = BTreeSet::from_iter(document.feature_users().into_iter().map(|(_, feature)| feature));
    let features = ids_where(|object| object.kind().is_feature());
    match keeps_masks {
        true => hidden.retain(|id| !followed.contains(id)),
        false => imported.extend(&features),
    }
    let keeps = |feature: &ObjectId| !imported.contains(feature);
    let mut left_out = document.left_out;
    let mut objects = Vec::new();
    for object in document.objects() {
        // A layer is seen only with the ground that it stands on, and cannot outlive a model.
        let (ground, model) = match &object.body {
            Body::Layer(layer) => (layer.on.or(main), layer.on),
            _ => (None, None),
        };
        let is_among = |ids: &BTreeSet<ObjectId>, host: Option<ObjectId>| {
            ids.contains(&object.id) || host.is_some_and(|host| ids.contains(&host))
        };
        match (is_among(&hidden, ground), is_among(&imported, model), Some(object.id) == main) {
            (false, false, _) => {
                let mut kept = object.clone();
                match &mut kept.body {
                    Body::Terrain(terrain) => {
                        left_out.pictures = left_out.pictures.saturating_add(drop_pictures(terrain));
                        for mask in &mut terrain.masks {
                            if let MaskSource::Shape(shape) = &mut mask.kind {
                                shape.of = shape.of.filter(keeps);
                            }
                        }
                    }
                    Body::Layer(layer) => {
                        layer.rules.mask = layer.rules.mask.filter(|_| keeps_masks);
                        layer.rules.along = layer.rules.along.filter(keeps);
                    }
                    _ => {}
                }
                objects.push(kept);
            }
            (true, _, false) => left_out.hidden_objects = left_out.hidden_objects.saturating_add(1),
            (false, true, false) => left_out.imported_objects = left_out.imported_objects.saturating_add(1),
            // A document needs its main terrain, so that is emptied instead.
            (true, _, true) => {
                let blank = with_terrain(object, "Terrain", blank_terrain(document.terrain()));
                left_out.hidden_objects = left_out.hidden_objects.saturating_add((blank != *object).into());
                objects.push(blank);
            }
            (false, true, true) => {
                left_out.land = true;
                objects.push(with_terrain(object, MISSING_LAND, level_ground(document.terrain())));
            }
        }
    }
    let flight = Flight { along: document.flight.along.filter(keeps), ..document.flight };
    // A true sun names the place on Earth.
    let sky = document.sky.unplaced();
    let mut memory = document.memory.clone();
    memory.skies.values_mut().for_each(|sky| *sky = sky.unplaced());
    Document {
        flight,
        sky,
        memory,
        objects: objects.into(),
        assets: BTreeMap::new(),
        left_out,
        ..document.clone()
    }
}

fn is_shaped_by_file(object: &Object) -> bool {
    match &object.body {
        Body::Terrain(terrain) => {
            let running = terrain.stages.iter().filter(|stage| !stage.options.bypass);
            let needed = terrain.masks_needed_by(running.filter_map(|stage| stage.options.mask));
            let mut shaping = terrain.masks.iter().filter(|mask| needed.contains(&mask.id));
            terrain.source.is_some() || shaping.any(|mask| !mask.pictures.is_empty())
        }
        other => other.assets().next().is_some(),
    }
}

/// Says how many there were.
fn drop_pictures(terrain: &mut Terrain) -> u32 {
    let of_masks = terrain.masks.iter_mut().map(|mask| &mut mask.pictures);
    let of_layers = terrain.material_layers.iter_mut().map(|layer| &mut layer.pictures);
    of_masks.chain(of_layers).map(|pictures| std::mem::take(pictures).len() as u32).sum()
}

fn with_terrain(object: &Object, name: &str, terrain: Terrain) -> Object {
    Object { name: name.to_owned(), body: Body::Terrain(Box::new(terrain)), ..object.clone() }
}

/// Only the measures remain, since the camera's pace, the sea and the clouds go by them.
fn blank_terrain(terrain: &Terrain) -> Terrain {
    let Basis { size, height, base, .. } = terrain.basis;
    let basis = Basis { size, height, base, resolution: RESOLUTIONS[0], ..Basis::default() };
    Terrain { basis, ..Terrain::default() }
}

/// It has no relief at all, so that nobody can take it for the land in the picture.
fn level_ground(terrain: &Terrain) -> Terrain {
    let mut ground = Terrain { material: terrain.material, plants: terrain.plants, ..blank_terrain(terrain) };
    ground.basis.height = 0.0;
    ground.plants.mask = None;
    ground
}
