//! A model as a document stores it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::AssetId;

/// A glTF, GLB or OBJ file as it was imported.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelFile {
    pub name: String,
    pub file: AssetId,
    /// The buffers, materials and pictures that it names, by their paths.
    #[serde(default)]
    pub siblings: BTreeMap<String, AssetId>,
}
