//! Finds the workspace's crates.

use std::fs;
use std::path::{Path, PathBuf};

/// Each crate's folder, with its name.
pub fn crates() -> Vec<(String, PathBuf)> {
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let folders = fs::read_dir(all).unwrap().map(|entry| entry.unwrap().path());
    let named = folders
        .filter(|folder| folder.join("Cargo.toml").exists())
        .map(|folder| (folder.file_name().unwrap().to_string_lossy().into_owned(), folder));
    let mut crates = Vec::from_iter(named);
    crates.sort();
    crates
}
