//! What a line gives back.

use burysu_scene::ObjectId;
use serde_json::Value;

/// What a line did or found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub message: String,
    pub created: Vec<ObjectId>,
    pub value: Option<Value>,
    pub warnings: Vec<String>,
    /// The outcome of each line, if this is a script's.
    pub lines: Vec<Outcome>,
    pub playback: Option<PlaybackCommand>,
}

impl Outcome {
    pub fn saying(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }
}

/// What a line asks of the flight's player, which is no part of the document.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaybackCommand {
    Start,
    Play,
    Pause,
    /// To a share of the way, from 0 to 1.
    Seek(f32),
    Stop,
}
