//! An earlier export as it lies on the disk.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::heights::rounding;

pub(crate) struct SavedExport {
    pub manifest: Value,
    /// Those of the manifest's that could be read.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl SavedExport {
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
