//! Lists the web app's files, so that the binary carries them.
//!
//! They come from `app/dist`. A release build that finds none there, as under `cargo install`, builds them itself.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Set it to build a binary without the studio, and without the tools that the studio needs.
const OPT_OUT: &str = "BURYSU_NO_STUDIO";
/// All that `scripts/build-app` reads.
const SOURCES: [&str; 7] = [".cargo", "Cargo.toml", "Cargo.lock", "app", "crates", "scenes", "scripts"];
const PRODUCTS: [&str; 6] = ["dist", "generated", "node_modules", "pkg", "target", "test-results"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut files = Vec::new();
    let lack = match find_app(&root, &out) {
        Ok(dist) => gather(&dist, "", &mut files).map(|()| String::new())?,
        Err(lack) => lack,
    };
    println!("cargo::rustc-env=BURYSU_STUDIO_LACK={lack}");
    files.sort();
    let mut list = String::new();
    for (url, path) in files {
        writeln!(list, "({url:?}, include_bytes!({path:?})),")?;
    }
    Ok(fs::write(out.join("app.rs"), format!("&[{list}]"))?)
}

/// The folder of the built app, or else one line that says how to get it.
fn find_app(root: &Path, out: &Path) -> Result<PathBuf, String> {
    let dist = root.join("app/dist");
    // Cargo takes a missing folder for a changed one, and would rebuild every time.
    let _ = fs::create_dir_all(&dist);
    println!("cargo::rerun-if-changed={}", dist.display());
    println!("cargo::rerun-if-env-changed={OPT_OUT}");
    if env::var_os(OPT_OUT).is_some() {
        return Err(format!("{OPT_OUT} was set; install burysu again without it"));
    } else if dist.join("index.html").is_file() {
        return Ok(dist);
    } else if env::var("PROFILE").as_deref() != Ok("release") {
        return Err("run scripts/studio to build both".to_owned());
    }
    for source in SOURCES {
        println!("cargo::rerun-if-changed={}", root.join(source).display());
    }
    build_app(root, &out.join("studio")).map_err(|cause| {
        let lack = format!("{cause}. Then install burysu again, or use a release archive");
        println!("cargo::warning=burysu will work, except for its studio: {lack}");
        // No such file exists, so the next build tries again.
        println!("cargo::rerun-if-changed={}", out.join("retry").display());
        lack
    })
}

/// Works on a copy, since the checkout may be cargo's own, which is never cleaned.
fn build_app(root: &Path, copy: &Path) -> Result<PathBuf, String> {
    let copied = SOURCES.iter().try_for_each(|source| copy_sources(&root.join(source), &copy.join(source)));
    copied.map_err(|error| format!("the web app's sources could not be copied: {error}"))?;
    let mut script = Command::new("bash");
    script.arg("scripts/build-app").current_dir(copy);
    // The compiler and the flags that cargo chose for this target do not suit WebAssembly.
    for name in
        ["RUSTC", "RUSTC_WORKSPACE_WRAPPER", "RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "CARGO_BUILD_TARGET"]
    {
        script.env_remove(name);
    }
    let outcome = script.output().map_err(|_| "bash is needed; on Windows it comes with Git".to_owned())?;
    if outcome.status.success() {
        return Ok(copy.join("app/dist"));
    }
    let log = String::from_utf8_lossy(&outcome.stderr);
    eprintln!("{log}");
    let cause = log.lines().rev().find_map(|line| line.strip_prefix("error: "));
    Err(cause
        .unwrap_or("the web app did not build; run scripts/build-app in a checkout to see why")
        .to_owned())
}

fn copy_sources(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            if !PRODUCTS.iter().any(|product| name == *product) {
                copy_sources(&from.join(&name), &to.join(&name))?;
            }
        }
    } else if fs::read(to).ok() != Some(fs::read(from)?) {
        // An unchanged file keeps its date, and so is not compiled again.
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::copy(from, to)?;
    }
    Ok(())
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
