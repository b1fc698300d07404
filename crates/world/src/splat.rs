//! Reads back the terrain's colours and layer weights, for exports.

use burysu_gpu::{Batch, Kernel, Uniform, Wgsl, bind_group, uniform, vec2f, wgsl};
use glam::Vec2;

use crate::error::WorldError;
use crate::frame::SITE;
use crate::view::View;
use crate::world::World;

static SPLAT: Wgsl = wgsl!("splat.wgsl", SITE, STRIP, SPLAT_BINDINGS);

/// Rows in one submit, which a small GPU finishes promptly.
const STRIP_ROWS: u32 = 128;

uniform! {
    /// Some rows of a splat map.
    struct Strip in STRIP {
        cells: vec2f,
        top: u32,
        footprint: f32,
    }
}

bind_group! {
    struct SplatBindings in SPLAT_BINDINGS for Kernels {
        strip: Uniform("Strip"),
        texels: StorageMut("array<vec2u>"),
    }
}

/// The terrain's material over a grid that runs from corner to corner, row by row from the north.
#[derive(Default)]
pub struct SplatMap {
    /// sRGB, and 255.
    pub colours: Vec<[u8; 4]>,
    /// The shares of rock, soil, cover and cap, which sum to 255.
    pub weights: Vec<[u8; 4]>,
}

/// The view's material on the world's terrain, at so many columns and rows.
pub async fn splat_map(
    world: &World,
    view: &View,
    [columns, rows]: [u32; 2],
) -> Result<SplatMap, WorldError> {
    let gpu = world.gpu();
    let frame = world.bind_ground(view)?;
    let cells = Vec2::new(columns as f32, rows as f32) - 1.0;
    let footprint = (world.land()?.main.field.grid.extent() / cells).max_element();
    let texels = gpu.storage("splat map", 8 * u64::from(columns * STRIP_ROWS));
    let kernel = Kernel::new(&SPLAT, "write_splat");
    let mut map = SplatMap::default();
    map.colours.reserve_exact(columns as usize * rows as usize);
    map.weights.reserve_exact(columns as usize * rows as usize);
    for top in (0..rows).step_by(STRIP_ROWS as usize) {
        let strip = Strip { cells: cells.into(), top, footprint };
        let own = SplatBindings { strip: strip.bytes(), texels: &texels }.bind(gpu);
        let lines = STRIP_ROWS.min(rows - top);
        let mut batch = Batch::new(gpu);
        batch.dispatch(&kernel, [columns, lines], &[&frame, &own]);
        batch.submit();
        let read = gpu.read::<[[u8; 4]; 2]>(&texels).await?;
        map.colours.extend(read[..(columns * lines) as usize].iter().map(|texel| texel[0]));
        map.weights.extend(read[..(columns * lines) as usize].iter().map(|texel| texel[1]));
    }
    Ok(map)
}
