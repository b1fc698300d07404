//! Checks that the shards of a tiled heightmap fit together, and joins their manifests.

use std::fs;
use std::path::{Path, PathBuf};

use burysu_engine::Bundle;
use serde_json::{Value, json};

use super::earlier::KEPT_FILES;
use super::writer::check_replacing_manifest;
use crate::CliError;
use crate::destination::Destination;
use crate::files::folder_of;
use crate::job::require;

/// What may differ between the manifests of one export's shards.
const OWN_KEYS: [&str; 3] = ["shard", "files", "checks"];

/// The manifests that shards have left beside `out`, as `NAME.I-of-N.manifest.json`.
pub fn manifests(out: &Path) -> Vec<PathBuf> {
    let start = format!("{}.", out.file_name().unwrap_or_default().to_string_lossy());
    let is_shard = |path: &PathBuf| {
        let middle = || path.file_name()?.to_str()?.strip_prefix(&start)?.strip_suffix(Bundle::MANIFEST);
        middle()
            .and_then(|middle| middle.split_once("-of-"))
            .is_some_and(|(own, _)| own.parse::<u32>().is_ok())
    };
    let entries = fs::read_dir(folder_of(out)).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()).filter(is_shard));
    paths.sort();
    paths
}

/// Writes the manifest of the whole, and gives the number of files in it.
pub fn merge(out: &Path, manifests: &[PathBuf]) -> Result<usize, CliError> {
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
    let names = items(&whole["tiles"]).flat_map(|tile| items(&tile["files"])).filter_map(Value::as_str);
    let mut listed = Vec::new();
    let mut faulty = Vec::new();
    for name in names {
        let path = folder_of(out).join(Path::new(name).file_name().unwrap_or_default());
        let digest = crate::files::read(&path).ok().map(|bytes| Bundle::digest(&bytes));
        match files.iter().find(|file| file["name"] == name && file["sha256"].as_str() == digest.as_deref()) {
            Some(file) if digest.is_some() => listed.push(file),
            _ => faulty.push(path),
        }
    }
    let count = listed.len() + faulty.len();
    require(&faulty, count, "missing or damaged")?;
    whole["shard"] = json!([1, 1]);
    whole["files"] = json!(listed);
    whole["checks"] = json!(checks);
    let path = out.with_added_extension(Bundle::MANIFEST);
    check_replacing_manifest(&path)?;
    Destination::new(&path)?.write(format!("{whole:#}\n").as_bytes())?;
    Ok(count)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
