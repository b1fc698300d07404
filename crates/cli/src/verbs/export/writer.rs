//! Puts an export's files on the disk, all of them or none, and over nothing that the user has made or changed.

use std::fs;
use std::path::Path;

use burysu_export::Bundle;
use serde_json::Value;

use super::earlier::{EarlierFiles, FileStatus, KEPT_FILES, read_manifest};
use crate::destination::{Destination, probe_folder, provide_folder, refusal};
use crate::files::folder_of;
use crate::{CliError, inputs};

pub struct ExportWriter<'a> {
    out: &'a Path,
    is_folder: bool,
}

impl<'a> ExportWriter<'a> {
    /// Finds out whether `out` can be written before the slow work begins.
    pub fn new(out: &'a Path, is_folder: bool) -> Result<Self, CliError> {
        match is_folder {
            true => probe_folder(out)?,
            false => drop(Destination::new(out)?),
        }
        Ok(Self { out, is_folder })
    }

    /// Replaces an earlier export, and leaves every other file alone. It gives warnings of the files that it kept.
    pub fn write(&self, files: &[(String, Vec<u8>)]) -> Result<Vec<String>, CliError> {
        let Some(((manifest_name, manifest), contents)) = files.split_last() else { return Ok(Vec::new()) };
        let folder = if self.is_folder { self.out } else { folder_of(self.out) };
        let manifest_path = folder.join(manifest_name);
        let earlier = match self.is_folder {
            true => EarlierFiles::listed_in([manifest_path.clone()]),
            false => EarlierFiles::beside(self.out),
        };
        let is_wanted =
            |(name, _): &&(String, Vec<u8>)| !(Bundle::is_engines_own(name) && folder.join(name).is_file());
        let wanted = Vec::from_iter(contents.iter().filter(is_wanted));
        for (name, bytes) in &wanted {
            self.check_replacing(&folder.join(name), bytes, &earlier)?;
        }
        check_replacing_manifest(&manifest_path)?;

        let mut stale = EarlierFiles::listed_in([manifest_path.clone()]);
        contents.iter().for_each(|(name, _)| stale.forget(name));
        let mut removable = Vec::new();
        let mut kept = Vec::new();
        let mut warnings = Vec::new();
        for (name, entry) in stale.entries() {
            let path = folder.join(name);
            match earlier.status(&path) {
                FileStatus::Untouched if self.is_folder && !inputs::contains(&path) => removable.push(path),
                FileStatus::Untouched => kept.push(entry.clone()),
                FileStatus::Edited if self.is_folder => warnings.push(format!(
                    "{} is no part of this export, but was kept because it has been edited",
                    path.display()
                )),
                _ => {}
            }
        }
        let amended = with_kept_files(manifest, kept);
        let mut writes = Vec::from_iter(wanted.iter().map(|(name, bytes)| (folder.join(name), &bytes[..])));
        writes.push((manifest_path, amended.as_deref().unwrap_or(manifest)));
        let _folder = provide_folder(folder)?;
        Destination::write_all(&writes)?;
        // The new manifest does not list them, so no harm is done if one stays.
        removable.iter().for_each(|path| drop(fs::remove_file(path)));
        Ok(warnings)
    }

    fn check_replacing(&self, path: &Path, new: &[u8], earlier: &EarlierFiles) -> Result<(), CliError> {
        let is_named = !self.is_folder && path.file_name() == self.out.file_name();
        let cause = match earlier.status(path) {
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
