//! Checks an export again from its files alone.

use std::collections::BTreeMap;
use std::io;

use serde::Serialize;
use serde_json::Value;

use crate::bundle::{Bundle, Check};
use crate::error::ExportError;
use crate::parallel;
use crate::saved::SavedExport;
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
    read: impl Fn(&str) -> io::Result<Vec<u8>>,
) -> Result<Audit, ExportError> {
    let refusal = |cause: &str| ExportError::NotAManifest(cause.to_owned());
    let manifest: Value = serde_json::from_str(&burysu_formats::decode_text(manifest))
        .map_err(|error| refusal(&error.to_string()))?;
    if manifest["format"] != Bundle::FORMAT {
        return Err(refusal("it is some other JSON"));
    }
    let target = TARGETS.iter().find(|target| manifest["target"] == target.name);
    let target = target.ok_or_else(|| refusal("its target is none that this version knows"))?;
    let mut saved = SavedExport { manifest, files: BTreeMap::new() };
    let entry = |entry: &Value| Some((entry["name"].as_str()?.to_owned(), entry["sha256"].clone()));
    let listed =
        saved.list("files").iter().map(entry).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty());
    let listed = listed.ok_or_else(|| refusal("it lists no files"))?;

    let mut faults = Vec::new();
    for (name, _) in &listed {
        match read(name) {
            Ok(bytes) => drop(saved.files.insert(name.clone(), bytes)),
            Err(error) => faults.push(format!("{} ({error})", burysu_scene::quoted(name))),
        }
    }
    let changed = parallel::map(&listed, |(name, digest)| {
        let bytes = saved.files.get(name).filter(|_| !Bundle::is_engines_own(name))?;
        (*digest != Bundle::digest(bytes))
            .then(|| format!("{} (it has been changed)", burysu_scene::quoted(name)))
    });
    faults.extend(changed.into_iter().flatten());
    let mut bundle = Bundle::new(target.name);
    bundle.check("files", faults.is_empty(), files_finding(listed.len(), &faults));
    match (target.audit)(&saved, &mut bundle) {
        Err(error @ ExportError::NotAManifest(_)) => return Err(error),
        Err(error) => bundle.check("reading", false, error.to_string()),
        Ok(()) => {}
    }
    let checks = bundle.manifest.checks;
    Ok(Audit { target: target.name, ok: checks.iter().all(|check| check.ok), checks })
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
