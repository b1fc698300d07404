//! The console language of burysu: lines in, commands with literal values out.
//!
//! [`Console`] begins an `UndoStep`, `words` splits the line, and `interpreter` hands it to a function in one of the files
//! that are named for what lines do. That function applies commands to the step, and asks the [`Environment`] for
//! whatever the document alone cannot tell. `english` turns a sentence into such lines.

mod arrange;
mod brush;
mod camera;
mod complete;
mod console;
mod create;
mod drape;
mod draw;
mod edit;
mod english;
mod environment;
mod error;
mod find;
mod fly;
mod framing;
mod help;
mod import;
mod interpreter;
mod items;
mod landmarks;
mod lat_lon;
mod materials;
mod outcome;
mod places;
mod points;
mod query;
mod random;
mod range;
mod refine;
mod select;
mod shape_masks;
mod sky_dice;
mod species;
mod spots;
mod stand;
mod starters;
mod step;
mod transcript;
mod true_sun;
mod verbs;
mod water_query;
mod waterside;
mod words;

pub use complete::{completions, error_span};
pub use console::Console;
pub use english::{PostError, query_model};
pub use environment::{Answer, Environment, FeatureNote, PlantCover, SpawnRequest, StampFile, TallPlant};
pub use error::{EnvironmentError, MuseError};
pub use help::reference;
pub use outcome::{Outcome, PlaybackCommand};
pub use starters::{DEFAULT_STARTER, STARTERS, Starter};
pub use transcript::{Transcript, commands_between};
