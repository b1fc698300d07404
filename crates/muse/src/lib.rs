//! The console language of burysu: lines in, commands with literal values out.

mod arrange;
mod brush;
mod complete;
mod console;
mod create;
mod edit;
mod english;
mod environment;
mod fly;
mod framing;
mod help;
mod import;
mod landmarks;
mod query;
mod range;
mod select;
mod starters;
mod transcript;
mod words;

pub use complete::{completions, error_span};
pub use console::{Console, Outcome};
pub use create::SpawnRequest;
pub use english::{PostError, query_model};
pub use environment::Environment;
pub use fly::PlaybackCommand;
pub use help::reference;
pub use starters::{DEFAULT_STARTER, STARTERS, Starter};
pub use transcript::{Transcript, commands_between};
