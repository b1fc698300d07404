//! What earlier exports wrote, by their manifests, and whether it is still as they left it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use burysu_engine::Bundle;
use serde_json::Value;

/// The manifest's key for files that an earlier export of the same name wrote, and this one left in place.
pub const KEPT_FILES: &str = "kept_files";

#[derive(Clone, Copy, PartialEq)]
pub enum FileStatus {
    Absent,
    /// An export wrote it, and its SHA-256 is still the same.
    Untouched,
    Edited,
    /// No manifest lists it.
    Foreign,
}

/// The manifests' entries by file name. Shards and formats that share a name may each list a file.
pub struct EarlierFiles(BTreeMap<String, Vec<Value>>);

impl EarlierFiles {
    pub fn listed_in(manifests: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for manifest in manifests.into_iter().filter_map(|path| read_manifest(&path)) {
            for entry in
                ["files", KEPT_FILES].into_iter().filter_map(|key| manifest[key].as_array()).flatten()
            {
                let is_in_folder =
                    |name: &&str| Path::new(name).file_name().is_some_and(|last| last == *name);
                if let Some(name) = entry["name"].as_str().filter(is_in_folder) {
                    files.entry(name.to_owned()).or_default().push(entry.clone());
                }
            }
        }
        Self(files)
    }

    /// By every manifest there, since `land.png` and `land.r16` share `land_flow.png`, and each shard has its own.
    pub fn of_folder(folder: &Path) -> Self {
        Self::listed_in(manifests_in(folder))
    }

    pub fn forget(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn entries(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0.iter().map(|(name, entries)| (name, &entries[0]))
    }

    pub fn status(&self, path: &Path) -> FileStatus {
        let entries = path.file_name().and_then(|name| self.0.get(&*name.to_string_lossy()));
        match entries {
            _ if path.symlink_metadata().is_err() => FileStatus::Absent,
            None => FileStatus::Foreign,
            Some(_) if Bundle::is_engines_own(&path.to_string_lossy()) => FileStatus::Untouched,
            Some(entries) => match path.is_file().then(|| fs::read(path).map(|bytes| Bundle::digest(&bytes)))
            {
                Some(Ok(digest)) if entries.iter().any(|entry| entry["sha256"] == digest) => {
                    FileStatus::Untouched
                }
                _ => FileStatus::Edited,
            },
        }
    }
}

/// `None` unless it is one of ours. It does not count as an input, since the next export is meant to replace it.
pub fn read_manifest(path: &Path) -> Option<Value> {
    let bytes = path.is_file().then(|| fs::read(path))?.ok()?;
    serde_json::from_slice(&bytes).ok().filter(|manifest: &Value| manifest["format"] == Bundle::FORMAT)
}

/// The files there that are named like manifests.
pub fn manifests_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.to_string_lossy().ends_with(Bundle::MANIFEST))
}

pub fn kept_because_edited(path: &Path) -> String {
    format!("{} is no part of this export, but was kept because it has been edited", path.display())
}
