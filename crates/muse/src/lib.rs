//! The console language of burysu: lines in, commands with literal values out.

mod arrange;
mod brush;
mod console;
mod create;
mod edit;
mod english;
mod framing;
mod ground;
mod help;
mod import;
mod query;
mod select;
mod starters;
mod words;

pub use console::{Console, Outcome};
pub use create::Newcomer;
pub use ground::Ground;
pub use help::reference;
#[allow(unused_imports)]
pub use import::*;
pub use starters::{DEFAULT_STARTER, STARTERS, Starter};
pub use words::script_lines;
