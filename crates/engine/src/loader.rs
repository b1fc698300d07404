//! Makes everything slow that a document needs: its land, its models and its placed layers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use burysu_scene::Document;
use burysu_world::{Land, Quality};

use crate::device::{DeviceProvider, PerDevice};
use crate::error::EngineError;
use crate::objects::{ModelStore, ResourceCache, SceneQuery};
use crate::terrains::Terrains;

/// The frame that objects are fitted into while no picture is shown.
const USUAL_ASPECT: f32 = 16.0 / 9.0;

/// Requests and viewports share it, so that neither builds again what the other has.
pub(crate) struct SceneLoader {
    pub device: DeviceProvider,
    pub terrains: Terrains,
    pub models: ModelStore,
    /// Of the picture that the user sees.
    pub aspect: Cell<f32>,
    /// The last cache that was made, whose resources the next can take over.
    latest: PerDevice<RefCell<Rc<ResourceCache>>>,
}

impl Default for SceneLoader {
    fn default() -> Self {
        let device = DeviceProvider::default();
        Self {
            terrains: Terrains::new(device.clone()),
            device,
            models: ModelStore::default(),
            aspect: Cell::new(USUAL_ASPECT),
            latest: PerDevice::default(),
        }
    }
}

impl SceneLoader {
    /// The slow parts of what stands on `land`. Whatever `in_use` holds is not made again.
    pub async fn prepare(
        &self,
        document: &Document,
        land: &Land,
        in_use: &ResourceCache,
    ) -> Result<Rc<ResourceCache>, EngineError> {
        let latest = self.latest.get_or_make(&self.device.open().await?, RefCell::default);
        let earlier = latest.borrow().clone();
        let resources = Rc::new(
            ResourceCache::of(document, land, &self.terrains, &self.models, &[in_use, &earlier]).await?,
        );
        latest.replace(resources.clone());
        self.models.trim(document);
        Ok(resources)
    }

    /// The document's geometry, all finished.
    pub async fn query(&self, document: &Document) -> Result<SceneQuery, EngineError> {
        let land = self.terrains.land(document, Quality::Full).await?;
        let resources = self.prepare(document, &land, &ResourceCache::default()).await?;
        Ok(SceneQuery { land, resources, aspect: self.aspect.get() })
    }

    /// Whether the imported land and the models can be read. A bare command can bring in any bytes as either.
    pub fn check_assets(&self, document: &Document) -> Result<(), EngineError> {
        self.terrains.check(document)?;
        self.models.check_all(document)
    }
}
