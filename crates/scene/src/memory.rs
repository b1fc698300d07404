//! Memory dots: cameras and skies that are kept with the scene.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Camera, Document, SceneError, Sky};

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

impl Document {
    pub(crate) fn remember(&mut self, what: Remembered, slot: u8) -> Result<(), SceneError> {
        if !(1..=MEMORY_SLOTS).contains(&slot) {
            return Err(SceneError(format!("there is no memory {slot}; they run from 1 to {MEMORY_SLOTS}")));
        }
        match what {
            Remembered::Camera => drop(self.memory.cameras.insert(slot, self.camera)),
            Remembered::Sky => drop(self.memory.skies.insert(slot, self.sky)),
        }
        Ok(())
    }

    pub(crate) fn recall(&mut self, what: Remembered, slot: u8) -> Result<(), SceneError> {
        let empty = || SceneError(format!("{} memory {slot} is empty", what.word()));
        match what {
            Remembered::Camera => self.camera = *self.memory.cameras.get(&slot).ok_or_else(empty)?,
            Remembered::Sky => self.sky = *self.memory.skies.get(&slot).ok_or_else(empty)?,
        }
        Ok(())
    }

    pub(crate) fn forget(&mut self, what: Remembered, slot: u8) {
        match what {
            Remembered::Camera => drop(self.memory.cameras.remove(&slot)),
            Remembered::Sky => drop(self.memory.skies.remove(&slot)),
        }
    }
}
