//! Why a command or a document was refused, in words for the user.

use crate::{ItemId, ObjectId};

/// A refusal. The document is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SceneError {
    /// A word that is none of those that are known.
    #[error("unknown {what} {}; {advice}", quoted(word))]
    UnknownWord { what: String, word: String, advice: String },
    /// A value that its parameter or field does not take.
    #[error("{subject} cannot be {value}; it takes {accepts}")]
    BadValue { subject: String, value: String, accepts: String },
    #[error("a name takes 1 to {LONGEST_NAME} characters")]
    BadName,
    #[error("there is no object {0}; 'list' shows them all")]
    NoSuchObject(ObjectId),
    #[error("the scene has no {0}")]
    NoSuchKind(&'static str),
    #[error("{id} is no {kind}")]
    WrongKind { id: ObjectId, kind: &'static str },
    #[error("{0} is no landform, stamp, pad, road, river, lake, track or label")]
    NoPoints(ObjectId),
    #[error("the terrain has no {0} stage; 'add stage {0}' adds one")]
    NoSuchStage(&'static str),
    #[error("there is no {0}; 'list stages', 'list masks' and 'list materials' show them all")]
    NoSuchItem(ItemId),
    #[error("{0} was removed")]
    RemovedItem(ItemId),
    /// `user` refers to something that is no mask, for the reason in `cause`.
    #[error("{user} cannot use {mask} as a mask: {cause}")]
    BadMask { user: String, mask: ItemId, cause: String },
    /// The masks in the order in which they refer to each other, beginning and ending with the same one.
    #[error("a mask cannot refer to itself: {}", .0.join(" uses "))]
    MaskCycle(Vec<String>),
    #[error("{mask} is in use by {}; give {} another mask, or none, first", users.join(" and "),
        if users.len() == 1 { "it" } else { "them" })]
    MaskInUse { mask: String, users: Vec<String> },
    #[error("{0} is locked; 'unlock {0}' frees it")]
    Locked(ObjectId),
    #[error("{holder} holds at most {most} {what}")]
    TooMany { holder: &'static str, most: usize, what: &'static str },
    /// A well-formed command that makes no sense for what it names.
    #[error("{0}")]
    NotApplicable(String),
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("the imported land {0}")]
    BadSource(&'static str),
    #[error("a file of {0} is missing from the document's assets")]
    MissingAsset(ObjectId),
    #[error(
        "the document is format version {version}, newer than version {newest} that this burysu reads; \
         update burysu to open it"
    )]
    NewerFormat { version: u64, newest: u32 },
    #[error("the document has no valid format version")]
    NoFormatVersion,
    /// Parts of a document that contradict each other, which no command leaves behind.
    #[error("the document is damaged: {0}")]
    Damaged(String),
}

pub(crate) fn refuse<T>(cause: String) -> Result<T, SceneError> {
    Err(SceneError::NotApplicable(cause))
}

/// In characters, for objects and items alike.
pub const LONGEST_NAME: usize = 200;

/// The name without the spaces round it.
pub(crate) fn checked_name(name: &str) -> Result<&str, SceneError> {
    let name = name.trim();
    (1..=LONGEST_NAME).contains(&name.chars().count()).then_some(name).ok_or(SceneError::BadName)
}

/// The user's text in quotes, cut short and with control characters escaped so that a message stays readable.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::new();
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    let ellipsis = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("'{shown}{ellipsis}'")
}

/// Refuses a word that is not among `known`, and offers the nearest one or else the choice.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> SceneError {
    const MOST_LISTED: usize = 30;
    let known: Vec<&str> = known.into_iter().collect();
    let typed = word.chars().take(64).collect::<String>().to_lowercase();
    let distance = |candidate: &str| {
        let edits = strsim::osa_distance(&typed, candidate);
        let is_part = typed.len() >= 3 && candidate.contains(&typed);
        if is_part { edits.min(2) } else { edits }
    };
    let nearest = known.iter().min_by_key(|candidate| distance(candidate));
    let advice = match nearest {
        Some(nearest) if distance(nearest) <= (typed.len() / 3).max(2) => {
            format!("did you mean '{nearest}'?")
        }
        Some(nearest) if known.len() > MOST_LISTED => format!("the nearest is '{nearest}'"),
        Some(_) => format!("choose from {}", known.join(", ")),
        None => "there are none".to_owned(),
    };
    SceneError::UnknownWord { what: what.to_owned(), word: word.to_owned(), advice }
}
