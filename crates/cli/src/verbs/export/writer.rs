//! Puts an export's files on the disk, all of them or none, and over nothing that the user has made or changed.

use std::fs;
use std::path::{Path, PathBuf};

use burysu_export::Bundle;
use serde_json::Value;

use super::earlier::{EarlierFiles, FileStatus, KEPT_FILES, kept_because_edited, read_manifest};
use super::stale_tiles::StaleTiles;
use crate::destination::{Destination, StagedFiles, probe_folder, provide_folder, refusal};
use crate::files::folder_of;
use crate::interrupt::Cleanup;
use crate::{CliError, inputs};

pub struct ExportWriter {
    out: PathBuf,
    is_folder: bool,
    earlier: EarlierFiles,
    staged: StagedFiles,
    /// The files that are part of the export so far.
    names: Vec<String>,
    /// It comes after `staged`, since a new folder is removed only once it is empty.
    made_folder: Option<Cleanup>,
}

impl ExportWriter {
    /// Finds out whether `out` can be written before the slow work begins.
    pub fn new(out: &Path, is_folder: bool) -> Result<Self, CliError> {
        match is_folder {
            true => probe_folder(out)?,
            false => drop(Destination::new(out)?),
        }
        let earlier = EarlierFiles::of_folder(if is_folder { out } else { folder_of(out) });
        Ok(Self {
            out: out.to_owned(),
            is_folder,
            earlier,
            staged: StagedFiles::default(),
            names: Vec::new(),
            made_folder: None,
        })
    }

    fn folder(&self) -> PathBuf {
        if self.is_folder { &self.out } else { folder_of(&self.out) }.to_owned()
    }

    /// Puts some of the files on the disk, under no name yet.
    pub fn stage(&mut self, files: &[(String, Vec<u8>)]) -> Result<(), CliError> {
        let folder = self.folder();
        let is_wanted =
            |(name, _): &&(String, Vec<u8>)| !(Bundle::is_engines_own(name) && folder.join(name).is_file());
        let wanted = Vec::from_iter(files.iter().filter(is_wanted));
        for (name, bytes) in &wanted {
            self.check_replacing(&folder.join(name), bytes)?;
        }
        if self.made_folder.is_none() {
            self.made_folder = Some(provide_folder(&folder)?);
        }
        self.names.extend(files.iter().map(|(name, _)| name.clone()));
        wanted.into_iter().try_for_each(|(name, bytes)| self.staged.add(&folder.join(name), bytes))
    }

    /// Replaces an earlier export with these files and the staged ones, and leaves every other file alone. It gives
    /// warnings of the files that it kept.
    pub fn write(mut self, files: &[(String, Vec<u8>)]) -> Result<Vec<String>, CliError> {
        let Some(((manifest_name, manifest), contents)) = files.split_last() else { return Ok(Vec::new()) };
        let folder = self.folder();
        let manifest_path = folder.join(manifest_name);
        self.stage(contents)?;
        check_replacing_manifest(&manifest_path)?;

        let mut stale = EarlierFiles::listed_in([manifest_path.clone()]);
        self.names.iter().for_each(|name| stale.forget(name));
        let mut removable = Vec::new();
        let mut kept = Vec::new();
        let mut warnings = Vec::new();
        for (name, entry) in stale.entries() {
            let path = folder.join(name);
            match self.earlier.status(&path) {
                FileStatus::Untouched if self.is_folder && !inputs::contains(&path) => removable.push(path),
                FileStatus::Untouched => kept.push(entry.clone()),
                FileStatus::Edited if self.is_folder => warnings.push(kept_because_edited(&path)),
                _ => {}
            }
        }
        let stale_tiles = self.is_folder.then(|| StaleTiles::of(&folder, manifest));
        let amended = with_kept_files(manifest, kept);
        self.staged.add(&manifest_path, amended.as_deref().unwrap_or(manifest))?;
        std::mem::take(&mut self.staged).commit()?;
        // The new manifest does not list them, so no harm is done if one stays.
        removable.iter().for_each(|path| drop(fs::remove_file(path)));
        warnings.extend(stale_tiles.into_iter().flat_map(StaleTiles::remove));
        Ok(warnings)
    }

    fn check_replacing(&self, path: &Path, new: &[u8]) -> Result<(), CliError> {
        let is_named = !self.is_folder && path.file_name() == self.out.file_name();
        let cause = match self.earlier.status(path) {
            FileStatus::Absent | FileStatus::Untouched => return Ok(()),
            // Writing refuses these, in better words.
            _ if inputs::contains(path) || path.is_dir() => return Ok(()),
            // A run that was killed among its renames leaves new files under the old manifest.
            _ if path.is_file() && fs::read(path).is_ok_and(|old| old.is_empty() || old == new) => {
                return Ok(());
            }
            FileStatus::Foreign if is_named => return Ok(()),
            FileStatus::Foreign => "it is not from an earlier export",
            FileStatus::Edited => "it has been edited since it was exported",
        };
        Err(refusal(path, &format!("{cause}; move or remove it, or export under another name")))
    }
}

/// Refuses to write a manifest over anything but a manifest.
pub fn check_replacing_manifest(path: &Path) -> Result<(), CliError> {
    match path.metadata() {
        Ok(file) if file.is_file() && file.len() > 0 && read_manifest(path).is_none() => {
            Err(refusal(path, "it is not from an earlier export; move it, or export under another name"))
        }
        _ => Ok(()),
    }
}

/// A map that one export wrote and the next did not must still be known as ours to the one after that.
fn with_kept_files(manifest: &[u8], kept: Vec<Value>) -> Option<Vec<u8>> {
    if kept.is_empty() {
        return None;
    }
    let mut manifest: Value = serde_json::from_slice(manifest).ok()?;
    manifest[KEPT_FILES] = kept.into();
    Some(format!("{manifest:#}\n").into_bytes())
}
