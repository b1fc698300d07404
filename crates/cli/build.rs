//! Lists the built web app's files, so that the binary carries them.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let dist = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../../app/dist");
    // Cargo takes a missing folder for a changed one, and would rebuild every time.
    let _ = fs::create_dir_all(&dist);
    println!("cargo::rerun-if-changed={}", dist.display());
    let mut files = Vec::new();
    if dist.join("index.html").is_file() {
        gather(&dist, "", &mut files)?;
    }
    files.sort();
    let mut list = String::new();
    for (url, path) in files {
        writeln!(list, "({url:?}, include_bytes!({path:?})),")?;
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("app.rs"), format!("&[{list}]"))?)
}

fn gather(folder: &Path, url: &str, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (url, path) = (format!("{url}/{}", entry.file_name().display()), entry.path());
        if path.is_dir() {
            gather(&path, &url, files)?;
        } else {
            files.push((url, path));
        }
    }
    Ok(())
}
