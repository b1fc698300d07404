//! An export in tiles, whose maps are painted a tile at a time.

use std::sync::Arc;

use burysu_export::{Bundle, ExportPlan, MaterialMaps, Tile, TileWriter};
use burysu_scene::Document;
use burysu_tasks::report_progress;
use burysu_world::World;

use super::gather::{gather, material_maps};
use crate::error::EngineError;
use crate::loader::SceneLoader;

pub struct TiledExport<'a> {
    plan: &'a ExportPlan,
    document: Document,
    /// If the tiles have maps of the material.
    world: Option<World>,
    pub writer: TileWriter<'a>,
}

impl<'a> TiledExport<'a> {
    /// Builds all that the tiles share. `None` unless the plan is for tiles.
    pub(crate) async fn begin(
        loader: &SceneLoader,
        document: &Document,
        plan: &'a ExportPlan,
    ) -> Result<Option<Self>, EngineError> {
        if !plan.is_tiled() {
            return Ok(None);
        }
        let grid = plan.foresee(document)?;
        let (whole, world) = gather(loader, document, plan).await?;
        Ok(TileWriter::new(plan, grid, whole).map(|writer| Self {
            plan,
            document: document.clone(),
            world,
            writer,
        }))
    }

    /// The files of the next few tiles, or none once all are written.
    pub async fn next_tiles(&mut self) -> Result<Vec<(Tile, Bundle)>, EngineError> {
        let [written, all] = self.writer.progress();
        report_progress("Writing the tiles", written as f32 / all.max(1) as f32);
        let mut tiles = Vec::new();
        for tile in self.writer.next_tiles() {
            let mut materials: [Arc<MaterialMaps>; 2] = Default::default();
            if let (Some(world), [Some(usual), sampled]) = (&self.world, self.writer.material_windows(&tile))
            {
                materials.fill(
                    material_maps(world, &self.document, usual, self.plan.needs_material_details()).await?,
                );
                if let Some(sampled) = sampled {
                    materials[1] = material_maps(world, &self.document, sampled, false).await?;
                }
            }
            tiles.push((tile, materials));
        }
        Ok(self.writer.write(tiles)?)
    }

    /// All of it at once, for as much as fits in memory.
    pub(super) async fn into_bundle(mut self) -> Result<Bundle, EngineError> {
        let mut files = Vec::new();
        while let tiles = self.next_tiles().await?
            && !tiles.is_empty()
        {
            for (tile, bundle) in tiles {
                let folder = if self.plan.target.is_folder() { tile.name() + "/" } else { String::new() };
                files
                    .extend(bundle.files.into_iter().map(|(name, bytes)| (format!("{folder}{name}"), bytes)));
            }
        }
        let mut bundle = self.writer.finish()?;
        bundle.files.splice(..0, files);
        Ok(bundle)
    }
}
