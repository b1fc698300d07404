//! The console language of burysu: lines in, commands with literal values out.

mod arrange;
mod brush;
mod complete;
mod console;
mod create;
mod edit;
mod english;
mod fly;
mod framing;
mod ground;
mod help;
mod import;
mod landmarks;
mod query;
mod range;
mod select;
mod starters;
mod transcript;
mod words;

pub use complete::{completions, culprit};
pub use console::{Console, Outcome};
pub use create::Newcomer;
pub use english::{PostError, consult};
pub use fly::Cue;
pub use ground::Ground;
pub use help::reference;
pub use starters::{DEFAULT_STARTER, STARTERS, Starter};
pub use transcript::{Transcript, commands_between};
