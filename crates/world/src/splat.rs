//! Reads back the terrain's colours and layer weights, for exports.

use burysu_gpu::{Batch, Kernel, Uniform, Wgsl, bind_group, switches, uniform, vec2f, wgsl};
use glam::Vec2;

use crate::error::WorldError;
use crate::frame::SITE;
use crate::land::textures::BANKS;
use crate::view::View;
use crate::world::World;

static SPLAT: Wgsl = wgsl!("splat.wgsl", SITE, BANKS, STRIP, SPLAT_BINDINGS);

/// Rows in one submit, which a small GPU finishes promptly.
const STRIP_ROWS: u32 = 128;

uniform! {
    /// Some rows of a splat map.
    struct Strip in STRIP {
        cells: vec2f,
        top: u32,
        footprint: f32,
        rows: u32,
        /// Each texel is a colour, and then so many words of weights.
        maps: u32,
        spare: vec2f,
    }
}

bind_group! {
    struct SplatBindings in SPLAT_BINDINGS for Kernels {
        strip: Uniform("Strip"),
        texels: StorageMut("array<u32>"),
    }
}

/// The terrain's material over a grid that runs from corner to corner, row by row from the north.
#[derive(Default)]
pub struct SplatMap {
    /// sRGB, and 255.
    pub colours: Vec<[u8; 4]>,
    /// The layers' shares, which sum to 255: a map of rock, soil, cover and cap, and then the custom layers four to a map.
    pub weights: Vec<Vec<[u8; 4]>>,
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
    let list = &world.scene().source.material_layers;
    let maps = list.splat_maps();
    let texels = gpu.storage("splat map", 4 * (1 + maps as u64) * u64::from(columns * STRIP_ROWS));
    let prelude = switches(&[("HAS_LAYER_LIST", !list.is_plain())]) + &world.cuts().prelude();
    let kernel = Kernel::with_prelude(&SPLAT, "write_splat", prelude);
    let blank = || Vec::with_capacity(columns as usize * rows as usize);
    let mut map = SplatMap { colours: blank(), weights: (0..maps).map(|_| blank()).collect() };
    for top in (0..rows).step_by(STRIP_ROWS as usize) {
        let lines = STRIP_ROWS.min(rows - top);
        let strip =
            Strip { cells: cells.into(), top, footprint, rows: lines, maps: maps as u32, ..Strip::default() };
        let own = SplatBindings { strip: strip.bytes(), texels: &texels }.bind(gpu);
        let mut batch = Batch::new(gpu);
        batch.dispatch(&kernel, [columns, lines], &[&frame, &own]);
        batch.submit();
        let read = gpu.read::<[u8; 4]>(&texels).await?;
        for (word, whole) in [&mut map.colours].into_iter().chain(&mut map.weights).enumerate() {
            whole.extend(read[word..].iter().step_by(1 + maps).take((columns * lines) as usize));
        }
    }
    Ok(map)
}
