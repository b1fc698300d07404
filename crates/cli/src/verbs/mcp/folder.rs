//! The one folder that a client may use.

use std::path::{Component, Path, PathBuf};

use crate::CliError;

#[derive(Clone)]
pub struct Folder(Option<PathBuf>);

impl Folder {
    pub fn new(path: Option<&Path>) -> Result<Self, CliError> {
        let real = |path: &Path| {
            path.canonicalize()
                .ok()
                .filter(|real| real.is_dir())
                .ok_or_else(|| CliError::in_file(path, "there is no such folder"))
        };
        path.map(real).transpose().map(Self)
    }

    /// Where a client's name for a file leads, unless that is outside, by whatever way.
    pub fn inside(&self, name: &str) -> Result<PathBuf, CliError> {
        let refusal = |cause: &str| CliError::in_file(Path::new(name), cause);
        let root =
            self.0.as_ref().ok_or_else(|| refusal("files are off; start 'burysu mcp' with --folder DIR"))?;
        let path = root.join(name);
        let outside = || refusal("it is outside the folder that burysu was given");
        if !path.starts_with(root) || path.components().any(|part| part == Component::ParentDir) {
            return Err(outside());
        }
        // A link counts as what it leads to, and one that leads nowhere yet cannot be trusted.
        let existing = path.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok());
        existing
            .and_then(|existing| existing.canonicalize().ok())
            .filter(|real| real.starts_with(root))
            .map(|_| path.clone())
            .ok_or_else(outside)
    }
}
