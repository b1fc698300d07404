//! What a sentence can ask to have done with a topic. `intents` works it out, and `permission` judges it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum IntentKind {
    Add,
    /// It is named as if it were there: "the forest at dusk".
    AddIfMissing,
    Adjust,
    Remove,
    Show,
}
