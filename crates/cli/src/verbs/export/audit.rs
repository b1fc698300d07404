//! `burysu audit EXPORT`

use std::path::{Path, PathBuf};

use burysu_export::{Bundle, Check, audit_export};
use serde_json::json;

use crate::{CliError, Output, files};

/// `path` is an export's folder, its file or its manifest.
pub fn perform(path: &Path, output: &mut Output) -> Result<(), CliError> {
    let manifest_path = manifest_of(path)?;
    let manifest = files::read_layout(&manifest_path)?;
    let audit = audit_export(&manifest, |name| files::read_part(&manifest_path, Some(name)));
    let audit = audit.map_err(|error| CliError::in_file(&manifest_path, error))?;
    output.answer(&json!(audit), &super::checks(&audit.checks));
    let failures = Check::failures(&audit.checks);
    failures.map_or(Ok(()), |failed| {
        Err(CliError::FailedCheck(format!("the export fails its checks ({failed})")))
    })
}

fn manifest_of(path: &Path) -> Result<PathBuf, CliError> {
    let manifest = match path.to_string_lossy() {
        _ if path.is_dir() => path.join(Bundle::MANIFEST),
        name if name.ends_with(Bundle::MANIFEST) => path.to_owned(),
        _ => path.with_added_extension(Bundle::MANIFEST),
    };
    // An export in tiles has no file of the name that it was given.
    if !manifest.is_file() {
        path.metadata().map_err(|error| CliError::in_file(path, files::plain(&error)))?;
    }
    let advice = match files::extension(path).as_str() {
        "zip" => "unpack it first, and audit the folder",
        _ => "give an export's folder or its file, or else a surface and a layout of points",
    };
    let name = manifest.file_name().unwrap_or_default().to_string_lossy().into_owned();
    manifest
        .is_file()
        .then_some(manifest)
        .ok_or_else(|| CliError::in_file(path, format!("it has no {name}; {advice}")))
}
