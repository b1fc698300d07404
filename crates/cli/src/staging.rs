//! A hidden folder beside the outputs, where files are written before they take their names.
//!
//! It goes when the work ends or is interrupted. A run that is killed outright cannot see to that, so each folder holds
//! a lock that dies with its process, and the next run removes those that nobody holds.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::interrupt::Cleanup;

const PREFIX: &str = ".burysu-draft-";
const LOCK: &str = "lock";
/// Another run's sweep can take a new folder in the instant before it is locked.
const ATTEMPTS: usize = 8;

pub struct StagingFolder {
    path: PathBuf,
    _cleanup: Cleanup,
}

impl StagingFolder {
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        sweep(folder);
        let (path, cleanup) = Cleanup::after(|| {
            let made = (0..ATTEMPTS).find_map(|_| make_locked(folder).transpose());
            let (path, lock) = made.unwrap_or_else(|| Err(io::Error::other("its folder is too busy")))?;
            Ok::<_, io::Error>((path.clone(), move || remove(&path, lock)))
        })?;
        Ok(Self { path, _cleanup: cleanup })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// `None` if a sweep came between making and locking.
fn make_locked(folder: &Path) -> io::Result<Option<(PathBuf, File)>> {
    let staging = tempfile::Builder::new().prefix(PREFIX).tempdir_in(folder)?;
    let lock = match File::create_new(staging.path().join(LOCK)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        lock => lock?,
    };
    // On a file system without locks no sweep gets one either, so the folder is just as safe.
    let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
    Ok((!is_taken && staging.path().join(LOCK).exists()).then(|| (staging.keep(), lock)))
}

fn remove(staging: &Path, lock: File) {
    if fs::remove_dir_all(staging).is_err() {
        // NFS and Windows keep a folder that holds an open file.
        drop(lock);
        let _ = fs::remove_dir_all(staging);
    }
}

/// Removes what killed runs have left in a folder. It looks once a run, since a film's folder is long.
pub fn sweep(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if !is_folder || !entry.file_name().to_string_lossy().starts_with(PREFIX) {
            continue;
        }
        match File::options().write(true).open(entry.path().join(LOCK)) {
            Ok(lock) if lock.try_lock().is_ok() => remove(&entry.path(), lock),
            Ok(_) => {}
            // Its run died before making the lock, so it is empty; if not, it stays.
            Err(_) => drop(fs::remove_dir(entry.path())),
        }
    }
}
