//! The ground's colours and the shares of its layers, over a grid.

use burysu_gpu::{Wgsl, wgsl};
use burysu_terrain::Window;
use glam::Vec2;

use super::strips::{Bake, STRIPS, Strip};
use crate::error::WorldError;
use crate::frame::SITE;
use crate::land::textures::BANKS;
use crate::view::View;
use crate::world::World;

static SPLAT: Wgsl = wgsl!("splat.wgsl", SITE, BANKS, STRIPS);

/// The terrain's material over a grid that runs from corner to corner, row by row from the north.
#[derive(Default)]
pub struct SplatMap {
    /// sRGB, and 255.
    pub colours: Vec<[u8; 4]>,
    /// The layers' shares, which sum to 255: a map of rock, soil, cover and cap, and then the custom layers four to a map.
    pub weights: Vec<Vec<[u8; 4]>>,
    /// The share of the ground that each [`super::Detail`] takes from the layers. Empty unless it was asked for.
    pub details: Vec<[u8; 4]>,
    /// The true ground's normal east and north, the share of the sky that it sees, and how far it is clear of roads,
    /// pads and fresh water: 128 at their edge, and 16 more for each metre. Likewise.
    pub relief: Vec<[u8; 4]>,
}

/// A window of the view's material, at so many columns and rows in all. `span` is 1 for the terrain, and more to take in its surround.
pub async fn splat_map(
    world: &World,
    view: &View,
    (sides, window): ([u32; 2], Window),
    span: f32,
    has_details: bool,
) -> Result<SplatMap, WorldError> {
    let extent: Vec2 = world.land()?.main.field.grid.extent() * span;
    let maps = world.scene().source.material_layers.splat_maps();
    let bake = Bake {
        module: &SPLAT,
        entry: if has_details { "bake_detailed_splat" } else { "bake_splat" },
        planes: 1 + maps + if has_details { 2 } else { 0 },
        strip: Strip {
            sides: window.sides.into(),
            first: window.first.into(),
            whole: sides,
            extent: extent.into(),
            subject: maps as u32,
            ..Strip::default()
        },
    };
    let mut planes = bake.run(world, &world.bind_ground(view)?).await?.into_iter();
    Ok(SplatMap {
        colours: planes.next().unwrap_or_default(),
        weights: planes.by_ref().take(maps).collect(),
        details: planes.next().unwrap_or_default(),
        relief: planes.next().unwrap_or_default(),
    })
}
