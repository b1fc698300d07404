//! Removes the tiles' folders that an earlier export had, and the one that replaces it has not.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use burysu_export::Bundle;
use serde_json::Value;

use super::earlier::{EarlierFiles, FileStatus, kept_because_edited, manifests_in, read_manifest};
use crate::inputs;

pub struct StaleTiles(Vec<PathBuf>);

impl StaleTiles {
    /// By the manifests that `folder` has now. Even a shard's `manifest` lists every tile of its export.
    pub fn of(folder: &Path, manifest: &[u8]) -> Self {
        let wanted = tile_folders(&serde_json::from_slice(manifest).unwrap_or_default());
        let earlier = manifests_in(folder).filter_map(|path| read_manifest(&path));
        let earlier = BTreeSet::from_iter(earlier.flat_map(|manifest| tile_folders(&manifest)));
        Self(earlier.difference(&wanted).map(|name| folder.join(name)).collect())
    }

    /// Only files that are as they were exported go. It gives warnings of the edited ones.
    pub fn remove(self) -> Vec<String> {
        let mut warnings = Vec::new();
        for folder in self.0.iter().filter(|folder| !folder.is_symlink()) {
            let manifest = folder.join(Bundle::MANIFEST);
            let files = EarlierFiles::listed_in([manifest.clone()]);
            for path in files.entries().map(|(name, _)| folder.join(name)) {
                match files.status(&path) {
                    FileStatus::Untouched if !inputs::contains(&path) => drop(fs::remove_file(path)),
                    FileStatus::Edited => warnings.push(kept_because_edited(&path)),
                    _ => {}
                }
            }
            if read_manifest(&manifest).is_some() && !inputs::contains(&manifest) {
                drop(fs::remove_file(manifest));
            }
            // It stays if anything is left in it.
            drop(fs::remove_dir(folder));
        }
        warnings
    }
}

fn tile_folders(manifest: &Value) -> BTreeSet<PathBuf> {
    let tiles = manifest["tiles"].as_array().into_iter().flatten();
    let files = tiles.filter_map(|tile| tile["files"].as_array()).flatten().filter_map(Value::as_str);
    let folder = |name| match Vec::from_iter(Path::new(name).components())[..] {
        [Component::Normal(folder), _] => Some(PathBuf::from(folder)),
        _ => None,
    };
    files.filter_map(folder).collect()
}
