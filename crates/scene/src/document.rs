//! The document: the only truth about a scene.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::SceneError;
use crate::object_list::ObjectList;
use crate::{
    Asset, AssetId, Body, Camera, Exaggeration, Flight, Memory, Object, ObjectId, ObjectKind, Place, Sky,
    Terrain, Time, Water,
};

/// The most objects in a scene.
pub const MOST_OBJECTS: usize = 10_000;

/// A whole scene. It always has a terrain, and only a [`crate::Command`] changes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Document {
    pub(crate) format: FormatName,
    pub(crate) version: u32,
    pub(crate) next_id: u32,
    #[schemars(with = "Vec<Object>")]
    pub(crate) objects: ObjectList,
    #[serde(default)]
    pub(crate) sky: Sky,
    #[serde(default)]
    pub(crate) camera: Camera,
    #[serde(default)]
    pub(crate) time: Time,
    #[serde(default)]
    pub(crate) flight: Flight,
    #[serde(default)]
    pub(crate) memory: Memory,
    #[serde(default)]
    pub(crate) assets: BTreeMap<AssetId, Asset>,
    /// Only in the copy that a picture carries: what it lacks of the original.
    #[serde(default, skip_serializing_if = "crate::LeftOut::is_nothing")]
    pub(crate) left_out: crate::LeftOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FormatName {
    Burysu,
}

impl Default for Document {
    /// Plain mountains under a clear sky.
    fn default() -> Self {
        let body = Body::Terrain(Box::default());
        let terrain = Object { id: ObjectId(1), name: "Terrain".to_owned(), place: Place::default(), body };
        Self {
            format: FormatName::Burysu,
            version: crate::FORMAT_VERSION,
            next_id: 2,
            objects: vec![terrain].into(),
            sky: Sky::default(),
            camera: Camera::default(),
            time: Time::default(),
            flight: Flight::default(),
            memory: Memory::default(),
            assets: BTreeMap::new(),
            left_out: Default::default(),
        }
    }
}

impl Document {
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// Oldest first.
    pub fn objects_of(&self, kind: ObjectKind) -> impl ExactSizeIterator<Item = &Object> + Clone {
        self.objects.of_kind(kind)
    }

    pub fn sky(&self) -> &Sky {
        &self.sky
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn time(&self) -> &Time {
        &self.time
    }

    pub fn flight(&self) -> &Flight {
        &self.flight
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    pub fn asset(&self, id: &AssetId) -> Option<&Asset> {
        self.assets.get(id)
    }

    /// The main (first) terrain.
    pub fn terrain(&self) -> &Terrain {
        self.terrain_at(None).expect("commands and loading both refuse a document without a terrain")
    }

    /// How the main terrain draws true altitudes, which holds for everything in the scene.
    pub fn exaggeration(&self) -> Exaggeration {
        if self.is_in_version_1() { Exaggeration::NONE } else { self.terrain().exaggeration() }
    }

    pub fn shows_terrain(&self) -> bool {
        self.shown(ObjectKind::Terrain).is_some()
    }

    /// The sea, unless there is none or it is hidden.
    pub fn water(&self) -> Option<&Water> {
        self.water_at(Some(self.shown(ObjectKind::Water)?.id)).ok()
    }

    fn shown(&self, kind: ObjectKind) -> Option<&Object> {
        self.objects_of(kind).next().filter(|object| !object.place.hidden)
    }

    /// Whether an object is the main terrain, the sea or a layer, none of which has a place of its own.
    pub fn is_fixed(&self, object: &Object) -> bool {
        matches!(object.kind(), ObjectKind::Water | ObjectKind::Layer)
            || self.main(ObjectKind::Terrain) == Some(object.id)
    }

    /// The id of the first object of a kind.
    pub fn main(&self, kind: ObjectKind) -> Option<ObjectId> {
        self.objects_of(kind).next().map(|object| object.id)
    }

    pub fn object(&self, id: ObjectId) -> Result<&Object, SceneError> {
        Ok(&self.objects[self.index_of(id)?])
    }

    pub(crate) fn index_of(&self, id: ObjectId) -> Result<usize, SceneError> {
        // Objects are in the order of their ids, unless someone has edited the file.
        let sorted = self.objects.binary_search_by_key(&id, |object| object.id).ok();
        let index = sorted.or_else(|| self.objects.iter().position(|object| object.id == id));
        index.ok_or_else(|| SceneError(format!("there is no object {id}; 'list' shows them all")))
    }

    pub(crate) fn find(&self, kind: ObjectKind, id: Option<ObjectId>) -> Result<usize, SceneError> {
        let id = id.or_else(|| self.main(kind));
        self.index_of(id.ok_or_else(|| SceneError(format!("the scene has no {}", kind.word())))?)
    }

    /// The terrain with this id, or the main one.
    pub fn terrain_at(&self, id: Option<ObjectId>) -> Result<&Terrain, SceneError> {
        match &self.objects[self.find(ObjectKind::Terrain, id)?] {
            Object { body: Body::Terrain(terrain), .. } => Ok(terrain),
            other => Err(not_a(ObjectKind::Terrain, other.id)),
        }
    }

    pub(crate) fn terrain_mut(&mut self, id: Option<ObjectId>) -> Result<&mut Terrain, SceneError> {
        let index = self.find(ObjectKind::Terrain, id)?;
        match &mut self.objects[index] {
            Object { body: Body::Terrain(terrain), .. } => Ok(terrain),
            other => Err(not_a(ObjectKind::Terrain, other.id)),
        }
    }

    /// The water with this id, or the main one.
    pub fn water_at(&self, id: Option<ObjectId>) -> Result<&Water, SceneError> {
        match &self.objects[self.find(ObjectKind::Water, id)?] {
            Object { body: Body::Water { water } | Body::Pool { water }, .. } => Ok(water),
            other => Err(not_a(ObjectKind::Water, other.id)),
        }
    }
}

pub(crate) fn not_a(kind: ObjectKind, id: ObjectId) -> SceneError {
    SceneError(format!("{id} is no {}", kind.word()))
}
