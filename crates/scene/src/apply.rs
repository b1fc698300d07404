//! What each command does to a document.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Map, Value};

use crate::declare::Parameters;
use crate::document::not_a;
use crate::error::{checked_name, refuse};
use crate::{
    Asset, Body, Canvas, Colour, Command, Document, Group, ItemId, List, MEMORY_SLOTS, MOST_OBJECTS,
    MaskSource, MaterialPreset, Object, ObjectId, ObjectKind, PictureFile, Place, Remembered, Route,
    SceneError, Shot, SkyPreset, Stroke, Stuff, Terrain, Water, check, lists, migrate,
};

/// Applies a command, and names the object that it created. After an error the document may be half changed.
pub(crate) fn apply(document: &mut Document, command: &Command) -> Result<Option<ObjectId>, SceneError> {
    check_lock(document, command)?;
    match command {
        Command::Set { group, object, values } => {
            let created = provide(document, *group, *object)?;
            return set(document, *group, *object, values).map(|()| created);
        }
        Command::Reset { group, object } => return reset(document, *group, *object),
        Command::Add { name, place, body, assets } => {
            assets.iter().for_each(|asset| store(document, asset));
            let id = add(document, name, *place, body.clone())?;
            if !assets.is_empty() {
                drop_unused_assets(document);
            }
            return Ok(Some(id));
        }
        Command::Remove { object } => remove(document, *object)?,
        Command::Rename { object, name } => {
            let index = document.index_of(*object)?;
            checked_name(name)?.clone_into(&mut document.objects[index].name);
        }
        Command::SetPoints { object, points } => {
            let index = document.index_of(*object)?;
            let own = document.objects[index].body.points_mut();
            *own.ok_or(SceneError::NoPoints(*object))? = points.clone();
            check::object(document, &document.objects[index])?;
        }
        Command::AddItem { object, list, kind, name } => {
            if *list == List::Species {
                // Only the main terrain has plants.
                document.owner(Group::Plants, *object)?;
            }
            edit_lists(document, *object, |terrain| {
                lists::add(terrain, *list, kind, name.as_deref()).map(drop)
            })?;
        }
        Command::SetItem { object, item, values } => {
            edit_lists(document, *object, |terrain| terrain.item_mut(*item)?.set_all(values))?;
            check::references(document)?;
        }
        Command::MoveItem { object, item, position } => {
            edit_lists(document, *object, |terrain| lists::move_item(terrain, *item, *position))?;
        }
        Command::RenameItem { object, item, name } => {
            checked_name(name)?.clone_into(document.terrain_mut(*object)?.item_mut(*item)?.name_mut());
        }
        Command::RemoveItem { object, item } => remove_item(document, *object, *item)?,
        Command::SetPicture { object, item, role, name, asset } => {
            store(document, asset);
            let picture = PictureFile { name: name.clone(), asset: asset.id().clone() };
            edit_lists(document, *object, |terrain| {
                terrain.item_mut(*item)?.pictures_mut().insert(*role, picture);
                Ok(())
            })?;
        }
        Command::DropPicture { object, item, role } => {
            document.terrain_mut(*object)?.item_mut(*item)?.pictures_mut().remove(role);
        }
        Command::Paint { object, stroke, before_drainage } => {
            paint(document, *object, stroke, *before_drainage)?
        }
        Command::ExtendStroke { object, points } => {
            let newest = strokes_mut(document, *object, None)?.last_mut();
            let missing = || SceneError::NotApplicable("there is no stroke to extend".to_owned());
            let stroke = Arc::make_mut(newest.ok_or_else(missing)?);
            stroke.points.extend(points);
            stroke.check()?;
        }
        Command::ClearStrokes { object, only, item } => clear_strokes(document, *object, *only, *item)?,
        Command::Remember { what, slot } => remember(document, *what, *slot)?,
        Command::Recall { what, slot } => recall(document, *what, *slot)?,
        Command::Forget { what: Remembered::Camera, slot } => drop(document.memory.cameras.remove(slot)),
        Command::Forget { what: Remembered::Sky, slot } => drop(document.memory.skies.remove(slot)),
        Command::Import { object, source, grid } => {
            store(document, grid);
            check::source(document, source)?;
            document.terrain_mut(*object)?.source = Some(source.clone());
        }
        Command::DropImport { object } => document.terrain_mut(*object)?.source = None,
        Command::Open { document: opened } => {
            check::document(opened)?;
            let is_replaying = document.is_in_version_1();
            document.clone_from(opened);
            if is_replaying { document.version = 1 } else { migrate::to_newest(document) }
        }
    }
    // These come by the thousand, and free no asset.
    if !matches!(command, Command::Paint { .. } | Command::ExtendStroke { .. } | Command::Rename { .. }) {
        drop_unused_assets(document);
    }
    Ok(None)
}

fn store(document: &mut Document, asset: &Asset) {
    document.assets.insert(asset.id().clone(), asset.clone());
}

fn drop_unused_assets(document: &mut Document) {
    if !document.assets.is_empty() {
        let used = BTreeSet::from_iter(document.objects.iter().flat_map(|object| object.body.assets()));
        document.assets.retain(|id, _| used.contains(id));
    }
}

/// Refuses a command that would change a locked object. It may still be hidden, renamed and unlocked.
fn check_lock(document: &Document, command: &Command) -> Result<(), SceneError> {
    let index = match *command {
        Command::Set { group, object, .. } | Command::Reset { group, object } if group != Group::Place => {
            document.owner(if group.is_operation() { Group::Terrain } else { group }, object)
        }
        Command::AddItem { object, .. }
        | Command::SetItem { object, .. }
        | Command::MoveItem { object, .. }
        | Command::RemoveItem { object, .. }
        | Command::SetPicture { object, .. }
        | Command::DropPicture { object, .. }
        | Command::Paint { object, .. }
        | Command::ExtendStroke { object, .. }
        | Command::ClearStrokes { object, .. }
        | Command::Import { object, .. }
        | Command::DropImport { object } => document.find(ObjectKind::Terrain, object),
        Command::SetPoints { object, .. } => document.index_of(object),
        _ => return Ok(()),
    };
    // The command itself says what is wrong if there is no such object.
    index.map_or(Ok(()), |index| may_change(document, &document.objects[index]))
}

fn may_change(document: &Document, object: &Object) -> Result<(), SceneError> {
    if document.is_in_version_1() { Ok(()) } else { unlocked(object) }
}

fn unlocked(object: &Object) -> Result<(), SceneError> {
    if object.place.locked { Err(SceneError::Locked(object.id)) } else { Ok(()) }
}

fn add(document: &mut Document, name: &str, place: Place, mut body: Body) -> Result<ObjectId, SceneError> {
    if document.objects.len() >= MOST_OBJECTS {
        return Err(SceneError::TooMany { holder: "a scene", most: MOST_OBJECTS, what: "objects" });
    }
    if body.kind() == ObjectKind::Water
        && let Some(sea) = document.main(ObjectKind::Water)
    {
        return refuse(format!("the scene already has a sea, {sea}; add a pool instead"));
    }
    if let Body::Terrain(terrain) = &mut body {
        // Only the main terrain has plants, and a mask that they held could never be removed.
        terrain.plants.mask = None;
        terrain.species.clear();
        // Water and features lie on the main terrain alone.
        terrain.rivers = Default::default();
        for mask in &mut terrain.masks {
            if let MaskSource::Shape(shape) = &mut mask.kind {
                shape.of = None;
            }
        }
    }
    // A place that was worked out has not been through its limits yet.
    Place::default().set_all(&place.values())?;
    let id = ObjectId(document.next_id);
    document.next_id =
        id.0.checked_add(1).ok_or_else(|| SceneError::Damaged("it has run out of ids".to_owned()))?;
    document.objects.push(Object { id, name: checked_name(name)?.to_owned(), place, body });
    if document.object(id)?.kind() == ObjectKind::Layer {
        check::references(document)?;
    }
    check::object(document, document.object(id)?).map(|()| id)
}

fn remove(document: &mut Document, id: ObjectId) -> Result<(), SceneError> {
    if document.main(ObjectKind::Terrain) == Some(id) {
        return refuse(format!("{id} is the main terrain, and cannot be removed; 'hide {id}' hides it"));
    }
    unlocked(document.object(id)?)?;
    if document.flight.along == Some(id) {
        document.flight.along = None;
        document.flight.route =
            if document.flight.route == Route::Curve { Route::Still } else { document.flight.route };
    }
    if document.object(id)?.kind().is_feature()
        && let Some((user, _)) = document.feature_users().into_iter().find(|(_, used)| *used == id)
    {
        return refuse(format!(
            "{user} follows {id}; remove that first, or 'hide {id}' to leave the land as it was"
        ));
    }
    let stands_on_it = |each: &Object| matches!(&each.body, Body::Layer(layer) if layer.on == Some(id));
    document
        .objects
        .iter()
        .filter(|each| stands_on_it(each))
        .try_for_each(|layer| may_change(document, layer))?;
    document.objects.retain(|each| each.id != id && !stands_on_it(each));
    Ok(())
}

/// Adds the sea or the stage that a command names, if there is none.
fn provide(
    document: &mut Document,
    group: Group,
    object: Option<ObjectId>,
) -> Result<Option<ObjectId>, SceneError> {
    if let Err(SceneError::NoSuchStage(word)) = document.owner(group, object) {
        edit_lists(document, object, |terrain| lists::add(terrain, List::Stage, word, None).map(drop))?;
    }
    let needs_water = group == Group::Water && object.is_none() && document.main(ObjectKind::Water).is_none();
    needs_water
        .then(|| add(document, "Water", Place::default(), Body::Water { water: Water::default() }))
        .transpose()
}

fn reset(
    document: &mut Document,
    group: Group,
    object: Option<ObjectId>,
) -> Result<Option<ObjectId>, SceneError> {
    let created = provide(document, group, object)?;
    match group {
        Group::Place => set(document, group, object, &group.defaults())?,
        _ => document.group_mut(group, object)?.reset(),
    }
    Ok(created)
}

fn set(
    document: &mut Document,
    group: Group,
    object: Option<ObjectId>,
    values: &Map<String, Value>,
) -> Result<(), SceneError> {
    let word = values.get("preset").and_then(Value::as_str).unwrap_or_default();
    match (group, SkyPreset::from_word(word), MaterialPreset::from_word(word)) {
        (Group::Sky, Some(preset), _) => document.sky.adopt(preset),
        (Group::Material, _, Some(preset)) => {
            document.terrain_mut(object)?.material =
                crate::material_presets::adopted(document.terrain_at(object)?.material, preset)
        }
        _ => {}
    }
    if let Some(id) = object {
        check_setting(document, id, group, values)?;
        let stuff = values.get("stuff").and_then(Value::as_str).and_then(Stuff::from_word);
        let index = document.index_of(id)?;
        if let (Some(stuff), Body::Model { finish, .. }) = (stuff, &mut document.objects[index].body) {
            finish.colour = if stuff == Stuff::Matte { Colour::WHITE } else { stuff.colour() };
        } else if let (Some(stuff), Some(finish)) = (stuff, document.objects[index].body.finish_mut()) {
            finish.colour = stuff.colour();
        }
    }
    let before = document.values(group, object)?;
    let shot = document.camera.shot;
    let edited = document.group_mut(group, object)?;
    edited.set_all(values)?;
    // Some values would do nothing without another.
    let sets_only = |name: &str, other: &str| {
        values.get(name).is_some_and(|value| !value.is_null()) && !values.contains_key(other)
    };
    match group {
        Group::Pad | Group::Lake if sets_only("altitude", "fitted") => edited.set("fitted", &false.into())?,
        Group::Flight if sets_only("along", "route") => edited.set("route", &Route::Curve.word().into())?,
        Group::Camera if !values.contains_key("heading") => {
            document.camera.follow(shot, |name| values.contains_key(name));
        }
        Group::Sky if sets_only("time", "sun_elevation") && values["time"] != "none" => {
            return refuse(
                "a time comes with its sun's bearing and elevation; the line 'sky time=' works them out"
                    .to_owned(),
            );
        }
        Group::Sky => {
            let moves_sun = ["sun_elevation", "sun_azimuth"].iter().any(|name| values.contains_key(*name));
            if document.sky.time.is_none() || (moves_sun && !values.contains_key("time")) {
                document.sky = document.sky.unplaced();
            }
        }
        _ => {}
    }
    if document.values(group, object)? == before {
        return Ok(());
    }
    // An edit leaves the preset or the shot that the values came from.
    let moves_camera = ["x", "y", "z", "heading", "pitch"].iter().any(|name| values.contains_key(*name));
    match group {
        Group::Sky => document.sky.preset = SkyPreset::Custom,
        Group::Material => document.terrain_mut(object)?.material.preset = MaterialPreset::Custom,
        // An isometric view is fitted afresh from any bearing.
        Group::Camera if shot == Shot::Isometric && values.keys().all(|name| name == "heading") => {}
        Group::Camera if moves_camera && !values.contains_key("shot") => document.camera.shot = Shot::Free,
        Group::Plants | Group::Layer | Group::Stamp => {
            check::object(document, &document.objects[document.owner(group, object)?])?;
        }
        _ => {}
    }
    if values.contains_key("along") { check::references(document) } else { Ok(()) }
}

/// Refuses values that the group takes, but that would do nothing on this object.
fn check_setting(
    document: &Document,
    id: ObjectId,
    group: Group,
    values: &Map<String, Value>,
) -> Result<(), SceneError> {
    let object = document.object(id)?;
    if group == Group::Water && object.kind() == ObjectKind::Pool && values.contains_key("level") {
        return refuse(format!("a pool lies at its own altitude; write 'place {id} y=METRES'"));
    }
    let mut place = object.place;
    if group != Group::Place || place.set_all(values).is_err() || place.pose() == object.place.pose() {
        return Ok(());
    }
    match object.kind() {
        ObjectKind::Terrain if document.is_fixed(object) => refuse(format!(
            "{id} is the main terrain, which stays at the centre; 'terrain size= height= base=' fits it"
        )),
        ObjectKind::Water => {
            refuse(format!("{id} is the sea, which only rises and falls; write 'water level='"))
        }
        ObjectKind::Layer => refuse(format!("{id} is a layer, which stays on its ground")),
        kind if kind.is_feature() => refuse(format!(
            "{id} is drawn on the land; 'move {id} by X 0 Z' or 'point {id} 1 to X Z' moves it"
        )),
        ObjectKind::Pool | ObjectKind::Ground if place.pitch != 0.0 || place.roll != 0.0 => {
            refuse(format!("{id} is a {}, which lies level", object.kind().word()))
        }
        _ if !place.locked => Ok(()),
        _ => unlocked(object),
    }
}

fn edit_lists(
    document: &mut Document,
    object: Option<ObjectId>,
    edit: impl FnOnce(&mut Terrain) -> Result<(), SceneError>,
) -> Result<(), SceneError> {
    let terrain = document.terrain_mut(object)?;
    edit(terrain)?;
    lists::check(terrain)
}

fn remove_item(document: &mut Document, object: Option<ObjectId>, item: ItemId) -> Result<(), SceneError> {
    let is_main = object.is_none() || object == document.main(ObjectKind::Terrain);
    let uses_it = |user: &&Object| {
        is_main && matches!(&user.body, Body::Layer(layer) if layer.rules.mask == Some(item))
    };
    let users =
        document.objects_of(ObjectKind::Layer).filter(uses_it).map(|user| format!("the layer {}", user.id));
    let users = users.collect();
    edit_lists(document, object, |terrain| lists::remove(terrain, item, users))
}

fn paint(
    document: &mut Document,
    object: Option<ObjectId>,
    stroke: &Stroke,
    before_drainage: bool,
) -> Result<(), SceneError> {
    stroke.check()?;
    let mut stroke = stroke.clone();
    let canvas = stroke.brush.canvas();
    if canvas == Canvas::Land && stroke.item.is_none() {
        stroke.item = Some(lists::stage_for(document.terrain_mut(object)?, &stroke, before_drainage)?);
    }
    lists::check_stroke(document.terrain_at(object.filter(|_| canvas != Canvas::Plants))?, &stroke)?;
    let strokes = strokes_mut(document, object, Some(canvas))?;
    strokes.push(Arc::new(stroke));
    Stroke::check_count(strokes.len())
}

fn clear_strokes(
    document: &mut Document,
    object: Option<ObjectId>,
    only: Option<Canvas>,
    item: Option<ItemId>,
) -> Result<(), SceneError> {
    if let Some(item) = item {
        document.terrain_at(object)?.item(item)?;
    }
    let goes = |stroke: &Stroke| {
        only.is_none_or(|canvas| stroke.brush.canvas() == canvas) && (item.is_none() || stroke.item == item)
    };
    match document.terrain_mut(object) {
        Ok(terrain) => lists::clear_strokes(terrain, goes),
        Err(_) => strokes_mut(document, object, None)?.retain(|stroke| !goes(stroke)),
    }
    Ok(())
}

fn strokes_mut(
    document: &mut Document,
    id: Option<ObjectId>,
    canvas: Option<Canvas>,
) -> Result<&mut Vec<Arc<Stroke>>, SceneError> {
    let index = document.find(ObjectKind::Terrain, id)?;
    let is_fixed = document.is_fixed(&document.objects[index]);
    let Object { id, body, .. } = &mut document.objects[index];
    match (body, canvas) {
        (Body::Terrain(_), Some(Canvas::Plants)) if !is_fixed => {
            refuse(format!("{id} has no plants; only the main terrain has"))
        }
        (Body::Terrain(terrain), _) => Ok(&mut terrain.strokes),
        (Body::Layer(layer), Some(Canvas::Plants)) if layer.layout.is_some() || layer.on.is_some() => {
            refuse(format!("{id} cannot be painted; only a layer with rules, on the main terrain, can"))
        }
        (Body::Layer(layer), None | Some(Canvas::Plants)) => Ok(&mut layer.strokes),
        _ => Err(not_a(ObjectKind::Terrain, *id)),
    }
}

fn remember(document: &mut Document, what: Remembered, slot: u8) -> Result<(), SceneError> {
    if !(1..=MEMORY_SLOTS).contains(&slot) {
        return refuse(format!("there is no memory {slot}; they run from 1 to {MEMORY_SLOTS}"));
    }
    match what {
        Remembered::Camera => drop(document.memory.cameras.insert(slot, document.camera)),
        Remembered::Sky => drop(document.memory.skies.insert(slot, document.sky)),
    }
    Ok(())
}

fn recall(document: &mut Document, what: Remembered, slot: u8) -> Result<(), SceneError> {
    let empty = || SceneError::NotApplicable(format!("{} memory {slot} is empty", what.word()));
    match what {
        Remembered::Camera => document.camera = *document.memory.cameras.get(&slot).ok_or_else(empty)?,
        Remembered::Sky => document.sky = *document.memory.skies.get(&slot).ok_or_else(empty)?,
    }
    Ok(())
}
