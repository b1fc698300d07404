//! What each operation does to the land, a file for each. Their parameters are in the scene crate's `stage.rs`.

mod bedding;
mod divides;
mod drainage;
mod dunes;
mod erosion;
mod floodplains;
mod geology;
mod gullies;
mod ravines;
mod refine;
mod sculpt;
mod shaping;
mod streams;
mod terrace;

use burysu_scene::Operation;

pub use bedding::BeddingParams;
pub use erosion::ErosionParams;
pub use gullies::GullyParams;
pub(crate) use sculpt::lay_strokes;
pub(crate) use shaping::Shaping;

/// `None` for a sculpt stage, whose work is its strokes.
pub(crate) fn shaping(operation: &Operation) -> Option<&dyn Shaping> {
    Some(match operation {
        Operation::Sculpt(_) => return None,
        Operation::Drainage(drainage) => drainage,
        Operation::Bedding(bedding) => bedding,
        Operation::Gullies(gullies) => gullies,
        Operation::Erosion(erosion) => erosion,
        Operation::Terrace(terrace) => terrace,
        Operation::Dunes(dunes) => dunes,
        Operation::Geology(geology) => geology,
        Operation::Divides(divides) => divides,
        Operation::Ravines(ravines) => ravines,
        Operation::Floodplains(floodplains) => floodplains,
        Operation::Refine(refine) => refine,
    })
}
