//! Writing that never damages an earlier file, and never replaces one that the run read.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::files::{folder_of, plain};
use crate::interrupt::{self, Cleanup};
use crate::staging::StagingFolder;
use crate::{CliError, inputs};

/// A path that was found writable before the slow work began.
#[derive(Clone)]
pub struct Destination {
    path: PathBuf,
    /// Where any symbolic link leads, so that the link survives.
    target: PathBuf,
    may_replace_input: bool,
}

impl Destination {
    pub fn new(path: &Path) -> Result<Self, CliError> {
        Self::unchecked(path).probed()
    }

    /// For the one output that may replace an input: a scene that is saved over its own file.
    pub fn over_scene(path: &Path) -> Result<Self, CliError> {
        Self { may_replace_input: true, ..Self::unchecked(path) }.probed()
    }

    fn unchecked(path: &Path) -> Self {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Self { path: path.to_owned(), target, may_replace_input: false }
    }

    fn probed(self) -> Result<Self, CliError> {
        self.check()?;
        StagingFolder::new_in(folder_of(&self.target)).map_err(|error| self.refusal(&plain(&error)))?;
        Ok(self)
    }

    /// Writing checks again. Call this once the inputs are read, so that no slow work is done in vain.
    pub fn check(&self) -> Result<(), CliError> {
        let fault = match fs::metadata(&self.target) {
            Ok(_) if !self.may_replace_input && inputs::contains(&self.target) => {
                "it is an input, which burysu has read; choose another name"
            }
            Ok(earlier) if !earlier.is_file() => "it is a folder or a device",
            Ok(earlier) if earlier.permissions().readonly() => "it is read-only",
            Err(_) if !folder_of(&self.target).is_dir() => "its folder does not exist",
            _ => return Ok(()),
        };
        Err(self.refusal(fault))
    }

    /// Writes beside the target and then renames, so that the target is always whole: old or new.
    pub fn write(&self, bytes: &[u8]) -> Result<(), CliError> {
        Self::write_each(&[(self, bytes)])
    }

    /// Like [`Destination::write`], but no file is replaced until all are safely on the disk.
    pub fn write_all(files: &[(PathBuf, &[u8])]) -> Result<(), CliError> {
        let destinations = Vec::from_iter(files.iter().map(|(path, _)| Self::unchecked(path)));
        Self::write_each(&Vec::from_iter(destinations.iter().zip(files.iter().map(|&(_, bytes)| bytes))))
    }

    fn write_each(files: &[(&Self, &[u8])]) -> Result<(), CliError> {
        files.iter().try_for_each(|(destination, _)| destination.check())?;
        let mut staged = StagedFiles::default();
        files.iter().try_for_each(|&(destination, bytes)| staged.add_to(destination.clone(), bytes))?;
        staged.commit()
    }

    fn write_temporary(&self, temporary: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = interrupt::uninterrupted(|| File::create_new(temporary))?;
        if let Ok(earlier) = fs::metadata(&self.target) {
            // Some file systems have no permissions to copy.
            let _ = file.set_permissions(earlier.permissions());
        }
        file.write_all(bytes)?;
        file.sync_all()
    }

    fn refusal(&self, cause: &str) -> CliError {
        refusal(&self.path, cause)
    }
}

/// Files that are on the disk, and have yet to take their names. Dropping them removes them.
#[derive(Default)]
pub struct StagedFiles {
    /// One for each folder, since links may lead to other disks, and a rename cannot.
    folders: BTreeMap<PathBuf, StagingFolder>,
    files: Vec<(PathBuf, Destination)>,
}

impl StagedFiles {
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<(), CliError> {
        let destination = Destination::unchecked(path);
        destination.check()?;
        self.add_to(destination, bytes)
    }

    fn add_to(&mut self, destination: Destination, bytes: &[u8]) -> Result<(), CliError> {
        let refusal = |error: io::Error| destination.refusal(&plain(&error));
        let folder = folder_of(&destination.target);
        let staging = match self.folders.entry(folder.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(StagingFolder::new_in(folder).map_err(refusal)?),
        };
        let temporary = staging.path().join(self.files.len().to_string());
        destination.write_temporary(&temporary, bytes).map_err(refusal)?;
        self.files.push((temporary, destination));
        Ok(())
    }

    pub fn commit(self) -> Result<(), CliError> {
        interrupt::uninterrupted(|| {
            self.files.iter().try_for_each(|(temporary, destination)| {
                fs::rename(temporary, &destination.target)
                    .map_err(|error| destination.refusal(&plain(&error)))
            })
        })
    }
}

pub fn refusal(path: &Path, cause: &str) -> CliError {
    CliError::Unwritable { path: path.to_owned(), cause: cause.to_owned() }
}

/// Finds out whether files can be written in a folder that may have to be made first.
pub fn probe_folder(folder: &Path) -> Result<(), CliError> {
    if folder.is_dir() {
        StagingFolder::new_in(folder).map(drop).map_err(|error| refusal(folder, &plain(&error)))
    } else if folder.exists() {
        Err(refusal(folder, "it is a file, not a folder"))
    } else {
        Destination::new(&PathBuf::from_iter(folder.components())).map(drop)
    }
}

/// Makes a folder if there is none. It goes again with the result, if it is new and still empty then.
pub fn provide_folder(folder: &Path) -> Result<Cleanup, CliError> {
    let made = Cleanup::after(|| {
        let new = match fs::create_dir(folder) {
            Ok(()) => Some(folder.to_owned()),
            Err(_) if folder.is_dir() => None,
            Err(error) => return Err(refusal(folder, &plain(&error))),
        };
        Ok(((), move || drop(new.map(fs::remove_dir))))
    });
    made.map(|((), cleanup)| cleanup)
}
