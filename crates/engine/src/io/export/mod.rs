//! Builds what an export needs of the scene, and hands it to the export crate.

mod gather;
mod ground_cover;
mod look;
mod objects;
mod plants;
mod tiles;
mod wild;

use burysu_export::{Bundle, ExportPlan};
use burysu_scene::Document;
use burysu_tasks::report_progress;

use self::gather::gather;
pub use self::tiles::TiledExport;
use crate::error::EngineError;
use crate::loader::SceneLoader;

pub(crate) async fn export(
    loader: &SceneLoader,
    document: &Document,
    plan: &ExportPlan,
) -> Result<Bundle, EngineError> {
    if let Some(tiles) = TiledExport::begin(loader, document, plan).await? {
        return tiles.into_bundle().await;
    }
    plan.foresee(document)?;
    let (scene, _) = gather(loader, document, plan).await?;
    report_progress("Writing and checking the files", 0.9);
    Ok(plan.write(scene)?)
}
