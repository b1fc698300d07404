//! The groups of parameters, and where in a document each one lives.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::Plants;
use crate::declare::{Parameters, unknown_parameter};
use crate::document::{Document, ObjectId};
use crate::error::SceneError;
use crate::land::{Basis, Bedding, Drainage, Erosion, Gullies, Landform, Surround};
use crate::{Camera, Material, Parameter, Sky, Time, Water};

macro_rules! groups {
    (
        terrain: $($OfTerrain:ident($TerrainType:ident, $terrain_field:ident)),+;
        scene: $($OfScene:ident($scene_field:ident)),+;
    ) => {
        /// A group of parameters. Its word begins a console line.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum Group { $($OfTerrain,)+ Water, $($OfScene,)+ }

        impl Group {
            pub const ALL: &[Self] = &[$(Self::$OfTerrain,)+ Self::Water, $(Self::$OfScene,)+];

            fn declaration(self) -> (&'static str, &'static str, &'static [Parameter]) {
                match self {
                    $(Self::$OfTerrain => ($TerrainType::WORD, $TerrainType::HELP, $TerrainType::DECLARED),)+
                    Self::Water => (Water::WORD, Water::HELP, Water::DECLARED),
                    $(Self::$OfScene => ($OfScene::WORD, $OfScene::HELP, $OfScene::DECLARED),)+
                }
            }

            /// Every parameter's default.
            pub fn defaults(self) -> Map<String, Value> {
                match self {
                    $(Self::$OfTerrain => $TerrainType::default().values(),)+
                    Self::Water => Water::default().values(),
                    $(Self::$OfScene => $OfScene::default().values(),)+
                }
            }
        }

        impl Document {
            fn group(&self, group: Group, object: Option<ObjectId>) -> Result<&dyn Parameters, SceneError> {
                Ok(match group {
                    $(Group::$OfTerrain => &self.terrain_at(object)?.$terrain_field,)+
                    Group::Water => self.water_at(object)?,
                    $(Group::$OfScene => {
                        group.refuse_object(object)?;
                        &self.$scene_field
                    })+
                })
            }

            pub(crate) fn group_mut(
                &mut self,
                group: Group,
                object: Option<ObjectId>,
            ) -> Result<&mut dyn Parameters, SceneError> {
                Ok(match group {
                    $(Group::$OfTerrain => &mut self.terrain_mut(object)?.$terrain_field,)+
                    Group::Water => self.water_mut(object)?,
                    $(Group::$OfScene => {
                        group.refuse_object(object)?;
                        &mut self.$scene_field
                    })+
                })
            }
        }
    };
}

groups! {
    terrain: Terrain(Basis, basis), Landform(Landform, landform), Drainage(Drainage, drainage),
        Bedding(Bedding, bedding), Gullies(Gullies, gullies), Erosion(Erosion, erosion),
        Surround(Surround, surround), Material(Material, material), Plants(Plants, plants);
    scene: Sky(sky), Camera(camera), Time(time);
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

    fn refuse_object(self, object: Option<ObjectId>) -> Result<(), SceneError> {
        match object {
            Some(id) => Err(SceneError(format!("{} belongs to the whole scene, not to {id}", self.word()))),
            None => Ok(()),
        }
    }
}

impl Document {
    /// A group's values. Without an id, the group of the main terrain or the main water.
    pub fn values(&self, group: Group, object: Option<ObjectId>) -> Result<Map<String, Value>, SceneError> {
        Ok(self.group(group, object)?.values())
    }

    /// One parameter's value.
    pub fn get(&self, group: Group, object: Option<ObjectId>, name: &str) -> Result<Value, SceneError> {
        let value = self.group(group, object)?.get(name);
        value.ok_or_else(|| unknown_parameter(group.word(), name, group.parameters()))
    }
}
