//! Commands: the only way to change a document. They hold literal values, so they replay anywhere.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::declare::Parameters;
use crate::error::SceneError;
use crate::{
    Asset, Body, Camera, Document, Group, MaterialPreset, Object, ObjectId, ObjectKind, Shot, SkyPreset,
    Source, Stroke, Water,
};

/// One change. Where `object` is left out, it means the main terrain or the main water.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Sets parameters. Setting `water` adds water if there is none. A `preset` is applied before the other values.
    Set {
        group: Group,
        object: Option<ObjectId>,
        values: Map<String, Value>,
    },
    /// Returns a group to its defaults. Resetting `water` adds water if there is none.
    Reset {
        group: Group,
        object: Option<ObjectId>,
    },
    Remove {
        object: ObjectId,
    },
    Rename {
        object: ObjectId,
        name: String,
    },
    /// Adds a brush stroke.
    Paint {
        object: Option<ObjectId>,
        stroke: Stroke,
    },
    /// Lengthens the newest stroke.
    ExtendStroke {
        object: Option<ObjectId>,
        points: Vec<[f32; 2]>,
    },
    ClearStrokes {
        object: Option<ObjectId>,
    },
    /// Puts imported land in the generator's place.
    Import {
        object: Option<ObjectId>,
        source: Source,
        grid: Asset,
    },
    /// Goes back to generated land.
    DropImport {
        object: Option<ObjectId>,
    },
    /// Replaces the whole document.
    Open {
        document: Box<Document>,
    },
}

impl Command {
    /// Sets parameters of the main terrain, the main water or the scene.
    pub fn set<'a>(group: Group, values: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let values = values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Self::Set { group, object: None, values }
    }

    /// Sets every parameter of the camera.
    pub fn set_camera(camera: &Camera) -> Self {
        Self::Set { group: Group::Camera, object: None, values: camera.values() }
    }
}

impl Document {
    /// Applies a command, and names the object that it created. After an error the document may be half changed.
    pub(crate) fn apply(&mut self, command: &Command) -> Result<Option<ObjectId>, SceneError> {
        match command {
            Command::Set { group, object, values } => {
                let created = self.provide(*group, *object)?;
                self.set(*group, *object, values)?;
                return Ok(created);
            }
            Command::Reset { group, object } => {
                let created = self.provide(*group, *object)?;
                self.group_mut(*group, *object)?.reset();
                return Ok(created);
            }
            Command::Remove { object } => {
                self.objects.remove(self.index_of(*object)?);
                if self.main(ObjectKind::Terrain).is_none() {
                    return Err(SceneError(format!(
                        "{object} is the scene's only terrain, and cannot be removed"
                    )));
                }
            }
            Command::Rename { object, name } => {
                if !(1..=200).contains(&name.trim().chars().count()) {
                    return Err(SceneError("a name takes 1 to 200 characters".to_owned()));
                }
                let index = self.index_of(*object)?;
                self.objects[index].name = name.trim().to_owned();
            }
            Command::Paint { object, stroke } => {
                stroke.check()?;
                self.terrain_mut(*object)?.strokes.push(Arc::new(stroke.clone()));
            }
            Command::ExtendStroke { object, points } => {
                let newest = self.terrain_mut(*object)?.strokes.last_mut();
                let stroke =
                    Arc::make_mut(newest.ok_or_else(|| SceneError("there is no stroke to extend".into()))?);
                stroke.points.extend(points);
                stroke.check()?;
            }
            Command::ClearStrokes { object } => self.terrain_mut(*object)?.strokes.clear(),
            Command::Import { object, source, grid } => {
                self.assets.insert(grid.id().clone(), grid.clone());
                self.check_source(source)?;
                self.terrain_mut(*object)?.source = Some(source.clone());
            }
            Command::DropImport { object } => self.terrain_mut(*object)?.source = None,
            Command::Open { document } => {
                document.check()?;
                self.clone_from(document);
            }
        }
        self.drop_unused_assets();
        Ok(None)
    }

    /// Adds the main water if a command names it and there is none.
    fn provide(&mut self, group: Group, object: Option<ObjectId>) -> Result<Option<ObjectId>, SceneError> {
        let needs_water = group == Group::Water && object.is_none() && self.water().is_none();
        needs_water.then(|| self.add("Water", Body::Water { water: Water::default() })).transpose()
    }

    fn add(&mut self, name: &str, body: Body) -> Result<ObjectId, SceneError> {
        let id = ObjectId(self.next_id);
        self.next_id =
            id.0.checked_add(1).ok_or_else(|| SceneError("the document has run out of ids".into()))?;
        self.objects.push(Object { id, name: name.to_owned(), body });
        Ok(id)
    }

    fn set(
        &mut self,
        group: Group,
        object: Option<ObjectId>,
        values: &Map<String, Value>,
    ) -> Result<(), SceneError> {
        let word = values.get("preset").and_then(Value::as_str).unwrap_or_default();
        match (group, SkyPreset::from_word(word), MaterialPreset::from_word(word)) {
            (Group::Sky, Some(preset), _) => self.sky.adopt(preset),
            (Group::Material, _, Some(preset)) => self.terrain_mut(object)?.material.adopt(preset),
            _ => {}
        }
        let before = self.values(group, object)?;
        self.group_mut(group, object)?.set_all(values)?;
        if self.values(group, object)? == before {
            return Ok(());
        }
        // An edit leaves the preset or the shot that the values came from.
        let moves_camera = ["x", "y", "z", "heading", "pitch"].iter().any(|name| values.contains_key(*name));
        match group {
            Group::Sky => self.sky.preset = SkyPreset::Custom,
            Group::Material => self.terrain_mut(object)?.material.preset = MaterialPreset::Custom,
            Group::Camera if moves_camera && !values.contains_key("shot") => self.camera.shot = Shot::Free,
            _ => {}
        }
        Ok(())
    }

    fn drop_unused_assets(&mut self) {
        let objects = &self.objects;
        self.assets.retain(|id, _| {
            objects.iter().any(|object| match &object.body {
                Body::Terrain(terrain) => terrain.source.as_ref().is_some_and(|source| source.grid == *id),
                Body::Water { .. } => false,
            })
        });
    }
}
