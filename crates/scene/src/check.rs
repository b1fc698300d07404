//! Everything about a document that its types alone do not ensure. A stranger's file must pass all of it.

use crate::error::checked_name;
use crate::{
    Body, Canvas, Document, FORMAT_VERSION, MOST_FEATURES, MOST_OBJECTS, Object, ObjectKind, RESOLUTIONS,
    SceneError, Source, StampForm, Stroke, feature_points::check_points, lists,
};

pub(crate) fn document(document: &Document) -> Result<(), SceneError> {
    version(Some(document.version.into()))?;
    let damaged = |fault: &str| Err(SceneError::Damaged(fault.to_owned()));
    let mut ids = Vec::from_iter(document.objects.iter().map(|object| object.id.0));
    ids.sort_unstable();
    if ids.windows(2).any(|pair| pair[0] == pair[1]) || ids.last() >= Some(&document.next_id) {
        return damaged("its object ids repeat or are not below next_id");
    }
    if document.main(ObjectKind::Terrain).is_none() {
        return damaged("it has no terrain");
    }
    if document.assets.iter().any(|(id, asset)| id != asset.id()) {
        return damaged("an asset does not match its checksum");
    }
    if document.objects.len() > MOST_OBJECTS {
        return damaged(&format!("it has more than {MOST_OBJECTS} objects"));
    }
    if document.objects_of(ObjectKind::Water).count() > 1 {
        return damaged("it has more than one sea");
    }
    references(document)?;
    document.objects.iter().try_for_each(|each| object(document, each))
}

/// Masks, layers and the flight may follow only features.
pub(crate) fn references(document: &Document) -> Result<(), SceneError> {
    for (user, id) in document.feature_users() {
        if !document.object(id)?.kind().is_feature() {
            let cause =
                format!("{user} can follow a landform, an area, a pad or a road, and {id} is none of those");
            return Err(SceneError::NotApplicable(cause));
        }
    }
    Ok(())
}

fn feature(document: &Document, object: &Object) -> Result<(), SceneError> {
    let Some(points) = object.body.points() else { return Ok(()) };
    if ObjectKind::FEATURES.map(|kind| document.objects_of(kind).len()).iter().sum::<usize>() > MOST_FEATURES
    {
        return Err(SceneError::TooMany {
            holder: "a scene",
            most: MOST_FEATURES,
            what: "landforms, pads and roads",
        });
    }
    match (&object.body, object.body.stamp_file()) {
        (Body::Stamp(stamp), None) if stamp.values.form == StampForm::File => Err(SceneError::NotApplicable(
            format!("{} has no file; 'add stamp \"FILE\" at X Z' lays one down", object.id),
        )),
        (Body::Stamp(_), _) | (_, None) => check_points(object.kind(), points),
        _ => Err(SceneError::Damaged(format!("{} has a file, which only a stamp can", object.id))),
    }
}

pub(crate) fn version(version: Option<u64>) -> Result<(), SceneError> {
    match version {
        Some(version) if version > FORMAT_VERSION.into() => {
            Err(SceneError::NewerFormat { version, newest: FORMAT_VERSION })
        }
        Some(1..) => Ok(()),
        _ => Err(SceneError::NoFormatVersion),
    }
}

pub(crate) fn object(document: &Document, object: &Object) -> Result<(), SceneError> {
    checked_name(&object.name)?;
    Stroke::check_count(object.body.strokes().len())?;
    object.body.strokes().iter().try_for_each(|stroke| stroke.check())?;
    match &object.body {
        Body::Terrain(terrain) if !terrain.features.is_empty() => {
            return Err(SceneError::Damaged(format!("{} holds features that should be objects", object.id)));
        }
        Body::Terrain(terrain) => {
            terrain.source.iter().try_for_each(|each| source(document, each))?;
            lists::check(terrain)?;
            if !terrain.species.is_empty() && !document.is_fixed(object) {
                let fault = format!("{} names species, which only the main terrain can", object.id);
                return Err(SceneError::Damaged(fault));
            }
            terrain.strokes.iter().try_for_each(|stroke| lists::check_stroke(terrain, stroke))?;
        }
        Body::Layer(layer) => {
            let is_model = |id| document.object(id).is_ok_and(|on| on.kind() == ObjectKind::Model);
            if let Some(on) = layer.on.filter(|&on| !is_model(on)) {
                let cause = format!("a layer stands on the main terrain or on a model, and {on} is neither");
                return Err(SceneError::NotApplicable(cause));
            }
            if layer.rules.along.is_some() && (layer.on.is_some() || layer.layout.is_some()) {
                let cause = "only a layer with rules, on the main terrain, can follow a curve";
                return Err(SceneError::NotApplicable(cause.to_owned()));
            }
            if let Some(mask) = layer.rules.mask {
                let user = format!("the layer {}", object.id);
                lists::check_mask(document.terrain(), &user, mask)?;
                if layer.on.is_some() || layer.layout.is_some() {
                    let cause = "only a layer with rules, on the main terrain, can".to_owned();
                    return Err(SceneError::BadMask { user, mask, cause });
                }
            }
            if layer
                .strokes
                .iter()
                .any(|stroke| stroke.item.is_some() || stroke.brush.canvas() == Canvas::Paint)
            {
                return Err(SceneError::Damaged(format!(
                    "the layer {} has a stroke that belongs to a terrain",
                    object.id
                )));
            }
        }
        _ => feature(document, object)?,
    }
    match object.body.assets().all(|id| document.assets.contains_key(id)) {
        true => Ok(()),
        false => Err(SceneError::MissingAsset(object.id)),
    }
}

pub(crate) fn source(document: &Document, source: &Source) -> Result<(), SceneError> {
    let fault = if !document.assets.contains_key(&source.grid) {
        "is missing from the document's assets"
    } else if ![source.columns, source.rows].iter().all(|side| (2..=RESOLUTIONS[1]).contains(side)) {
        "must have 2 to 4097 samples a side"
    } else if !source.cell.iter().all(|metres| (1e-6..=1e8).contains(metres)) {
        "has an impossible cell size"
    } else if !(source.low <= source.high && (source.high - source.low).is_finite()) {
        "has an impossible range of heights"
    } else if source.crop.is_some_and(|[_, _, across, down]| across.min(down) < 2) {
        "has an impossible crop"
    } else if !(1..=Source::ALGORITHM).contains(&source.algorithm) {
        "needs an algorithm that this burysu lacks; update burysu to open it"
    } else {
        return Ok(());
    };
    Err(SceneError::BadSource(fault))
}
