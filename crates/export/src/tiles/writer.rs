//! Writes a shard's tiles, and then the manifest that lists them.

use std::sync::Arc;

use burysu_tasks::parallel;
use burysu_terrain::{Grid, Window};
use serde_json::json;

use super::cut::tile_scene;
use super::layout::Tile;
use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::plan::ExportPlan;
use crate::scene::{ExportScene, MaterialMaps};
use crate::target::Tiling;

/// Tiles are written side by side while they have no more samples than this among them.
const SAMPLES_AT_ONCE: usize = 1 << 24;
/// A scene's tile has pictures and models too, however few its samples.
const LEAST_SAMPLES_IN_SCENE: usize = 1 << 22;

pub struct TileWriter<'a> {
    plan: &'a ExportPlan,
    tiling: &'static Tiling,
    whole: ExportScene,
    /// Of all the tiles together.
    grid: Grid,
    range: (f32, f32),
    tiles: Vec<Tile>,
    /// The shard's tiles that are still to write, the next one last.
    waiting: Vec<Tile>,
    written: usize,
    /// The manifest of the whole, so far.
    index: Bundle,
}

impl<'a> TileWriter<'a> {
    /// `None` unless the plan is for tiles.
    pub fn new(plan: &'a ExportPlan, grid: Grid, mut whole: ExportScene) -> Option<Self> {
        let (tiling, options) = (plan.target.tiling.as_ref()?, plan.options());
        let counts @ [across, down] = options.tiles?;
        let mut index = plan.begin(&mut whole, grid);
        let [columns, rows] = grid.sides().map(|side| side - 1);
        index.manifest.warnings.extend((columns % across + rows % down > 0).then(|| {
            format!("{columns}x{rows} cells do not divide into {across}x{down} equal tiles, so some tiles have one sample more")
        }));
        let named = |tile: Tile| Tile { files: (tiling.files)(&whole, options, &tile), ..tile };
        let tiles = Vec::from_iter(Tile::all(grid, counts).map(named));
        let [shard, shards] = options.shard.unwrap_or([1, 1]).map(|number| number as usize);
        let waiting = tiles.iter().skip(shard - 1).step_by(shards).rev().cloned().collect();
        Some(Self {
            plan,
            tiling,
            range: whole.field.range(),
            whole,
            grid,
            tiles,
            waiting,
            written: 0,
            index,
        })
    }

    /// How many of the shard's tiles are written, and of how many.
    pub fn progress(&self) -> [usize; 2] {
        [self.written, self.written + self.waiting.len()]
    }

    /// The tiles to write next. There are none once all are written.
    pub fn next_tiles(&mut self) -> Vec<Tile> {
        let least = if self.plan.target.is_scene() { LEAST_SAMPLES_IN_SCENE } else { 1 };
        let samples = (self.tiles[0].window().sides - 1).element_product() as usize;
        let count = (SAMPLES_AT_ONCE / samples.max(least)).max(1);
        self.waiting.drain(self.waiting.len().saturating_sub(count)..).rev().collect()
    }

    /// The pixels that a tile needs of the material's maps, at the size of the textures and then at each sample:
    /// the columns and rows of the whole, and its part of those.
    pub fn material_windows(&self, tile: &Tile) -> [Option<([u32; 2], Window)>; 2] {
        let (grid, window) = (self.grid, tile.window());
        let sides = match self.plan.target.is_scene() {
            true => self
                .plan
                .material_sides(window.grid(grid))
                .zip(self.plan.options().tiles)
                .map(|(own, counts)| [0, 1].map(|axis| (own[axis] - 1) * counts[axis] + 1)),
            false => self.plan.material_sides(grid),
        };
        let sampled =
            Some(grid.sides()).filter(|&own| self.plan.needs_sampled_material() && Some(own) != sides);
        [sides, sampled]
            .map(|sides| sides.and_then(|sides| Some((sides, window.scaled(grid.sides(), sides)?))))
    }

    /// Each tile's files. Those of a folder end with a manifest of their own.
    pub fn write(
        &mut self,
        tiles: Vec<(Tile, [Arc<MaterialMaps>; 2])>,
    ) -> Result<Vec<(Tile, Bundle)>, ExportError> {
        let bundles = parallel::map(tiles, |(tile, materials)| {
            let scene = tile_scene(&self.whole, (self.grid, self.range), &tile, materials);
            Ok::<_, ExportError>((tile, self.plan.write(scene)?))
        });
        let mut bundles = Result::<Vec<_>, _>::from_iter(bundles)?;
        for (tile, bundle) in &mut bundles {
            self.written += 1;
            self.index.check_tile(&tile.name(), &bundle.manifest.checks, self.written);
            match self.plan.target.is_folder() {
                true => self.index.list(&tile.files[0], &bundle.files.last().expect("there is a manifest").1),
                false => self.index.list_files_of(bundle),
            }
        }
        Ok(bundles)
    }

    /// The manifest, and for the first shard whatever belongs to no tile.
    pub fn finish(self) -> Result<Bundle, ExportError> {
        let Self { plan, tiling, whole, tiles, mut index, .. } = self;
        let shard = plan.options().shard.unwrap_or([1, 1]);
        if whole.subdivided.is_some() {
            index.note("subdivided_from", json!(whole.field.grid.sides()));
        }
        // Shards fit together only if they were cut from the same land.
        index.note("land_sha256", Bundle::digest(bytemuck::cast_slice(&whole.field.heights)).into());
        index.note("shard", json!(shard));
        index.note("tiles", json!(tiles));
        let credit = whole.credit.clone();
        (tiling.write_whole)(whole, plan.options(), &tiles, &mut index)?;
        if shard[0] > 1 {
            index.files.clear();
        }
        Ok(index.finish(&plan.manifest_name(), credit.as_deref()))
    }
}
