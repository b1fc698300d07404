//! An export's files, and the manifest that says what they are and how they were checked.

use burysu_scene::tidy;
use serde::Serialize;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use crate::{ExportOptions, ExportScene, Target};

pub struct Bundle {
    /// Each name, which has no folder, and its bytes. The manifest is the last.
    pub files: Vec<(String, Vec<u8>)>,
    pub manifest: Manifest,
}

#[derive(Default, Serialize)]
pub struct Manifest {
    format: &'static str,
    version: u32,
    target: Target,
    /// Whether every check passed.
    pub ok: bool,
    /// In samples. It is 0, as are the next three, if the export holds no terrain.
    pub width: u32,
    pub height: u32,
    /// Between samples, eastwards and southwards.
    pub cell_m: [f64; 2],
    /// The lowest and the highest ground.
    pub range_m: [f64; 2],
    water_level_m: Option<f64>,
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
        Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub(crate) fn begin(scene: &mut ExportScene, options: &ExportOptions) -> Self {
        let (mut bundle, grid) = (Self::blank(), scene.field.grid);
        let manifest = &mut bundle.manifest;
        (manifest.target, manifest.water_level_m) = (options.target, scene.sea.map(tidy));
        manifest.warnings = std::mem::take(&mut scene.warnings);
        if scene.shows_land {
            [manifest.width, manifest.height] = grid.sides();
            manifest.cell_m = grid.cell.to_array().map(tidy);
            manifest.range_m = <[f32; 2]>::from(scene.field.range()).map(tidy);
            manifest.warnings.splice(..0, options.size_warning(grid));
        }
        bundle
    }

    pub(crate) fn blank() -> Self {
        Self {
            files: Vec::new(),
            manifest: Manifest { format: Self::FORMAT, version: 1, ..Manifest::default() },
        }
    }

    #[cfg(test)]
    pub(crate) fn failed(&self) -> Vec<&'static str> {
        self.manifest.checks.iter().filter(|check| !check.ok).map(|check| check.name).collect()
    }

    pub(crate) fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.files.push((name.to_owned(), bytes.into()));
    }

    pub(crate) fn note(&mut self, key: &str, value: Value) {
        self.manifest.details.insert(key.to_owned(), value);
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

    pub(crate) fn finish(mut self, options: &ExportOptions) -> Self {
        let entry = |(name, bytes): &(String, Vec<u8>)| FileEntry {
            name: name.clone(),
            bytes: bytes.len(),
            sha256: Self::digest(bytes),
        };
        self.manifest.files = self.files.iter().map(entry).collect();
        self.manifest.ok = self.manifest.checks.iter().all(|check| check.ok);
        let name = match options.shard {
            _ if options.target.is_folder() => Self::MANIFEST.to_owned(),
            Some([own, all]) => format!("{}.{own}-of-{all}.{}", options.name, Self::MANIFEST),
            None => format!("{}.{}", options.name, Self::MANIFEST),
        };
        let text = format!("{:#}\n", serde_json::json!(self.manifest));
        self.add(&name, text);
        self
    }
}

impl Manifest {
    /// What failed, if anything did.
    pub fn breach(&self) -> Option<String> {
        let failed = self.checks.iter().filter(|check| !check.ok);
        let failed = Vec::from_iter(failed.map(|check| format!("{}: {}", check.name, check.found)));
        (!self.ok).then(|| format!("the export failed its own checks ({})", failed.join("; ")))
    }
}

/// The greatest difference between two lists of heights; infinite if one is short or holds a NaN.
pub(crate) fn greatest_error(land: &[f32], read: impl ExactSizeIterator<Item = f64>) -> f64 {
    let start = if land.len() == read.len() { 0.0 } else { f64::INFINITY };
    let errors = land.iter().zip(read).map(|(&own, read)| (f64::from(own) - read).abs());
    errors.fold(start, |most, error| if error.is_nan() { f64::INFINITY } else { most.max(error) })
}

/// What float32 and rounded settings may add to the error of heights in this range.
pub(crate) fn rounding([low, high]: [f64; 2]) -> f64 {
    low.abs().max(high.abs()) * 2.5e-7 + 1e-5
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_and_broken_heights_are_infinitely_wrong() {
        assert_eq!(greatest_error(&[1.0, 2.0], [1.0, 2.5].into_iter()), 0.5);
        assert_eq!(greatest_error(&[1.0, 2.0], [1.0].into_iter()), f64::INFINITY);
        assert_eq!(greatest_error(&[1.0, 2.0], [f64::NAN, 2.0].into_iter()), f64::INFINITY);
    }
}
