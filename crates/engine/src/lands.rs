//! Turns a document's terrain into heights, opening the GPU and unpacking imports on demand.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use burysu_formats::unpack_grid;
use burysu_gpu::{Gpu, GpuError, LandBuilder, Quality};
use burysu_muse::{Ground, Outcome};
use burysu_scene::{AssetId, Document, Material, SceneError, Terrain};
use burysu_terrain::{Heightfield, Survey, sketch};

use crate::EngineError;

pub(crate) struct Device {
    pub gpu: Gpu,
    pub builder: LandBuilder,
}

#[derive(Default)]
pub(crate) struct Lands {
    device: RefCell<Option<Rc<Device>>>,
    survey: RefCell<Option<(AssetId, Arc<Survey>)>>,
    /// Set when the device failed under a console line, which can report only text.
    pub has_failed: Cell<bool>,
}

/// A terrain without what only colours it or grows on it: equal shapes have equal heights.
pub(crate) fn shape_of(terrain: &Terrain) -> Terrain {
    Terrain { material: Material::default(), plants: Default::default(), ..terrain.clone() }
}

impl Lands {
    pub async fn device(&self) -> Result<Rc<Device>, GpuError> {
        if let Some(device) = self.healthy_device() {
            return Ok(device);
        }
        let gpu = Gpu::open().await?;
        // A viewport and a request may both have been waiting for a device; they must end up with the same one.
        let device =
            self.healthy_device().unwrap_or_else(|| Rc::new(Device { builder: LandBuilder::new(&gpu), gpu }));
        self.device.replace(Some(device.clone()));
        Ok(device)
    }

    fn as_text(&self, error: &EngineError) -> SceneError {
        self.has_failed.set(matches!(error, EngineError::Gpu(_)));
        SceneError(error.to_string())
    }

    fn healthy_device(&self) -> Option<Rc<Device>> {
        self.device.borrow().clone().filter(|device| device.gpu.check().is_ok())
    }

    /// The stored values of the main terrain's import.
    pub fn survey(&self, document: &Document) -> Result<Option<Arc<Survey>>, EngineError> {
        let Some(source) = &document.terrain().source else { return Ok(None) };
        let cached = self.survey.borrow().clone().filter(|(id, _)| *id == source.grid);
        let survey = match cached {
            Some((_, survey)) => survey,
            None => {
                let packed = document.asset(&source.grid).map_or(&[][..], |asset| asset.bytes());
                let (columns, rows, samples) = unpack_grid(packed)?;
                Arc::new(Survey { columns, rows, samples })
            }
        };
        if [survey.columns, survey.rows] != [source.columns, source.rows] {
            return Err(EngineError::Input(
                "the imported land is not the size that the document says".to_owned(),
            ));
        }
        self.survey.replace(Some((source.grid.clone(), survey.clone())));
        Ok(Some(survey))
    }

    /// The finished heights of `terrain`, which is the document's own or a variation of it.
    pub async fn heights(
        &self,
        document: &Document,
        terrain: &Terrain,
    ) -> Result<Arc<Heightfield>, EngineError> {
        let survey = self.survey(document)?;
        Ok(self.device().await?.builder.main(terrain, survey.as_deref(), Quality::Full).await?.field)
    }
}

impl Ground for Lands {
    async fn finished(&self, document: &Document) -> Result<Arc<Heightfield>, SceneError> {
        self.heights(document, document.terrain()).await.map_err(|error| self.as_text(&error))
    }

    async fn canopy(&self, document: &Document) -> Result<Option<Heightfield>, SceneError> {
        self.woods(document).await.map_err(|error| self.as_text(&error))
    }

    async fn audit(&self, document: &Document) -> Result<Outcome, SceneError> {
        self.audit_plants(document).await.map_err(|error| self.as_text(&error))
    }

    async fn sketch(&self, document: &Document) -> Result<Arc<Heightfield>, SceneError> {
        let survey = self.survey(document).map_err(|error| SceneError(error.to_string()))?;
        Ok(Arc::new(sketch(document.terrain(), survey.as_deref()).await))
    }
}
