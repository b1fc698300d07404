//! The record of what a shared copy lacks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a shared copy lacks of the scene that it was made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LeftOut {
    /// The main terrain was imported or shaped by an image, and level ground stands in its place.
    pub land: bool,
    /// Models, layers and further terrains that were in view, and need an imported file.
    pub imported_objects: u32,
    pub hidden_objects: u32,
    /// Those of material layers and image masks, on terrains that are otherwise whole.
    #[serde(skip_serializing_if = "is_zero")]
    pub pictures: u32,
}

impl LeftOut {
    pub fn is_nothing(&self) -> bool {
        *self == Self::default()
    }
}

impl std::fmt::Display for LeftOut {
    /// Such as "its imported land and 2 hidden objects".
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let counted = |count: u32, noun: &str| match count {
            0 => None,
            1 => Some(format!("1 {noun}")),
            _ => Some(format!("{count} {noun}s")),
        };
        let parts = [
            self.land.then(|| "its imported land".to_owned()),
            counted(self.imported_objects, "imported object"),
            counted(self.pictures, "picture"),
            counted(self.hidden_objects, "hidden object"),
        ];
        match Vec::from_iter(parts.into_iter().flatten()).as_slice() {
            [] => write!(formatter, "nothing"),
            [only] => write!(formatter, "{only}"),
            [others @ .., last] => write!(formatter, "{} and {last}", others.join(", ")),
        }
    }
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}
