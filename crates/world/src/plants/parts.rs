//! What both renderers need to show a placed plant: its pose, and the look of its parts.

use burysu_gpu::{Wgsl, constants, wgsl};
use burysu_vegetation::Part;

use crate::frame::FRAME;
use crate::shading::{NOISE, STONE};

/// `PosedPlant`, and how it is packed.
pub static POSED: Wgsl = wgsl!("posed.wgsl", NOISE);
/// `part_surface`.
pub static PARTS: Wgsl = wgsl!("parts.wgsl", FRAME, STONE, PART_NUMBERS);

constants! {
    pub in PART_NUMBERS {
        PART_LEAF = 0,
        PART_NEEDLE = 1,
        PART_PLAIN = 2,
        /// All after this one are wood.
        PART_STONE = 3,
        PART_SCALY_BARK = 4,
        PART_FURROWED_BARK = 5,
        PART_SMOOTH_BARK = 6,
        PART_PAPERY_BARK = 7,
        PART_RINGED_BARK = 8,
        PART_DEAD_WOOD = 9,
    }
}

/// As shaders know it.
pub fn number_of(part: Part) -> u32 {
    match part {
        Part::Leaf => PART_LEAF,
        Part::Needle => PART_NEEDLE,
        Part::Plain => PART_PLAIN,
        Part::Stone => PART_STONE,
        Part::ScalyBark => PART_SCALY_BARK,
        Part::FurrowedBark => PART_FURROWED_BARK,
        Part::SmoothBark => PART_SMOOTH_BARK,
        Part::PaperyBark => PART_PAPERY_BARK,
        Part::RingedBark => PART_RINGED_BARK,
        Part::DeadWood => PART_DEAD_WOOD,
    }
}
