//! An earlier export as it lies on the disk.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::heights::rounding;
use crate::tiles::layout::Tile;

/// Gives a file that lies beside the manifest.
pub(crate) type FileReader<'a> = &'a (dyn Fn(&str) -> io::Result<Vec<u8>> + Sync);

pub(crate) struct SavedExport<'a> {
    pub manifest: Value,
    /// Those of the manifest's that could be read. Tiles are too many to hold.
    pub files: BTreeMap<String, Vec<u8>>,
    pub reader: FileReader<'a>,
}

impl SavedExport<'_> {
    /// A file, whether it is held or not.
    pub fn read(&self, name: &str) -> Result<Cow<'_, [u8]>, ExportError> {
        let unreadable =
            |error: io::Error| ExportError::Unreadable { name: name.to_owned(), cause: error.to_string() };
        self.file(name).map(Cow::from).or_else(|_| (self.reader)(name).map(Cow::from).map_err(unreadable))
    }

    /// The tiles whose files it has, and how many there are in all. A shard lists every tile, but holds only some.
    pub fn own_tiles(&self) -> Result<(Vec<Tile>, usize), ExportError> {
        let names = BTreeSet::from_iter(self.list("files").iter().filter_map(|file| file["name"].as_str()));
        let mut tiles = self.get::<Option<Vec<Tile>>>("tiles")?.unwrap_or_default();
        let count = tiles.len();
        tiles.retain(|tile| tile.files.first().is_some_and(|name| names.contains(name.as_str())));
        Ok((tiles, count))
    }

    pub fn file(&self, name: &str) -> Result<&[u8], ExportError> {
        let missing = || ExportError::Unreadable { name: name.to_owned(), cause: "it is missing".to_owned() };
        self.files.get(name).map(Vec::as_slice).ok_or_else(missing)
    }

    /// The name and the bytes of the first file that ends in one of these.
    pub fn file_ending(&self, endings: &[&str]) -> Result<(&str, &[u8]), ExportError> {
        let mut names = self.list("files").iter().filter_map(|entry| entry["name"].as_str());
        let name = names.find(|name| endings.iter().any(|ending| name.to_lowercase().ends_with(ending)));
        let name =
            name.ok_or_else(|| ExportError::NotAManifest(format!("it lists no {} file", endings[0])))?;
        Ok((name, self.file(name)?))
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<T, ExportError> {
        T::deserialize(&self.manifest[key])
            .map_err(|error| ExportError::NotAManifest(format!("its {key} is wrong: {error}")))
    }

    /// Empty if the manifest has none.
    pub fn list(&self, key: &str) -> &[Value] {
        self.manifest[key].as_array().map_or(&[], Vec::as_slice)
    }

    /// Checks heights that were read against the manifest's range, which they may miss by `allowed` metres.
    /// A share of the land need only lie within it.
    pub fn check_range(
        &self,
        heights: impl Iterator<Item = f64>,
        allowed: f64,
        is_whole: bool,
        bundle: &mut Bundle,
    ) -> Result<(), ExportError> {
        let range @ [low, high] = self.get::<[f64; 2]>("range_m")?;
        let widened = |[least, most]: [f64; 2], height: f64| match height.is_finite() {
            true => [least.min(height), most.max(height)],
            false => [f64::NEG_INFINITY, f64::INFINITY],
        };
        let [least, most] = heights.fold([f64::INFINITY, f64::NEG_INFINITY], widened);
        let beyond = [low - least, most - high].map(|error| if is_whole { error.abs() } else { error });
        let found =
            format!("they run from {least:.3} to {most:.3} m, and the manifest says {low:.3} to {high:.3}");
        bundle.check("heights", beyond.iter().all(|&error| error <= allowed + rounding(range)), found);
        Ok(())
    }
}
