//! The rules for adding, changing and removing objects.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Map, Value};

use crate::declare::Parameters;
use crate::document::not_a;
use crate::{
    Body, Canvas, Command, Document, Group, MOST_OBJECTS, Object, ObjectId, ObjectKind, Place, SceneError,
    Stroke,
};

fn refuse<T>(cause: String) -> Result<T, SceneError> {
    Err(SceneError(cause))
}

fn check_name(name: &str) -> Result<(), SceneError> {
    match name.trim().chars().count() {
        1..=200 => Ok(()),
        _ => refuse("a name takes 1 to 200 characters".to_owned()),
    }
}

impl Document {
    pub(crate) fn add(&mut self, name: &str, place: Place, body: Body) -> Result<ObjectId, SceneError> {
        if self.objects.len() >= MOST_OBJECTS {
            return refuse(format!("a scene holds at most {MOST_OBJECTS} objects"));
        }
        if body.kind() == ObjectKind::Water
            && let Some(sea) = self.main(ObjectKind::Water)
        {
            return refuse(format!("the scene already has a sea, {sea}; add a pool instead"));
        }
        // A place that was worked out has not been through its limits yet.
        Place::default().set_all(&place.values())?;
        let id = ObjectId(self.next_id);
        self.next_id =
            id.0.checked_add(1).ok_or_else(|| SceneError("the document has run out of ids".into()))?;
        self.objects.push(Object { id, name: String::new(), place, body });
        self.rename(id, name)?;
        self.check_object(self.object(id)?).map(|()| id)
    }

    pub(crate) fn rename(&mut self, id: ObjectId, name: &str) -> Result<(), SceneError> {
        check_name(name)?;
        let index = self.index_of(id)?;
        name.trim().clone_into(&mut self.objects[index].name);
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: ObjectId) -> Result<(), SceneError> {
        if self.main(ObjectKind::Terrain) == Some(id) {
            return refuse(format!("{id} is the main terrain, and cannot be removed; 'hide {id}' hides it"));
        }
        self.object(id)?.unlocked()?;
        let stands_on_it = |each: &Object| matches!(&each.body, Body::Layer(layer) if layer.on == Some(id));
        self.objects.iter().filter(|each| stands_on_it(each)).try_for_each(|layer| self.may_change(layer))?;
        self.objects.retain(|each| each.id != id && !stands_on_it(each));
        Ok(())
    }

    fn may_change(&self, object: &Object) -> Result<(), SceneError> {
        if self.is_in_version_1() { Ok(()) } else { object.unlocked() }
    }

    /// Refuses a command that would change a locked object. It may still be hidden, renamed and unlocked.
    pub(crate) fn check_lock(&self, command: &Command) -> Result<(), SceneError> {
        let index = match *command {
            Command::Set { group, object, .. } | Command::Reset { group, object }
                if group != Group::Place =>
            {
                self.owner(group, object)
            }
            Command::Paint { object, .. }
            | Command::ExtendStroke { object, .. }
            | Command::ClearStrokes { object, .. }
            | Command::Import { object, .. }
            | Command::DropImport { object } => self.find(ObjectKind::Terrain, object),
            _ => return Ok(()),
        };
        // The command itself says what is wrong if there is no such object.
        index.map_or(Ok(()), |index| self.may_change(&self.objects[index]))
    }

    /// Refuses values that the group takes, but that would do nothing on this object.
    pub(crate) fn check_setting(
        &self,
        id: ObjectId,
        group: Group,
        values: &Map<String, Value>,
    ) -> Result<(), SceneError> {
        let object = self.object(id)?;
        if group == Group::Water && object.kind() == ObjectKind::Pool && values.contains_key("level") {
            return refuse(format!("a pool lies at its own altitude; write 'place {id} y=METRES'"));
        }
        let mut place = object.place;
        if group != Group::Place || place.set_all(values).is_err() || place.pose() == object.place.pose() {
            return Ok(());
        }
        match object.kind() {
            ObjectKind::Terrain if self.is_fixed(object) => refuse(format!(
                "{id} is the main terrain, which stays at the centre; 'terrain size= height= base=' fits it"
            )),
            ObjectKind::Water => {
                refuse(format!("{id} is the sea, which only rises and falls; write 'water level='"))
            }
            ObjectKind::Layer => refuse(format!("{id} is a layer, which stays on its ground")),
            ObjectKind::Pool | ObjectKind::Ground if place.pitch != 0.0 || place.roll != 0.0 => {
                refuse(format!("{id} is a {}, which lies level", object.kind().word()))
            }
            _ if !place.locked => Ok(()),
            _ => object.unlocked(),
        }
    }

    pub(crate) fn strokes_mut(
        &mut self,
        id: Option<ObjectId>,
        canvas: Option<Canvas>,
    ) -> Result<&mut Vec<Arc<Stroke>>, SceneError> {
        let index = self.find(ObjectKind::Terrain, id)?;
        let is_fixed = self.is_fixed(&self.objects[index]);
        let Object { id, body, .. } = &mut self.objects[index];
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

    /// Everything about an object that its type does not ensure.
    pub(crate) fn check_object(&self, object: &Object) -> Result<(), SceneError> {
        check_name(&object.name)?;
        Stroke::check_count(object.body.strokes().len())?;
        object.body.strokes().iter().try_for_each(|stroke| stroke.check())?;
        match &object.body {
            Body::Terrain(terrain) => {
                terrain.source.iter().try_for_each(|source| self.check_source(source))?
            }
            Body::Layer(layer) => {
                if let Some(on) =
                    layer.on.filter(|&on| !self.object(on).is_ok_and(|on| on.kind() == ObjectKind::Model))
                {
                    return refuse(format!(
                        "a layer stands on the main terrain or on a model, and {on} is neither"
                    ));
                }
            }
            _ => {}
        }
        match object.body.assets().all(|id| self.assets.contains_key(id)) {
            true => Ok(()),
            false => refuse(format!("a file of {} is missing from the document's assets", object.id)),
        }
    }

    pub(crate) fn drop_unused_assets(&mut self) {
        if !self.assets.is_empty() {
            let used = BTreeSet::from_iter(self.objects.iter().flat_map(|object| object.body.assets()));
            self.assets.retain(|id, _| used.contains(id));
        }
    }
}

impl Object {
    fn unlocked(&self) -> Result<(), SceneError> {
        if self.place.locked {
            refuse(format!("{0} is locked; 'unlock {0}' frees it", self.id))
        } else {
            Ok(())
        }
    }
}
