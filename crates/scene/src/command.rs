//! Commands: the only way to change a document. They hold literal values, so they replay anywhere.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::declare::Parameters;
use crate::error::SceneError;
use crate::{
    Asset, Body, Camera, Canvas, Document, Group, MaterialPreset, ObjectId, ObjectKind, Place, Remembered,
    Shot, SkyPreset, Source, Stroke, Stuff, Water,
};

/// One change. Where `object` is left out, it means the first of its kind: the main terrain, or the sea.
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
    /// Adds an object, with any files that its body names.
    Add {
        name: String,
        #[serde(default)]
        place: Place,
        body: Body,
        #[serde(default)]
        assets: Vec<Asset>,
    },
    /// Removes an object, and the layers that stand on it.
    Remove {
        object: ObjectId,
    },
    Rename {
        object: ObjectId,
        name: String,
    },
    /// Adds a brush stroke to a terrain or a layer.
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
        /// Leaves the strokes of the other canvas.
        only: Option<Canvas>,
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
    /// Keeps the present camera or sky in a memory dot.
    Remember {
        what: Remembered,
        slot: u8,
    },
    Recall {
        what: Remembered,
        slot: u8,
    },
    Forget {
        what: Remembered,
        slot: u8,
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

    /// Sets every parameter of an object's place.
    pub fn set_place(object: ObjectId, place: &Place) -> Self {
        Self::Set { group: Group::Place, object: Some(object), values: place.values() }
    }

    /// Sets every parameter of the camera.
    pub fn set_camera(camera: &Camera) -> Self {
        Self::Set { group: Group::Camera, object: None, values: camera.values() }
    }
}

impl Document {
    /// Applies a command, and names the object that it created. After an error the document may be half changed.
    pub(crate) fn apply(&mut self, command: &Command) -> Result<Option<ObjectId>, SceneError> {
        self.check_lock(command)?;
        match command {
            Command::Set { group, object, values } => {
                let created = self.provide(*group, *object)?;
                self.set(*group, *object, values)?;
                return Ok(created);
            }
            Command::Reset { group, object } => {
                let created = self.provide(*group, *object)?;
                match group {
                    Group::Place => self.set(*group, *object, &group.defaults())?,
                    _ => self.group_mut(*group, *object)?.reset(),
                }
                return Ok(created);
            }
            Command::Add { name, place, body, assets } => {
                self.assets.extend(assets.iter().map(|asset| (asset.id().clone(), asset.clone())));
                let id = self.add(name, *place, body.clone())?;
                if !assets.is_empty() {
                    self.drop_unused_assets();
                }
                return Ok(Some(id));
            }
            Command::Remove { object } => self.remove(*object)?,
            Command::Rename { object, name } => self.rename(*object, name)?,
            Command::Paint { object, stroke } => {
                stroke.check()?;
                let strokes = self.strokes_mut(*object, Some(stroke.brush.canvas()))?;
                strokes.push(Arc::new(stroke.clone()));
                Stroke::check_count(strokes.len())?;
            }
            Command::ExtendStroke { object, points } => {
                let newest = self.strokes_mut(*object, None)?.last_mut();
                let stroke =
                    Arc::make_mut(newest.ok_or_else(|| SceneError("there is no stroke to extend".into()))?);
                stroke.points.extend(points);
                stroke.check()?;
            }
            Command::ClearStrokes { object, only } => {
                let strokes = self.strokes_mut(*object, None)?;
                strokes.retain(|stroke| only.is_some_and(|canvas| stroke.brush.canvas() != canvas));
                if *only != Some(Canvas::Plants)
                    && let Ok(terrain) = self.terrain_mut(*object)
                {
                    terrain.basis.datum_strokes = 0;
                }
            }
            Command::Remember { what, slot } => self.remember(*what, *slot)?,
            Command::Recall { what, slot } => self.recall(*what, *slot)?,
            Command::Forget { what, slot } => self.forget(*what, *slot),
            Command::Import { object, source, grid } => {
                self.assets.insert(grid.id().clone(), grid.clone());
                self.check_source(source)?;
                self.terrain_mut(*object)?.source = Some(source.clone());
            }
            Command::DropImport { object } => self.terrain_mut(*object)?.source = None,
            Command::Open { document } => {
                document.check()?;
                let is_replaying = self.is_in_version_1();
                self.clone_from(document);
                if is_replaying { self.version = 1 } else { self.migrate() }
            }
        }
        if !matches!(command, Command::Paint { .. } | Command::ExtendStroke { .. } | Command::Rename { .. }) {
            self.drop_unused_assets();
        }
        Ok(None)
    }

    /// Adds the main water if a command names it and there is none.
    fn provide(&mut self, group: Group, object: Option<ObjectId>) -> Result<Option<ObjectId>, SceneError> {
        let needs_water = group == Group::Water && object.is_none() && self.main(ObjectKind::Water).is_none();
        needs_water
            .then(|| self.add("Water", Place::default(), Body::Water { water: Water::default() }))
            .transpose()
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
        if let Some(id) = object {
            self.check_setting(id, group, values)?;
            let stuff = values.get("stuff").and_then(Value::as_str).and_then(Stuff::from_word);
            let index = self.index_of(id)?;
            if let (Some(stuff), Body::Model { finish, .. }) = (stuff, &mut self.objects[index].body) {
                finish.colour = if stuff == Stuff::Matte { crate::Colour::WHITE } else { stuff.colour() };
            } else if let (Some(stuff), Some(finish)) = (stuff, self.objects[index].body.finish_mut()) {
                finish.colour = stuff.colour();
            }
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
}
