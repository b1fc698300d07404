//! The groups of parameters, and where in a document each one lives.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::declare::{Parameters, unknown_parameter};
use crate::error::SceneError;
use crate::land::{Basis, Bedding, Drainage, Erosion, Gullies, Landform, Surround};
use crate::{
    Body, Boolean, Camera, Document, Finish, Flight, Lamp, Material, Object, ObjectId, ObjectKind, Parameter,
    Place, Plants, Rules, Sky, Time, Viewpoint, Water,
};

/// Each group of an object comes with the kind that a line without an id means, and the bodies that hold it.
macro_rules! groups {
    (
        terrain: $($OfTerrain:ident($TerrainType:ident, $terrain_field:ident)),+;
        body: $($OfBody:ident($BodyType:ident, $kind:ident, $holder:pat => $held:expr, $held_mut:expr)),+;
        scene: $($OfScene:ident($scene_field:ident)),+;
    ) => {
        /// A group of parameters. Its word begins a console line.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum Group { $($OfTerrain,)+ $($OfBody,)+ Finish, Place, $($OfScene,)+ }

        impl Group {
            pub const ALL: &[Self] = &[$(Self::$OfTerrain,)+ $(Self::$OfBody,)+ Self::Finish, Self::Place, $(Self::$OfScene,)+];

            fn declaration(self) -> (&'static str, &'static str, &'static [Parameter]) {
                match self {
                    $(Self::$OfTerrain => ($TerrainType::WORD, $TerrainType::HELP, $TerrainType::DECLARED),)+
                    $(Self::$OfBody => ($BodyType::WORD, $BodyType::HELP, $BodyType::DECLARED),)+
                    Self::Finish => (Finish::WORD, Finish::HELP, Finish::DECLARED),
                    Self::Place => (Place::WORD, Place::HELP, Place::DECLARED),
                    $(Self::$OfScene => ($OfScene::WORD, $OfScene::HELP, $OfScene::DECLARED),)+
                }
            }

            /// Every parameter's default.
            pub fn defaults(self) -> Map<String, Value> {
                match self {
                    $(Self::$OfTerrain => $TerrainType::default().values(),)+
                    $(Self::$OfBody => $BodyType::default().values(),)+
                    Self::Finish => Finish::default().values(),
                    Self::Place => Place::default().values(),
                    $(Self::$OfScene => $OfScene::default().values(),)+
                }
            }

            fn usual_owner(self) -> Option<ObjectKind> {
                match self {
                    $(Self::$OfTerrain)|+ => Some(ObjectKind::Terrain),
                    $(Self::$OfBody => Some(ObjectKind::$kind),)+
                    _ => None,
                }
            }
        }

        impl Object {
            fn group(&self, group: Group) -> Option<&dyn Parameters> {
                Some(match (group, &self.body) {
                    $((Group::$OfTerrain, Body::Terrain(terrain)) => &terrain.$terrain_field,)+
                    $((Group::$OfBody, $holder) => $held,)+
                    (Group::Finish, body) => body.finish()?,
                    (Group::Place, _) => &self.place,
                    _ => return None,
                })
            }

            fn group_mut(&mut self, group: Group) -> Option<&mut dyn Parameters> {
                Some(match (group, &mut self.body) {
                    $((Group::$OfTerrain, Body::Terrain(terrain)) => &mut terrain.$terrain_field,)+
                    $((Group::$OfBody, $holder) => $held_mut,)+
                    (Group::Finish, body) => body.finish_mut()?,
                    (Group::Place, _) => &mut self.place,
                    _ => return None,
                })
            }
        }

        impl Document {
            fn group(&self, group: Group, object: Option<ObjectId>) -> Result<&dyn Parameters, SceneError> {
                match (group, object) {
                    $((Group::$OfScene, None) => Ok(&self.$scene_field),)+
                    _ => Ok(self.objects[self.owner(group, object)?].group(group).expect("its owner has it")),
                }
            }

            pub(crate) fn group_mut(
                &mut self,
                group: Group,
                object: Option<ObjectId>,
            ) -> Result<&mut dyn Parameters, SceneError> {
                match (group, object) {
                    $((Group::$OfScene, None) => Ok(&mut self.$scene_field),)+
                    _ => {
                        let owner = self.owner(group, object)?;
                        Ok(self.objects[owner].group_mut(group).expect("its owner has it"))
                    }
                }
            }
        }
    };
}

groups! {
    terrain: Terrain(Basis, basis), Landform(Landform, landform), Drainage(Drainage, drainage),
        Bedding(Bedding, bedding), Gullies(Gullies, gullies), Erosion(Erosion, erosion),
        Surround(Surround, surround), Material(Material, material), Plants(Plants, plants);
    body: Water(Water, Water, Body::Water { water } | Body::Pool { water } => water, water),
        Layer(Rules, Layer, Body::Layer(layer) => &layer.rules, &mut layer.rules),
        Boolean(Boolean, Sphere, Body::Sphere(solid) | Body::Cube(solid) | Body::Cylinder(solid) | Body::Cone(solid) | Body::Torus(solid) => &solid.boolean, &mut solid.boolean),
        Light(Lamp, Light, Body::Light { light } => light, light),
        Viewpoint(Viewpoint, Camera, Body::Camera { viewpoint } => viewpoint, viewpoint);
    scene: Sky(sky), Camera(camera), Time(time), Flight(flight);
}

impl Group {
    pub fn word(self) -> &'static str {
        self.declaration().0
    }

    pub fn help(self) -> &'static str {
        self.declaration().1
    }

    pub fn parameters(self) -> &'static [Parameter] {
        self.declaration().2
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|group| group.word().eq_ignore_ascii_case(word))
    }

    pub fn parameter(self, name: &str) -> Result<&'static Parameter, SceneError> {
        let found = self.parameters().iter().find(|each| each.name == name);
        found.ok_or_else(|| unknown_parameter(self.word(), name, self.parameters()))
    }
}

impl Document {
    /// Whether an object has a group. Only the main terrain has plants and a surround.
    pub fn has(&self, object: &Object, group: Group) -> bool {
        object.group(group).is_some()
            && (!matches!(group, Group::Plants | Group::Surround) || self.is_fixed(object))
    }

    /// The index of the object whose group is meant.
    pub(crate) fn owner(&self, group: Group, object: Option<ObjectId>) -> Result<usize, SceneError> {
        let word = group.word();
        let index = match (object, group.usual_owner()) {
            (Some(id), _) => self.index_of(id)?,
            (None, Some(kind)) => self.find(kind, None)?,
            (None, None) => return Err(SceneError(format!("say whose {word} is meant, as in '{word} #3'"))),
        };
        let object = &self.objects[index];
        match self.has(object, group) {
            true => Ok(index),
            false => Err(SceneError(format!(
                "{}, a {}, has no {word} of its own",
                object.id,
                object.kind().word()
            ))),
        }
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
}
