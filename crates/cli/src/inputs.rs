//! The files that this run has read, so that no output replaces one.
//!
//! The list belongs to the process, not to a verb, because scripts, models and sidecars name further files deep inside
//! the engine. Every read passes through [`crate::files`], and every write through [`crate::destination`].

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

static READ: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

pub fn record(path: &Path) {
    // A pipe cannot be replaced, and opening one again to compare it would block.
    if let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) {
        READ.lock().unwrap_or_else(PoisonError::into_inner).insert(real);
    }
}

/// Whether the run has read this file by any name: through a link of either kind, or in other letter case.
pub fn contains(path: &Path) -> bool {
    let is_same = |read: &PathBuf| same_file::is_same_file(read, path).unwrap_or(false);
    path.is_file() && READ.lock().unwrap_or_else(PoisonError::into_inner).iter().any(is_same)
}
