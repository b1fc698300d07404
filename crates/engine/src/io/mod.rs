//! Files in and out.

mod embedded_scene;
mod export;
mod export_objects;
mod export_plants;
mod import;
mod import_settings;
mod kind;
mod open;
mod reimport;
mod save;
mod surface;

pub use burysu_export::{Bundle, ExportOptions, Manifest, Map, Target};
use burysu_formats::{FormatError, Sidecars};
use burysu_tasks::LocalBoxFuture;
pub use embedded_scene::{EmbeddedContents, Embedding};
pub use import::ImportPlan;
pub use import_settings::ImportSettings;
pub use kind::InputKind;
pub use save::is_unedited_transcript;
pub use surface::ObjectMesh;

use crate::lands::Lands;
use crate::{Engine, EngineError};

/// In the browser the readers of elevation files and models are a later download, so nothing that the first one runs may call them.
pub(crate) const READS_ELSEWHERE: bool = cfg!(target_arch = "wasm32");

/// Plans the import of a file by its name, with the settings of an `import` line.
pub type Importer =
    Box<dyn Fn(&str, &[(String, String)]) -> LocalBoxFuture<'static, Result<ImportPlan, String>>>;

impl Engine {
    /// Has elevation files read somewhere else, as the page does in a worker.
    pub fn import_with(&self, importer: Importer) {
        self.0.lands.importer.replace(Some(importer));
    }
}

impl Lands {
    /// The files that belong to an elevation file, where files can be read.
    fn sidecars(&self, file: &str, bytes: &[u8]) -> Result<Sidecars, FormatError> {
        match self.files.borrow().as_ref() {
            Some(read) => Sidecars::find(file, bytes, |path| read(path, None)),
            None => Ok(Sidecars::default()),
        }
    }

    pub(crate) async fn plan_import(
        &self,
        file: &str,
        settings: &[(String, String)],
    ) -> Result<ImportPlan, EngineError> {
        let elsewhere = self.importer.borrow().as_ref().map(|importer| importer(file, settings));
        if let Some(plan) = elsewhere {
            return plan.await.map_err(EngineError::Input);
        }
        match self.files.borrow().as_ref() {
            Some(read) if !READS_ELSEWHERE => {
                let settings = ImportSettings::parse(settings)?;
                let bytes = read(file, None).map_err(|error| EngineError::Input(error.to_string()))?;
                ImportPlan::of(file, &bytes, &self.sidecars(file, &bytes)?, &settings)
            }
            _ => Err(EngineError::Input("files cannot be read here".to_owned())),
        }
    }
}
