//! Which format version a transcript was written in.

use burysu_scene::FORMAT_VERSION;

use crate::error::MuseError;
use crate::outcome::Outcome;
use crate::verbs::usage;
use crate::words::{Word, script_lines};

/// `format N`
pub(crate) fn check_format(words: &[Word]) -> Result<Outcome, MuseError> {
    let [Word::Bare(version)] = words else { return Err(usage("format")) };
    match version.parse().map_err(|_| usage("format"))? {
        2..=FORMAT_VERSION => Ok(Outcome::saying(format!("format {version}"))),
        0 | 1 => Err(usage("format")),
        newer => Err(MuseError::NewerFormat(newer)),
    }
}

/// Version 1 had no `format` line. Its transcripts are known by how they begin, and by the camera's hidden `reach`,
/// which they always give and the manual never shows.
pub(crate) fn is_in_version_1(script: &str) -> bool {
    let mut lines = script_lines(script).map(|(_, line)| line.trim_start_matches('\u{feff}').trim());
    match lines.next() {
        Some("new blank") => {
            lines.clone().any(|line| line.starts_with("camera ") && line.contains(" reach="))
                && !lines.any(|line| line.starts_with("format "))
        }
        Some(first) => {
            first.starts_with(r#"apply {"type":"open","document":{"format":"burysu","version":1,"#)
        }
        None => false,
    }
}
