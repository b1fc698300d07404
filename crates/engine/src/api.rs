//! The JSON API: requests in, replies and events out.

use burysu_muse::{Outcome, STARTERS};
use burysu_scene::{Command, Document, Gesture, Group, List, ListDeclaration, ObjectId, Parameter};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::annotations::Annotations;
use crate::audit::AuditReport;
use crate::error::EngineError;
use crate::objects::{Drawing, FeatureHandle, Handle, Overlay, Probe};
use crate::state::State;

/// Something asked of the engine. A request that fails changes nothing.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// Applies a batch of commands as one undo step. Batches in a row with the same `gesture` share
    /// one step, and the land is shown as a quick draft until the gesture ends.
    Apply {
        commands: Vec<Command>,
        gesture: Option<Gesture>,
    },
    EndGesture {},
    /// Runs one console line.
    Line {
        line: String,
        /// A file's name, taken as the line's last word whatever characters it holds.
        file: Option<String>,
    },
    /// Does what a sentence of plain English asks, as one undo step.
    Prompt {
        text: String,
        /// A language model's actions for it. If they are invalid or do nothing, the sentence is read offline.
        advice: Option<Value>,
    },
    /// Runs a script as one undo step.
    Script {
        text: String,
    },
    /// Looks round. It moves the camera, but is no edit: it makes no undo step, and keeps Redo.
    Navigate {
        /// Degrees to the right and upward that the camera travels round the point that it looks at.
        #[serde(default)]
        orbit: [f32; 2],
        /// How far the picture slides right and down, as shares of its longer side.
        #[serde(default)]
        pan: [f32; 2],
        /// Halvings of the distance to the point looked at; negative moves away.
        #[serde(default)]
        zoom: f32,
        /// Where in the picture the pointer was before this step. A pan or a zoom keeps the point that is there under
        /// the pointer. Without it, they go by the middle of the picture.
        pointer: Option<[f32; 2]>,
    },
    /// Walks at eye height, and stays on the land and out of the sea. Like looking round, it is no edit.
    Walk {
        /// Metres along the ground, to the right and ahead.
        #[serde(default)]
        step: [f32; 2],
        /// Degrees that the head turns meanwhile, to the right and upward.
        #[serde(default)]
        turn: [f32; 2],
    },
    /// Stands the camera on the ground, as one undo step.
    Stand {
        /// Where in the picture; the sky does nothing. Without it, a camera that stands already stays there, and any
        /// other comes down in the middle of the picture, or at a good view if that is no dry land.
        place: Option<[f32; 2]>,
    },
    /// Drags the selection by a handle of its gizmo. Drags share one undo step until the gesture ends.
    Drag {
        handle: Handle,
        /// Where in the picture the whole drag began, and where it is now.
        from: [f32; 2],
        to: [f32; 2],
        #[serde(default)]
        snap: bool,
    },
    /// Drags a landform, an area, a pad or a road by one of its handles, in the same way.
    DragFeature {
        object: ObjectId,
        handle: FeatureHandle,
        from: [f32; 2],
        to: [f32; 2],
    },
    /// Moves the selection by round steps: to the right, upward and away.
    Nudge {
        steps: [f32; 3],
    },
    Undo {},
    Redo {},
    /// Goes back to the default scene, as an undo step.
    New {},
    /// Query: the `State`.
    State {},
    /// Query: the `Probe` of the shown ground under a place in the picture, or null where that is sky.
    Probe {
        /// (0, 0) is the top left corner of the picture, (1, 1) the bottom right.
        place: [f32; 2],
        /// Radius in metres of a ring to drape round the point; 0 for none.
        #[serde(default)]
        radius: f32,
        /// A further terrain, to probe in place of the main one.
        object: Option<ObjectId>,
    },
    /// Query: the id of the object under a place in the picture, or null. A boolean group gives its first positive shape.
    Pick {
        place: [f32; 2],
    },
    /// Query: the `Overlay` of the selection.
    Overlay {},
    /// Query: the `Annotations` of a picture with so many pixels.
    Annotations {
        size: [u32; 2],
    },
    /// Query: the `Drawing` of what is drawn on the land.
    Drawing {
        /// X and Z of the points of a line that is still being drawn.
        #[serde(default)]
        sketch: Vec<[f32; 2]>,
    },
    /// Query: X and Z of the ground under a place in the picture, or null for sky and far land.
    Locate {
        place: [f32; 2],
    },
    /// Query: the words that the last word of an unfinished line could become.
    Complete {
        line: String,
    },
    /// Query: the number that typed text such as `1.2 km` stands for in a parameter's unit, or null.
    Quantity {
        text: String,
        unit: String,
    },
}

/// The answer to a request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Reply {
    pub ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The first and one past the last character of the word in a line that the error is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<[usize; 2]>,
    /// The objects that came into being.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub created: Vec<ObjectId>,
    /// What a query found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    /// Guesses and doubts that the user should hear.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// Whether the graphics device failed, and not the request.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_device_fault: bool,
    /// What each line of a script did or found.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<Reply>,
}

impl From<Outcome> for Reply {
    fn from(Outcome { message, created, value, lines, warnings, .. }: Outcome) -> Self {
        let lines = lines.into_iter().map(Self::from).collect();
        Self { ok: true, message: Some(message), created, value, lines, warnings, ..Self::default() }
    }
}

impl From<EngineError> for Reply {
    fn from(error: EngineError) -> Self {
        Self { error: Some(error.to_string()), is_device_fault: error.is_device_fault(), ..Self::default() }
    }
}

/// News for whoever shows the scene.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// The document or its history changed.
    Changed { state: Box<State> },
    /// The viewport has new land, spanning these altitudes. Levels run from 0 to 1 over the `datum`'s.
    Land { low: f32, high: f32, datum: [f32; 2], is_draft: bool },
    /// The viewport has placed the user's layers: how many in each, and why if that is too few.
    Layers { tallies: Vec<(ObjectId, String)> },
    /// The picture shows this share of the flight, or has gone back to the document's camera.
    Flight { share: Option<f32>, is_playing: bool },
}

/// The cost of the last frame that drew the scene's geometry.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Stats {
    pub tier: &'static str,
    pub triangles: u64,
    pub draws: u32,
    pub gpu_bytes: u64,
}

/// Gathers the API's types under one root.
#[derive(JsonSchema)]
#[schemars(title = "Api", description = "The JSON API of burysu.")]
#[expect(dead_code, reason = "only its schema is used")]
struct Api {
    request: Request,
    command: Command,
    reply: Reply,
    event: Event,
    probe: Probe,
    overlay: Overlay,
    drawing: Drawing,
    annotations: Annotations,
    audit: AuditReport,
    stats: Stats,
    document: Document,
    parameter: Parameter,
}

/// The API as JSON Schema. Beside the schema's own keys, `groups` holds every parameter's declaration
/// and default, and `starters` the starter scenes.
pub fn schema() -> Value {
    let group = |group: &Group| {
        let entry =
            json!({ "help": group.help(), "parameters": group.parameters(), "defaults": group.defaults() });
        (group.word().to_owned(), entry)
    };
    let starters = STARTERS
        .map(|each| json!({ "name": each.name, "title": each.title, "description": each.description() }));
    let mut schema = schemars::schema_for!(Api).to_value();
    schema["groups"] = Group::ALL.iter().map(group).collect::<Map<_, _>>().into();
    let list = |list: List| (list.word().to_owned(), json!(ListDeclaration::of(list)));
    schema["lists"] = Map::from_iter(List::ALL.map(list)).into();
    schema["starters"] = starters.to_vec().into();
    schema
}
