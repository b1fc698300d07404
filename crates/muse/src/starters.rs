//! The starter scenes: scripts of ordinary lines, built into the program.
//!
//! Each adds its stages just after drainage, and so lists them last first. They then lie before the fine
//! strokes, and a brush there does not make them run again.

use burysu_scene::unknown;

use crate::error::MuseError;
use crate::verbs::usage;
use crate::words::Word;

/// A place to start from.
#[derive(Clone, Copy)]
pub struct Starter {
    /// The word after `preset`.
    pub name: &'static str,
    pub title: &'static str,
    pub script: &'static str,
}

impl Starter {
    /// The comment on the script's first line.
    pub fn description(&self) -> &'static str {
        self.script.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }
}

macro_rules! starter {
    ($name:literal, $title:literal) => {
        Starter {
            name: $name,
            title: $title,
            script: include_str!(concat!("../../../scenes/", $name, ".muse")),
        }
    };
}

pub const STARTERS: [Starter; 16] = [
    starter!("alpine", "Alpine"),
    starter!("foothills", "Foothills"),
    starter!("red_canyon", "Red Canyon"),
    starter!("monument", "Monument"),
    starter!("island", "Island"),
    starter!("fjord", "Fjord"),
    starter!("ashfields", "Ashfields"),
    starter!("moonscape", "Moonscape"),
    starter!("forest", "Forest"),
    starter!("river", "River"),
    starter!("waterfall", "Waterfall"),
    starter!("dunes", "Dunes"),
    starter!("sea_cliffs", "Sea Cliffs"),
    starter!("beach", "Beach"),
    starter!("winter", "Winter"),
    starter!("cloud_sea", "Cloud Sea"),
];

/// The masks that the starters add and then refer to by name, each before those that it uses.
pub(crate) const STARTER_MASKS: [&str; 2] = ["Gullied rock", "Sunny slopes"];

/// The scene that a new document shows.
pub const DEFAULT_STARTER: Starter = STARTERS[0];

pub(crate) fn named(words: &[Word]) -> Result<Starter, MuseError> {
    let parts = words.iter().map(Word::bare).collect::<Result<Vec<_>, _>>()?;
    let name = parts.join("_").replace([' ', '-'], "_").to_lowercase();
    if name.is_empty() {
        return Err(usage("preset"));
    }
    let found = STARTERS.into_iter().find(|starter| starter.name == name);
    found.ok_or_else(|| unknown("preset", &name, STARTERS.map(|starter| starter.name)).into())
}
