//! Checks an export again from its files alone.

use std::collections::BTreeMap;
use std::io;

use burysu_tasks::parallel;
use serde::Serialize;
use serde_json::Value;

use crate::bundle::{Bundle, Check};
use crate::error::ExportError;
use crate::saved::{FileReader, SavedExport};
use crate::targets::TARGETS;

#[derive(Serialize)]
pub struct Audit {
    pub target: &'static str,
    /// Whether every check passed.
    pub ok: bool,
    pub checks: Vec<Check>,
}

/// `read` gives a file that lies beside the manifest. One that is missing or damaged fails a check, and is no error.
pub fn audit_export(
    manifest: &[u8],
    read: impl Fn(&str) -> io::Result<Vec<u8>> + Sync,
) -> Result<Audit, ExportError> {
    audit(manifest, &read, false)
}

fn audit(manifest: &[u8], read: FileReader, is_tile: bool) -> Result<Audit, ExportError> {
    let refusal = |cause: &str| ExportError::NotAManifest(cause.to_owned());
    let manifest: Value = serde_json::from_str(&burysu_formats::decode_text(manifest))
        .map_err(|error| refusal(&error.to_string()))?;
    if manifest["format"] != Bundle::FORMAT {
        return Err(refusal("it is some other JSON"));
    }
    let target = TARGETS.iter().find(|target| manifest["target"] == target.name);
    let target = target.ok_or_else(|| refusal("its target is none that this version knows"))?;
    let mut saved = SavedExport { manifest, files: BTreeMap::new(), reader: read };
    let entry = |entry: &Value| Some((entry["name"].as_str()?.to_owned(), entry["sha256"].clone()));
    let listed =
        saved.list("files").iter().map(entry).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty());
    let listed = listed.ok_or_else(|| refusal("it lists no files"))?;

    let is_tiled = !saved.list("tiles").is_empty();
    if is_tiled && is_tile {
        return Err(refusal("a tile has tiles of its own"));
    }
    let found = parallel::map(&listed, |(name, digest)| match read(name) {
        Ok(bytes) => {
            let is_changed = !Bundle::is_engines_own(name) && *digest != Bundle::digest(&bytes);
            ((!is_tiled).then_some(bytes), is_changed.then(|| "it has been changed".to_owned()))
        }
        Err(error) => (None, Some(error.to_string())),
    });
    let mut faults = Vec::new();
    for ((name, _), (bytes, fault)) in listed.iter().zip(found) {
        saved.files.extend(bytes.map(|bytes| (name.clone(), bytes)));
        faults.extend(fault.map(|fault| format!("{} ({fault})", burysu_scene::quoted(name))));
    }
    let mut bundle = Bundle::new(target.name);
    bundle.check("files", faults.is_empty(), files_finding(listed.len(), &faults));
    let audit_contents = if is_tiled && target.is_folder() { audit_folders } else { target.audit };
    match audit_contents(&saved, &mut bundle) {
        Err(error @ ExportError::NotAManifest(_)) => return Err(error),
        Err(error) => bundle.check("reading", false, error.to_string()),
        Ok(()) => {}
    }
    let checks = bundle.manifest.checks;
    Ok(Audit { target: target.name, ok: checks.iter().all(|check| check.ok), checks })
}

/// Each tile is an export of its own.
fn audit_folders(saved: &SavedExport, bundle: &mut Bundle) -> Result<(), ExportError> {
    for (count, tile) in (1..).zip(saved.own_tiles()?.0) {
        let read = |name: &str| (saved.reader)(&format!("{}/{name}", tile.name()));
        bundle.check_tile(&tile.name(), &audit(&saved.read(&tile.files[0])?, &read, true)?.checks, count);
    }
    Ok(())
}

fn files_finding(count: usize, faults: &[String]) -> String {
    const NAMED: usize = 5;
    let whole = format!("{} of {count} are as they were written", count - faults.len());
    match faults.len() {
        0 => whole,
        1..=NAMED => format!("{whole}, but not {}", faults.join(", ")),
        more => format!("{whole}, but not {} and {} more", faults[..NAMED].join(", "), more - NAMED),
    }
}
