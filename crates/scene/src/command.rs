//! Commands: the only way to change a document. They hold literal values, so they replay anywhere.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::declare::Parameters;
use crate::{
    Asset, Body, Camera, Canvas, ControlPoint, Document, Group, ItemId, List, ObjectId, PictureRole, Place,
    Remembered, Source, Stroke,
};

/// One change. Where `object` is left out, it means the first of its kind: the main terrain, or the sea.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Sets parameters. Setting `water` adds water if there is none, and setting an operation adds such a stage.
    /// A `preset` is applied before the other values.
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
    /// Gives a landform, a stamp, a pad or a road other points.
    SetPoints {
        object: ObjectId,
        points: Vec<ControlPoint>,
    },
    /// Adds a stage, a mask, a material layer or a species at the end of its list. Its id is the terrain's `next_item`.
    AddItem {
        object: Option<ObjectId>,
        list: List,
        /// An operation, a kind of mask, a species, or `custom` for a material layer.
        kind: String,
        name: Option<String>,
    },
    /// Sets an item's parameters and options.
    SetItem {
        object: Option<ObjectId>,
        item: ItemId,
        values: Map<String, Value>,
    },
    /// Puts an item at a position in its list, counted from 0.
    MoveItem {
        object: Option<ObjectId>,
        item: ItemId,
        position: usize,
    },
    RenameItem {
        object: Option<ObjectId>,
        item: ItemId,
        name: String,
    },
    /// Removes an item and its strokes. A mask that is in use is refused.
    RemoveItem {
        object: Option<ObjectId>,
        item: ItemId,
    },
    /// Gives a picture to an image mask or a material layer.
    SetPicture {
        object: Option<ObjectId>,
        item: ItemId,
        role: PictureRole,
        /// The file that it came from.
        name: String,
        asset: Asset,
    },
    DropPicture {
        object: Option<ObjectId>,
        item: ItemId,
        role: PictureRole,
    },
    /// Adds a brush stroke to a terrain or a layer. A stroke on the land that names no stage goes to the last one
    /// that holds strokes.
    Paint {
        object: Option<ObjectId>,
        stroke: Stroke,
        /// Sends such a stroke to the last one before drainage instead, unless it begins on flattened ground.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        before_drainage: bool,
    },
    /// Lengthens the newest stroke.
    ExtendStroke {
        object: Option<ObjectId>,
        points: Vec<[f32; 2]>,
    },
    ClearStrokes {
        object: Option<ObjectId>,
        /// Leaves the strokes of the other canvases.
        only: Option<Canvas>,
        /// Leaves the strokes of everything but this stage, mask or material layer.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        item: Option<ItemId>,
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
