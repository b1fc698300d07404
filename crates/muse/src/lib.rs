//! The console language of burysu: lines in, commands with literal values out.

mod arrange;
mod brush;
mod console;
mod create;
mod edit;
mod english;
mod framing;
mod help;
mod query;
mod select;
mod starters;
mod words;

pub use console::{Console, Ground, Outcome};
pub use create::Newcomer;
pub use help::reference;
pub use starters::{DEFAULT_STARTER, STARTERS, Starter};
pub use words::script_lines;
