//! Checks that the shards of a tiled export fit together, and joins their manifests.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use burysu_engine::Bundle;
use serde_json::{Value, json};

use super::earlier::{KEPT_FILES, manifests_in};
use super::land_store::SharedLand;
use super::writer::check_replacing_manifest;
use crate::CliError;
use crate::destination::Destination;
use crate::files::folder_of;
use crate::job::require;

/// What may differ between the manifests of one export's shards.
const OWN_KEYS: [&str; 3] = ["shard", "files", "checks"];

/// The folder of an export's files, and how the names of its manifests begin.
fn place_of(out: &Path) -> (&Path, String) {
    match out.is_dir() {
        true => (out, String::new()),
        false => (folder_of(out), format!("{}.", out.file_name().unwrap_or_default().to_string_lossy())),
    }
}

/// The manifests that shards have left: `NAME.I-of-N.manifest.json` beside a file, or `I-of-N.manifest.json` in a folder.
pub fn manifests(out: &Path) -> Vec<PathBuf> {
    let (folder, start) = place_of(out);
    let is_shard = |path: &PathBuf| {
        let middle = || path.file_name()?.to_str()?.strip_prefix(&start)?.strip_suffix(Bundle::MANIFEST);
        middle()
            .and_then(|middle| middle.split_once("-of-"))
            .is_some_and(|(own, _)| own.parse::<u32>().is_ok())
    };
    let mut paths = Vec::from_iter(manifests_in(folder).filter(is_shard));
    paths.sort();
    paths
}

/// Writes the manifest of the whole, and gives the number of files in it and its path.
pub fn merge(out: &Path, manifests: &[PathBuf]) -> Result<(usize, PathBuf), CliError> {
    let mut whole = Value::Null;
    let mut files = Vec::new();
    let mut checks = Vec::new();
    for path in manifests {
        let mut manifest: Value = serde_json::from_slice(&crate::files::read(path)?)
            .map_err(|error| CliError::in_file(path, error))?;
        if manifest["format"] != Bundle::FORMAT || !manifest["tiles"].is_array() {
            return Err(CliError::in_file(path, "it is not the manifest of a tiled export"));
        }
        manifest.as_object_mut().map(|keys| keys.shift_remove(KEPT_FILES));
        let [_, own_files, own_checks] = OWN_KEYS.map(|key| manifest[key].take());
        files.extend(items(&own_files).cloned());
        checks.extend(items(&own_checks).cloned());
        if !whole.is_null() && whole != manifest {
            return Err(CliError::BadPieces(format!(
                "{} and {} are of other land or other settings; all shards need one scene and one kind of adapter",
                manifests[0].display(),
                path.display()
            )));
        }
        whole = manifest;
    }
    let (folder, start) = place_of(out);
    let of_tiles = items(&whole["tiles"]).flat_map(|tile| items(&tile["files"]));
    let mut seen = BTreeSet::new();
    let names = of_tiles.chain(files.iter().map(|file| &file["name"])).filter_map(Value::as_str);
    let mut listed = Vec::new();
    let mut faulty = Vec::new();
    for name in names.filter(|&name| seen.insert(name)) {
        match files.iter().find(|file| file["name"] == name && is_whole(folder, file, true)) {
            Some(file) => listed.push(file),
            None => faulty.push(PathBuf::from(name.split('/').next().unwrap_or(name))),
        }
    }
    let count = listed.len() + faulty.len();
    require(&faulty, count, "missing or damaged")?;
    whole["shard"] = json!([1, 1]);
    whole["files"] = json!(listed);
    whole["checks"] = json!(checks);
    let path = folder.join(start + Bundle::MANIFEST);
    check_replacing_manifest(&path)?;
    Destination::new(&path)?.write(format!("{whole:#}\n").as_bytes())?;
    SharedLand::beside(out).clear();
    Ok((count, path))
}

/// Whether a manifest's file is as it was written. With `follows`, so must be all that a tile's own manifest lists.
fn is_whole(folder: &Path, entry: &Value, follows: bool) -> bool {
    let name = entry["name"].as_str().unwrap_or_default();
    let Ok(bytes) = crate::files::read_part(&folder.join(Bundle::MANIFEST), Some(name)) else { return false };
    let has_its_files = || {
        let own = serde_json::from_slice::<Value>(&bytes).unwrap_or_default();
        items(&own["files"]).all(|file| is_whole(folder_of(&folder.join(name)), file, false))
    };
    Bundle::is_engines_own(name)
        || entry["sha256"] == Bundle::digest(&bytes)
            && (!(follows && name.ends_with(Bundle::MANIFEST)) || has_its_files())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
