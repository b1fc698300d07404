//! Puts an export's files on the disk, all of them or none.

use std::fs;
use std::path::{Path, PathBuf};

use burysu_engine::Bundle;
use serde_json::Value;

use crate::Failure;
use crate::files::{Destination, folder_of, plain};

pub struct Delivery<'a> {
    out: &'a Path,
    is_folder: bool,
    input: Option<&'a Path>,
}

impl<'a> Delivery<'a> {
    /// Finds out whether `out` can be written before the slow work begins.
    pub fn new(out: &'a Path, is_folder: bool, input: Option<&'a Path>) -> Result<Self, Failure> {
        match is_folder {
            true if out.is_dir() => drop(Destination::new(&out.join(Bundle::MANIFEST), input)?),
            true if out.exists() => {
                return Err(Failure::in_file(out, "cannot be written: it is a file, not a folder"));
            }
            true => drop(Destination::new(&PathBuf::from_iter(out.components()), input)?),
            false => drop(Destination::new(out, input)?),
        }
        Ok(Self { out, is_folder, input })
    }

    /// In a folder, it replaces an earlier export and leaves every other file alone.
    pub fn deliver(&self, files: &[(String, Vec<u8>)]) -> Result<(), Failure> {
        if !self.is_folder {
            return self.write(folder_of(self.out), files);
        }
        let earlier = self.earlier_files();
        let is_strange =
            |name: &&String| !earlier.contains(name) && self.out.join(name).symlink_metadata().is_ok();
        if let Some(name) = files.iter().map(|(name, _)| name).find(is_strange) {
            let cause =
                "cannot be written: it is not from an earlier export; move it, or choose another folder";
            return Err(Failure::in_file(&self.out.join(name), cause));
        }
        let is_new = !self.out.is_dir();
        if is_new {
            fs::create_dir(self.out).map_err(|error| Failure::in_file(self.out, plain(&error)))?;
        }
        self.write(self.out, files).inspect_err(|_| drop(is_new.then(|| fs::remove_dir(self.out))))?;
        for stale in earlier.iter().filter(|stale| files.iter().all(|(name, _)| name != *stale)) {
            // The new manifest does not list it, so no harm is done if it stays.
            let _ = fs::remove_file(self.out.join(stale));
        }
        Ok(())
    }

    fn write(&self, folder: &Path, files: &[(String, Vec<u8>)]) -> Result<(), Failure> {
        let paths = Vec::from_iter(files.iter().map(|(name, _)| folder.join(name)));
        let pairs = paths
            .iter()
            .zip(files)
            .map(|(path, (_, bytes))| Ok((Destination::new(path, self.input)?, &bytes[..])));
        Destination::write_all(&pairs.collect::<Result<Vec<_>, Failure>>()?)
    }

    /// Those that a manifest of ours lists in the folder, and the manifest itself.
    fn earlier_files(&self) -> Vec<String> {
        let text = fs::read(self.out.join(Bundle::MANIFEST)).unwrap_or_default();
        let manifest: Value = serde_json::from_slice(&text).unwrap_or_default();
        if manifest["format"] != Bundle::FORMAT {
            return Vec::new();
        }
        let names =
            manifest["files"].as_array().into_iter().flatten().filter_map(|file| file["name"].as_str());
        let is_in_folder = |name: &&str| Path::new(name).file_name().is_some_and(|last| last == *name);
        names.filter(is_in_folder).chain([Bundle::MANIFEST]).map(str::to_owned).collect()
    }
}
