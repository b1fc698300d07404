//! Why a line, a script or a sentence was refused, in words for the user.

use burysu_scene::{FORMAT_VERSION, ItemId, ObjectKind, SceneError, quoted};

/// Why the [`crate::Environment`] could not answer. Its owner knows the type, and can downcast to it.
pub type EnvironmentError = Box<dyn std::error::Error>;

/// A refusal. The document is as it was.
#[derive(Debug, thiserror::Error)]
pub enum MuseError {
    /// The document refused a command, or a word is not among those that it knows.
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Environment(#[from] EnvironmentError),
    #[error("line {number}: {cause}")]
    AtLine { number: usize, cause: Box<Self> },

    // How a line is written.
    #[error("write it as: {0}")]
    Usage(String),
    #[error("{} does not belong here; 'help' shows how lines are written", quoted(.0))]
    UnexpectedWord(String),
    #[error("the quote in {} is not closed", quoted(.0))]
    UnclosedQuote(String),
    #[error("{} is not a number", quoted(.0))]
    NotANumber(String),
    #[error("each place takes an X and a Z, which {0} numbers cannot give")]
    HalfAPlace(usize),
    #[error("the commas in {} may part X from Z, or thousands; write the numbers without them", quoted(.0))]
    AmbiguousCommas(String),
    #[error("{name} needs a value, written {name}=VALUE; it takes {takes}")]
    MissingValue { name: String, takes: String },
    #[error("{name} cannot be {}; it takes {takes}", quoted(.text))]
    BadValue { name: String, text: String, takes: String },
    #[error("bad command: {0}")]
    BadCommand(serde_json::Error),
    #[error("'transcript' works only as a line by itself")]
    TranscriptNotAlone,
    #[error(
        "the script is in format {0}, which is newer than format {FORMAT_VERSION}; update burysu to run it"
    )]
    NewerFormat(u32),

    // Limits.
    #[error("the line is {length} bytes long; the limit is {limit}")]
    LineTooLong { length: usize, limit: usize },
    #[error("a script may have {limit} lines")]
    TooManyLines { limit: usize },
    #[error("the lines above have given over {} MiB of answers", .limit >> 20)]
    TooMuchOutput { limit: usize },
    #[error("a sentence may have {limit} characters")]
    SentenceTooLong { limit: usize },

    // What a line asks of this scene.
    #[error("no object is named or selected; 'list' shows their ids")]
    NoObjectNamed,
    #[error("the scene has no {}", .0.word())]
    NoObjectOfKind(ObjectKind),
    #[error("the scene has no {name}: {cause}")]
    NoLandmark { name: &'static str, cause: &'static str },
    #[error("no view of {name} was found: {cause}")]
    NoSubject { name: &'static str, cause: &'static str },
    #[error("there is no ground at {x} {z}")]
    NoGround { x: f32, z: f32 },
    #[error(
        "{x} {z} is off the land, where X runs from -{east} to {east} m and Z from -{south} to {south} m"
    )]
    OffTheLand { x: f32, z: f32, east: f64, south: f64 },
    #[error(
        "this land has no known place on a globe; import a survey that has one, or name its system with crs="
    )]
    NotOnGlobe,
    #[error("{place} is off the land, which runs from {from} in the north-west to {to} in the south-east")]
    BeyondTheLand { place: String, from: String, to: String },
    #[error("a true sun needs a place on Earth, and this land has none; add latitude= and longitude=")]
    NoPlaceForSun,
    #[error("{} needs its offset from UTC, as in {time}{guess:+03}:00, which is about the sun's own time there", quoted(.time))]
    NoTimeZone { time: String, guess: i32 },
    #[error("the true sun needs a date; give one, as in 'sky time=2026-06-21T12:00+02:00'")]
    NoDate,
    #[error("{} holds no {wanted}", quoted(.file))]
    NoShapes { file: String, wanted: &'static str },
    #[error("give low= and high=, or base= and height=, but not both")]
    ConflictingHeights,
    #[error("high, {high} m, is under low, {low} m; give both to move the land")]
    HighUnderLow { low: f32, high: f32 },
    #[error("{} names {}; write one of those", quoted(.name), Vec::from_iter(.ids.iter().map(ToString::to_string)).join(" and "))]
    AmbiguousItem { name: String, ids: Vec<ItemId> },
    #[error("{item} is a {kind}; begin the line with '{word}'")]
    WrongItem { item: String, kind: String, word: &'static str },
    #[error("{item} is not among the other {list}")]
    NotANeighbour { item: String, list: &'static str },
    /// A road or a pad that cannot be built as it was asked for.
    #[error("{0}")]
    Unbuildable(String),
    /// Why land cannot be given finer detail.
    #[error("{0}")]
    Unrefinable(String),
    #[error("a flight along a curve needs one, as in 'fly along #4'")]
    NoCurve,
    #[error("combining takes two shapes or more")]
    TooFewShapes,
    #[error("a flight through cameras takes two or more; 'remember camera 1' keeps a view")]
    TooFewCameras,
    #[error("a flight has no place {}; it takes 0 to 1, or 0s to {seconds}s", quoted(.text))]
    OutsideFlight { text: String, seconds: f32 },

    // Plain English.
    #[error("nothing was changed; {0}")]
    NothingChanged(String),
    /// A language model's actions break their schema, or miss what the sentence asks.
    #[error("{0}")]
    BadModelActions(String),
    #[error("the model {} was passed over: {cause}", quoted(.model))]
    ModelPassedOver { model: String, cause: String },
}

impl MuseError {
    /// The environment's own error, if that is the cause.
    pub fn environment_cause(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Environment(cause) => Some(&**cause),
            Self::AtLine { cause, .. } => cause.environment_cause(),
            _ => None,
        }
    }
}
