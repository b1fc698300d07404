//! The document: the only truth about a scene.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::declare::{Parameters, unknown_parameter};
use crate::error::SceneError;
use crate::object_list::ObjectList;
use crate::{
    AnyItem, Asset, AssetId, Body, Camera, Contours, Edge, Exaggeration, Feature, Flight, Group, LeftOut,
    MapStyle, MaskSource, Memory, Object, ObjectId, ObjectKind, Place, Shot, Sky, Terrain, Time, Tone, Water,
};

/// The newest version of the file format, and the one that is written.
pub const FORMAT_VERSION: u32 = 2;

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
    pub(crate) tone: Tone,
    #[serde(default)]
    pub(crate) camera: Camera,
    #[serde(default)]
    pub(crate) time: Time,
    #[serde(default)]
    pub(crate) flight: Flight,
    #[serde(default)]
    pub(crate) map: MapStyle,
    #[serde(default)]
    pub(crate) contours: Contours,
    #[serde(default)]
    pub(crate) memory: Memory,
    #[serde(default)]
    pub(crate) assets: BTreeMap<AssetId, Asset>,
    /// Only in the copy that a picture carries: what it lacks of the original.
    #[serde(default, skip_serializing_if = "LeftOut::is_nothing")]
    pub(crate) left_out: LeftOut,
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
            version: FORMAT_VERSION,
            next_id: 2,
            objects: vec![terrain].into(),
            sky: Sky::default(),
            tone: Tone::default(),
            camera: Camera::default(),
            time: Time::default(),
            flight: Flight::default(),
            map: MapStyle::default(),
            contours: Contours::default(),
            memory: Memory::default(),
            assets: BTreeMap::new(),
            left_out: Default::default(),
        }
    }
}

impl Document {
    /// The blank document of version 1, for its transcripts to be replayed on. Opening the result migrates it.
    pub fn blank_in_version_1() -> Self {
        Self { version: 1, ..Self::default() }
    }

    /// Whether a transcript of version 1 is being replayed. Its altitudes are the scene's Y, and its locks hold
    /// only an object's place.
    pub(crate) fn is_in_version_1(&self) -> bool {
        self.version == 1
    }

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

    pub fn tone(&self) -> &Tone {
        &self.tone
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

    pub fn map(&self) -> &MapStyle {
        &self.map
    }

    pub fn contours(&self) -> &Contours {
        &self.contours
    }

    /// With its land cut out as a block, if the view must show no surround and the land has one: a map of real
    /// land, whose surround is invented, or any isometric view.
    pub fn cut_out(&self) -> Option<Self> {
        let is_due =
            self.camera.shot == Shot::Isometric || (self.camera.is_map() && self.terrain().source.is_some());
        (is_due && self.terrain().surround.edge != Edge::Block).then(|| {
            let mut cut = self.clone();
            cut.terrain_mut(None).expect("it has a terrain").surround.edge = Edge::Block;
            cut
        })
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Nothing, unless this is a shared copy.
    pub fn left_out(&self) -> LeftOut {
        self.left_out
    }

    /// Makes a shared copy an ordinary document, and tells what it lacks.
    pub fn take_left_out(&mut self) -> LeftOut {
        std::mem::take(&mut self.left_out)
    }

    /// All of it as text, with the assets in Base64.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a document is plain JSON") + "\n"
    }

    pub fn to_value(&self) -> Value {
        // Going through text keeps each f32 at its shortest spelling.
        serde_json::from_str(&self.to_json()).expect("a document is plain JSON")
    }

    pub fn asset(&self, id: &AssetId) -> Option<&Asset> {
        self.assets.get(id)
    }

    /// The main (first) terrain.
    pub fn terrain(&self) -> &Terrain {
        self.terrain_at(None).expect("commands and loading both refuse a document without a terrain")
    }

    /// What is drawn on the main terrain, oldest first.
    pub fn features(&self) -> Vec<Feature> {
        let objects = ObjectKind::FEATURES.into_iter().flat_map(|kind| self.objects_of(kind));
        let mut features = Vec::from_iter(objects.filter_map(Object::feature));
        features.sort_by_key(|feature| feature.id);
        features
    }

    /// Each mask, layer or flight that follows a feature, as a message would name it, with that feature.
    pub fn feature_users(&self) -> Vec<(String, ObjectId)> {
        let mut users = Vec::from_iter(self.flight.along.map(|id| ("the flight".to_owned(), id)));
        for object in self.objects_of(ObjectKind::Terrain).chain(self.objects_of(ObjectKind::Layer)) {
            match &object.body {
                Body::Terrain(terrain) => {
                    users.extend(terrain.masks.iter().filter_map(|mask| match mask.kind {
                        MaskSource::Shape(shape) => {
                            shape.of.map(|id| (format!("the mask {}", mask.label()), id))
                        }
                        _ => None,
                    }))
                }
                Body::Layer(layer) => {
                    users.extend(layer.rules.along.map(|id| (format!("the layer {}", object.id), id)))
                }
                _ => {}
            }
        }
        users
    }

    /// A copy of the main terrain that holds its features.
    pub fn with_features(&self) -> Terrain {
        let terrain = Terrain { features: self.features(), ..self.terrain().clone() };
        let heeds_sea = terrain.has_waters() || terrain.features.iter().any(Feature::is_road);
        Terrain { sea: self.water().filter(|_| heeds_sea).map(|sea| sea.level), ..terrain }
    }

    /// The same of any terrain. A further one has none.
    pub fn with_features_at(&self, id: ObjectId) -> Result<Terrain, SceneError> {
        let is_main = self.main(ObjectKind::Terrain) == Some(id);
        if is_main { Ok(self.with_features()) } else { self.terrain_at(Some(id)).cloned() }
    }

    /// All that the main terrain's heights are made from.
    pub fn shape(&self) -> Terrain {
        self.with_features().shape()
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

    /// Whether the main terrain shows, and no further terrain or ground plane does.
    pub fn has_one_ground(&self) -> bool {
        let grounds = self.objects_of(ObjectKind::Terrain).chain(self.objects_of(ObjectKind::Ground));
        self.shows_terrain() && grounds.filter(|ground| !ground.place.hidden).count() == 1
    }

    fn shown(&self, kind: ObjectKind) -> Option<&Object> {
        self.objects_of(kind).next().filter(|object| !object.place.hidden)
    }

    /// Whether an object is the main terrain, the sea, a layer or a feature, none of which has a place of its own.
    pub fn is_fixed(&self, object: &Object) -> bool {
        matches!(object.kind(), ObjectKind::Water | ObjectKind::Layer)
            || object.kind().is_feature()
            || self.main(ObjectKind::Terrain) == Some(object.id)
    }

    /// How many objects have a place of their own.
    pub fn movable_count(&self) -> usize {
        let fixed = ObjectKind::FEATURES.into_iter().chain([ObjectKind::Water, ObjectKind::Layer]);
        self.objects.len() - 1 - fixed.map(|kind| self.objects_of(kind).len()).sum::<usize>()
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
        index.ok_or(SceneError::NoSuchObject(id))
    }

    pub(crate) fn find(&self, kind: ObjectKind, id: Option<ObjectId>) -> Result<usize, SceneError> {
        let id = id.or_else(|| self.main(kind));
        self.index_of(id.ok_or(SceneError::NoSuchKind(kind.word()))?)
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

    /// Whether an object has a group. Only the main terrain has plants, rivers and a surround.
    pub fn has(&self, object: &Object, group: Group) -> bool {
        group.of(object).is_some()
            && (!matches!(group, Group::Plants | Group::Rivers | Group::Surround) || self.is_fixed(object))
    }

    /// The index of the object whose group is meant.
    pub(crate) fn owner(&self, group: Group, object: Option<ObjectId>) -> Result<usize, SceneError> {
        let word = group.word();
        let index = match (object, group.usual_owner()) {
            (Some(id), _) => self.index_of(id)?,
            (None, Some(kind)) => self.find(kind, None)?,
            (None, None) => {
                return Err(SceneError::NotApplicable(format!(
                    "say whose {word} is meant, as in '{word} #3'"
                )));
            }
        };
        let object = &self.objects[index];
        match object.kind() {
            _ if self.has(object, group) => Ok(index),
            ObjectKind::Terrain if group.is_operation() => Err(SceneError::NoSuchStage(word)),
            kind => Err(SceneError::NotApplicable(format!(
                "{}, a {}, has no {word} of its own",
                object.id,
                kind.word()
            ))),
        }
    }

    fn group(&self, group: Group, object: Option<ObjectId>) -> Result<&dyn Parameters, SceneError> {
        Ok(match (group, object) {
            (Group::Sky, None) => &self.sky,
            (Group::Tone, None) => &self.tone,
            (Group::Camera, None) => &self.camera,
            (Group::Time, None) => &self.time,
            (Group::Flight, None) => &self.flight,
            (Group::Map, None) => &self.map,
            (Group::Contours, None) => &self.contours,
            _ => group.of(&self.objects[self.owner(group, object)?]).expect("its owner has it"),
        })
    }

    pub(crate) fn group_mut(
        &mut self,
        group: Group,
        object: Option<ObjectId>,
    ) -> Result<&mut dyn Parameters, SceneError> {
        Ok(match (group, object) {
            (Group::Sky, None) => &mut self.sky,
            (Group::Tone, None) => &mut self.tone,
            (Group::Camera, None) => &mut self.camera,
            (Group::Time, None) => &mut self.time,
            (Group::Flight, None) => &mut self.flight,
            (Group::Map, None) => &mut self.map,
            (Group::Contours, None) => &mut self.contours,
            _ => {
                let owner = self.owner(group, object)?;
                group.of_mut(&mut self.objects[owner]).expect("its owner has it")
            }
        })
    }

    /// A group's values. Without an id, those of the first object of its kind.
    pub fn values(&self, group: Group, object: Option<ObjectId>) -> Result<Map<String, Value>, SceneError> {
        Ok(self.group(group, object)?.values())
    }

    /// One parameter's value.
    pub fn get(&self, group: Group, object: Option<ObjectId>, name: &str) -> Result<Value, SceneError> {
        let value = self.group(group, object)?.get(name);
        value.ok_or_else(|| unknown_parameter(group.word(), name, group.parameters()))
    }

    /// The views that a flight through cameras passes: the remembered ones, then the camera objects.
    pub fn waypoints(&self) -> Vec<Camera> {
        let standing = self.objects.iter().filter_map(|object| self.view_through(object));
        self.memory.cameras.values().copied().chain(standing).collect()
    }

    /// The view of a camera object.
    pub fn view_through(&self, Object { place, body, .. }: &Object) -> Option<Camera> {
        let Body::Camera { viewpoint } = body else { return None };
        let pitch = place.pitch.clamp(-90.0, 90.0);
        Some(Camera {
            heading: place.heading,
            pitch,
            lens: viewpoint.lens,
            ..self.camera.at(place.position())
        })
    }

    /// The id that the next new object will get.
    pub fn next_id(&self) -> ObjectId {
        ObjectId(self.next_id)
    }

    /// The files that an object needs.
    pub fn assets_of(&self, object: &Object) -> Vec<Asset> {
        object.body.assets().filter_map(|id| self.asset(id).cloned()).collect()
    }
}

pub(crate) fn not_a(kind: ObjectKind, id: ObjectId) -> SceneError {
    SceneError::WrongKind { id, kind: kind.word() }
}
