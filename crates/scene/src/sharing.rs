//! The copy of a scene that goes out with a picture: no imported file, picture, georeference, file name or hidden object.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Basis, Body, Document, Object, ObjectId, ObjectKind, RESOLUTIONS, Terrain};

/// What the level ground is called that stands in for imported land.
const MISSING_LAND: &str = "Missing land";

/// What a shared copy lacks of the scene that it was made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LeftOut {
    /// The main terrain was imported, and level ground stands in its place.
    pub land: bool,
    /// Models, layers and further terrains that were in view, and need an imported file.
    pub imported_objects: u32,
    pub hidden_objects: u32,
    /// Those of material layers and image masks, on the terrains that remain.
    #[serde(skip_serializing_if = "is_zero")]
    pub pictures: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl LeftOut {
    pub fn is_nothing(&self) -> bool {
        *self == Self::default()
    }
}

impl std::fmt::Display for LeftOut {
    /// Such as "its imported land and 2 hidden objects".
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let counted = |count: u32, noun: &str| match count {
            0 => None,
            1 => Some(format!("1 {noun}")),
            _ => Some(format!("{count} {noun}s")),
        };
        let parts = [
            self.land.then(|| "its imported land".to_owned()),
            counted(self.imported_objects, "imported object"),
            counted(self.hidden_objects, "hidden object"),
            counted(self.pictures, "picture"),
        ];
        match Vec::from_iter(parts.into_iter().flatten()).as_slice() {
            [] => write!(formatter, "nothing"),
            [only] => write!(formatter, "{only}"),
            [others @ .., last] => write!(formatter, "{} and {last}", others.join(", ")),
        }
    }
}

impl Document {
    /// Only what is in view and was made in burysu, with a record of what is gone.
    ///
    /// An object that needs a file goes whole, since its name, size and place all tell of that file.
    pub fn shared_copy(&self) -> Self {
        let ids_where = |test: fn(&Object) -> bool| {
            BTreeSet::from_iter(self.objects().iter().filter(|object| test(object)).map(|object| object.id))
        };
        let hidden = ids_where(|object| object.place.hidden);
        let imported = ids_where(|object| match &object.body {
            Body::Terrain(terrain) => terrain.source.is_some(),
            body => body.assets().next().is_some(),
        });
        let main = self.main(ObjectKind::Terrain);
        let keeps_masks = main.is_some_and(|main| !imported.contains(&main));
        let mut left_out = self.left_out;
        let mut objects = Vec::new();
        for object in self.objects() {
            // A layer is seen only with the ground that it stands on, and cannot outlive a model.
            let (ground, model) = match &object.body {
                Body::Layer(layer) => (layer.on.or(main), layer.on),
                _ => (None, None),
            };
            let is_among = |ids: &BTreeSet<ObjectId>, host: Option<ObjectId>| {
                ids.contains(&object.id) || host.is_some_and(|host| ids.contains(&host))
            };
            match (is_among(&hidden, ground), is_among(&imported, model), Some(object.id) == main) {
                (false, false, _) => objects.push(without_pictures(object, keeps_masks, &mut left_out)),
                (true, _, false) => left_out.hidden_objects = left_out.hidden_objects.saturating_add(1),
                (false, true, false) => {
                    left_out.imported_objects = left_out.imported_objects.saturating_add(1);
                }
                // A document needs its main terrain, so that is emptied instead.
                (true, _, true) => {
                    let blank = with_terrain(object, "Terrain", blank_terrain(self.terrain()));
                    left_out.hidden_objects =
                        left_out.hidden_objects.saturating_add((blank != *object).into());
                    objects.push(blank);
                }
                (false, true, true) => {
                    left_out.land = true;
                    objects.push(with_terrain(object, MISSING_LAND, level_ground(self.terrain())));
                }
            }
        }
        Self { objects: objects.into(), assets: BTreeMap::new(), left_out, ..self.clone() }
    }

    /// Nothing, unless this is a shared copy.
    pub fn left_out(&self) -> LeftOut {
        self.left_out
    }

    /// Makes a shared copy an ordinary document, and tells what it lacks.
    pub fn take_left_out(&mut self) -> LeftOut {
        std::mem::take(&mut self.left_out)
    }
}

/// A layer also loses its mask where the main terrain, which holds that, is gone.
fn without_pictures(object: &Object, keeps_masks: bool, left_out: &mut LeftOut) -> Object {
    let mut object = object.clone();
    match &mut object.body {
        Body::Terrain(terrain) => {
            let of_masks = terrain.masks.iter_mut().map(|mask| &mut mask.pictures);
            for pictures in
                of_masks.chain(terrain.material_layers.iter_mut().map(|layer| &mut layer.pictures))
            {
                left_out.pictures = left_out.pictures.saturating_add(std::mem::take(pictures).len() as u32);
            }
        }
        Body::Layer(layer) if !keeps_masks => layer.rules.mask = None,
        _ => {}
    }
    object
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
