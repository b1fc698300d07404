//! An item of one of a terrain's lists: a stage, a mask, a material layer or a named species.
//!
//! All four have one shape: options that every item of the list has, and a kind with parameters of its own. Commands,
//! files, the console and the page see both as one flat set of values, through [`AnyItem`].

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::declare::{Kinds, Parameters, unknown_parameter};
use crate::error::{SceneError, quoted};
use crate::{AssetId, ItemId, Kind, Parameter};

choice! {
    /// One of a terrain's lists, named for what it holds.
    pub enum List {
        Stage = "stage",
        Mask = "mask",
        Material = "material",
        Species = "species",
    }
}

impl List {
    pub const ALL: [Self; 4] = [Self::Stage, Self::Mask, Self::Material, Self::Species];

    /// The most items in it.
    pub const fn most(self) -> usize {
        match self {
            Self::Stage | Self::Mask | Self::Species => 32,
            Self::Material => 16,
        }
    }

    /// What one of its items is called.
    pub fn noun(self) -> &'static str {
        if self == Self::Material { "material layer" } else { self.word() }
    }

    pub fn plural(self) -> &'static str {
        match self {
            Self::Stage => "stages",
            Self::Mask => "masks",
            Self::Material => "material layers",
            Self::Species => "named species",
        }
    }
}

choice! {
    /// What an item uses a picture for.
    pub enum PictureRole {
        /// An image mask's weights. Its asset is a packed grid of values from 0 to 1.
        Image = "image",
        Colour = "colour",
        Normal = "normal",
        Roughness = "roughness",
        /// A drape's picture, already in the land's own projection.
        Drape = "drape",
    }
}

/// A picture that the user brought.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PictureFile {
    /// The file that it came from.
    pub name: String,
    pub asset: AssetId,
}

/// The options that all items of a list have.
pub trait Options: Parameters + Copy + Default {
    const LIST: List;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item<O, K> {
    pub id: ItemId,
    pub name: String,
    pub kind: K,
    pub options: O,
    pub pictures: BTreeMap<PictureRole, PictureFile>,
}

impl<O: Options, K: Kinds> Item<O, K> {
    pub fn new(id: ItemId, name: &str, kind: K) -> Self {
        Self { id, name: name.to_owned(), kind, options: O::default(), pictures: BTreeMap::new() }
    }
}

/// An item of any list.
pub trait AnyItem {
    fn id(&self) -> ItemId;
    fn name(&self) -> &str;
    fn list(&self) -> List;
    /// The word of its kind.
    fn word(&self) -> &'static str;
    /// Its kind's parameters, and then its list's options.
    fn groups(&self) -> [&dyn Parameters; 2];
    fn pictures(&self) -> &BTreeMap<PictureRole, PictureFile>;
    fn name_mut(&mut self) -> &mut String;
    fn groups_mut(&mut self) -> [&mut dyn Parameters; 2];
    fn pictures_mut(&mut self) -> &mut BTreeMap<PictureRole, PictureFile>;

    fn declared(&self) -> Vec<Parameter> {
        self.groups().iter().flat_map(|group| group.declared()).copied().collect()
    }

    fn values(&self) -> Map<String, Value> {
        self.groups().iter().flat_map(|group| group.values()).collect()
    }

    fn set_all(&mut self, values: &Map<String, Value>) -> Result<(), SceneError> {
        for (name, value) in values {
            let unknown = unknown_parameter(self.word(), name, &self.declared());
            let holder = self.groups_mut().into_iter().find(|group| group.get(name).is_some());
            holder.ok_or(unknown)?.set(name, value)?;
        }
        Ok(())
    }

    /// The masks that it refers to.
    fn masks(&self) -> Vec<ItemId> {
        let of = |group: &dyn Parameters| {
            let references = group.declared().iter().filter(|each| each.kind == Kind::Mask);
            Vec::from_iter(references.filter_map(|each| Some(ItemId(group.get(each.name)?.as_u64()? as u32))))
        };
        self.groups().into_iter().flat_map(of).collect()
    }

    /// For messages: `@7 'Dunes'`.
    fn label(&self) -> String {
        format!("{} {}", self.id(), quoted(self.name()))
    }

    fn entry(&self) -> ItemEntry {
        ItemEntry {
            id: self.id(),
            name: self.name().to_owned(),
            kind: self.word().to_owned(),
            values: self.values(),
            pictures: self.pictures().clone(),
        }
    }
}

impl<O: Options, K: Kinds> AnyItem for Item<O, K> {
    fn id(&self) -> ItemId {
        self.id
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn list(&self) -> List {
        O::LIST
    }

    fn word(&self) -> &'static str {
        self.kind.word()
    }

    fn groups(&self) -> [&dyn Parameters; 2] {
        [self.kind.parameters(), &self.options]
    }

    fn pictures(&self) -> &BTreeMap<PictureRole, PictureFile> {
        &self.pictures
    }

    fn name_mut(&mut self) -> &mut String {
        &mut self.name
    }

    fn groups_mut(&mut self) -> [&mut dyn Parameters; 2] {
        [self.kind.parameters_mut(), &mut self.options]
    }

    fn pictures_mut(&mut self) -> &mut BTreeMap<PictureRole, PictureFile> {
        &mut self.pictures
    }
}

/// A stage, a mask, a material layer or a named species. The schema's `lists` says which kinds and values each list takes.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemEntry {
    pub id: ItemId,
    pub name: String,
    pub kind: String,
    /// One that is left out takes its default.
    #[serde(default)]
    pub values: Map<String, Value>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pictures: BTreeMap<PictureRole, PictureFile>,
}

impl<O: Options, K: Kinds> Serialize for Item<O, K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.entry().serialize(serializer)
    }
}

impl<'de, O: Options, K: Kinds> Deserialize<'de> for Item<O, K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ItemEntry { id, name, kind, values, pictures } = ItemEntry::deserialize(deserializer)?;
        let mut kind = K::from_word(&kind).map_err(D::Error::custom)?;
        kind.parameters_mut().reset();
        let mut item = Self { id, name, kind, options: O::default(), pictures };
        item.set_all(&values).map_err(D::Error::custom)?;
        Ok(item)
    }
}

impl<O, K> JsonSchema for Item<O, K> {
    fn schema_name() -> Cow<'static, str> {
        ItemEntry::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        ItemEntry::schema_id()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        ItemEntry::json_schema(generator)
    }
}
