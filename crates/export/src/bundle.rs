//! An export's files, and the manifest that says what they are and how they were checked.

use std::collections::BTreeMap;

use burysu_tasks::parallel;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::picture::Picture;

pub struct Bundle {
    /// Each name, which has no folder unless it is a tile's, and its bytes. The manifest is the last.
    pub files: Vec<(String, Vec<u8>)>,
    pub manifest: Manifest,
}

#[derive(Default, Serialize)]
pub struct Manifest {
    format: &'static str,
    version: u32,
    target: &'static str,
    /// Whether every check passed.
    pub ok: bool,
    /// In samples. It is 0, as are the next three, if the export holds no terrain.
    pub width: u32,
    pub height: u32,
    /// Between samples, eastwards and southwards.
    pub cell_m: [f64; 2],
    /// The lowest and the highest ground.
    pub range_m: [f64; 2],
    pub water_level_m: Option<f64>,
    /// What only some targets have.
    #[serde(flatten)]
    pub details: Map<String, Value>,
    pub checks: Vec<Check>,
    pub warnings: Vec<String>,
    files: Vec<FileEntry>,
}

#[derive(Serialize)]
struct FileEntry {
    name: String,
    bytes: usize,
    sha256: String,
}

impl FileEntry {
    fn of(name: &str, bytes: &[u8]) -> Self {
        Self { name: name.to_owned(), bytes: bytes.len(), sha256: Bundle::digest(bytes) }
    }
}

/// One property of the files as they were read back.
#[derive(Serialize)]
pub struct Check {
    pub name: &'static str,
    pub ok: bool,
    pub found: String,
}

impl Bundle {
    /// The manifest's name in a folder.
    pub const MANIFEST: &str = "manifest.json";
    /// The manifest's `format`.
    pub const FORMAT: &str = "burysu-export";

    /// A file's `sha256` in the manifest.
    pub fn digest(bytes: &[u8]) -> String {
        burysu_scene::sha256(bytes)
    }

    /// Whether a file holds an engine's settings for another, which the engine rewrites as soon as it sees it.
    /// Such a file is ours whatever it holds, and one that is there already is left as it is.
    pub fn is_engines_own(name: &str) -> bool {
        name.ends_with(".import")
    }

    pub(crate) fn new(target: &'static str) -> Self {
        let manifest = Manifest { format: Self::FORMAT, version: 1, target, ..Manifest::default() };
        Self { files: Vec::new(), manifest }
    }

    #[cfg(test)]
    pub(crate) fn failed(&self) -> Vec<&'static str> {
        self.manifest.checks.iter().filter(|check| !check.ok).map(|check| check.name).collect()
    }

    pub(crate) fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.files.push((name.to_owned(), bytes.into()));
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.files.iter().any(|(known, _)| known == name)
    }

    /// Adds those that have a name, once each.
    pub(crate) fn add_pictures<'a>(&mut self, pictures: impl IntoIterator<Item = &'a Picture>) {
        let named = pictures.into_iter().filter_map(|picture| Some((picture.file_name()?, picture)));
        let new = BTreeMap::from_iter(named.filter(|(name, _)| !self.has(name)));
        Picture::encode(new.values().copied());
        new.iter().for_each(|(name, picture)| self.add(name, picture.file()));
    }

    pub(crate) fn note(&mut self, key: &str, value: Value) {
        self.manifest.details.insert(key.to_owned(), value);
    }

    /// Puts the land's credit in the manifest, and in the readme if there is one.
    fn credit(&mut self, credit: &str) {
        self.note("credit", credit.into());
        if let Some((_, readme)) = self.files.iter_mut().find(|(name, _)| name == "README.txt") {
            readme.extend(format!("\nCredit for the land, to be shown with it:\n{credit}\n").bytes());
        }
    }

    pub(crate) fn check(&mut self, name: &'static str, ok: bool, found: String) {
        self.manifest.checks.push(Check { name, ok, found });
    }

    /// `error` is the greatest difference in metres between the land and the heights that were read back.
    pub(crate) fn check_heights(&mut self, error: f64, allowed: f64) {
        let found =
            format!("at most {:.3} mm from the land, of {:.3} mm allowed", error * 1e3, allowed * 1e3);
        self.check("heights", error <= allowed, found);
    }

    /// Lists a file in the manifest that is written by itself.
    pub(crate) fn list(&mut self, name: &str, bytes: &[u8]) {
        self.manifest.files.push(FileEntry::of(name, bytes));
    }

    /// The same for all the files of a finished bundle, which loses its own manifest.
    pub(crate) fn list_files_of(&mut self, other: &mut Self) {
        other.files.pop();
        self.manifest.files.append(&mut other.manifest.files);
    }

    /// Takes in the checks of one more tile, which makes `count`. Each keeps its first failure.
    pub(crate) fn check_tile(&mut self, tile: &str, checks: &[Check], count: usize) {
        for &Check { name, ok, ref found } in checks {
            let found = if ok { format!("in every tile, of {count}") } else { format!("in {tile}, {found}") };
            match self.manifest.checks.iter_mut().find(|known| known.name == name) {
                Some(known) if known.ok => *known = Check { name, ok, found },
                Some(_) => {}
                None => self.check(name, ok, found),
            }
        }
    }

    /// Adds the manifest, with any credit for the land.
    pub(crate) fn finish(mut self, manifest_name: &str, credit: Option<&str>) -> Self {
        credit.iter().for_each(|credit| self.credit(credit));
        self.manifest.files.extend(parallel::map(&self.files, |(name, bytes)| FileEntry::of(name, bytes)));
        self.manifest.ok = self.manifest.checks.iter().all(|check| check.ok);
        let text = format!("{:#}\n", serde_json::json!(self.manifest));
        self.add(manifest_name, text);
        self
    }
}

impl Manifest {
    /// What failed, if anything did.
    pub fn breach(&self) -> Option<String> {
        Check::failures(&self.checks).map(|failed| format!("the export failed its own checks ({failed})"))
    }
}

impl Check {
    /// In one line, if there are any.
    pub fn failures(checks: &[Self]) -> Option<String> {
        let failed = checks.iter().filter(|check| !check.ok);
        let failed = Vec::from_iter(failed.map(|check| format!("{}: {}", check.name, check.found)));
        (!failed.is_empty()).then(|| failed.join("; "))
    }
}
