//! Memory dots: cameras and skies that are kept with the scene.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    pub cameras: BTreeMap<u8, Camera>,
    pub skies: BTreeMap<u8, Sky>,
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
