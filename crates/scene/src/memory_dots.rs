//! Memory dots: cameras and skies that are kept with the scene.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Camera, Sky};

/// How many cameras, and how many skies, a scene remembers. They are numbered from 1.
pub const MEMORY_SLOTS: u8 = 6;

choice! {
    /// What a memory dot holds.
    pub enum Remembered {
        Camera = "camera",
        Sky = "sky",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Memory {
    #[serde(deserialize_with = "by_slot")]
    pub cameras: BTreeMap<u8, Camera>,
    #[serde(deserialize_with = "by_slot")]
    pub skies: BTreeMap<u8, Sky>,
}

/// Inside a tagged command, serde no longer turns JSON's keys into numbers by itself.
fn by_slot<'de, D: Deserializer<'de>, T: Deserialize<'de>>(map: D) -> Result<BTreeMap<u8, T>, D::Error> {
    let numbered = |(key, value): (String, T)| match key.parse() {
        Ok(slot @ 1..=MEMORY_SLOTS) => Ok((slot, value)),
        _ => Err(D::Error::custom(format!("memory dots run from 1 to {MEMORY_SLOTS}"))),
    };
    BTreeMap::deserialize(map)?.into_iter().map(numbered).collect()
}
