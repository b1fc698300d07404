//! Makes everything slow that a document needs: its land, its models, its masks and pictures, and its placed layers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use burysu_gpu::{Gpu, KernelCache, Tier};
use burysu_scene::{Document, Tint};
use burysu_vegetation::Flora;
use burysu_world::{Land, Quality, World};

use crate::device::{DeviceProvider, PerDevice};
use crate::error::EngineError;
use crate::objects::{ModelStore, ResourceCache, SceneQuery, Sources};
use crate::pictures::PictureStore;
use crate::terrains::Terrains;

/// The frame that objects are fitted into while no picture is shown.
const USUAL_ASPECT: f32 = 16.0 / 9.0;

/// Requests and viewports share it, so that neither builds again what the other has.
pub(crate) struct SceneLoader {
    pub device: DeviceProvider,
    pub terrains: Terrains,
    pub models: ModelStore,
    pub pictures: PictureStore,
    pub flora: Flora,
    /// Of the picture that the user sees.
    pub aspect: Cell<f32>,
    /// The last cache that was made, whose resources the next can take over.
    latest: PerDevice<RefCell<Rc<ResourceCache>>>,
    kernels: PerDevice<KernelCache>,
}

impl Default for SceneLoader {
    fn default() -> Self {
        let device = DeviceProvider::default();
        Self {
            terrains: Terrains::new(device.clone()),
            device,
            models: ModelStore::default(),
            pictures: PictureStore::default(),
            flora: Flora::default(),
            aspect: Cell::new(USUAL_ASPECT),
            latest: PerDevice::default(),
            kernels: PerDevice::default(),
        }
    }
}

impl SceneLoader {
    /// A world with the engine's species, and no land yet.
    pub fn new_world(&self, gpu: &Rc<Gpu>, tier: Tier) -> World {
        let mut world = World::new(gpu, tier);
        world.set_flora(self.flora.clone());
        world.share_kernels(self.kernels.get_or_make(gpu, KernelCache::default));
        world
    }

    /// The slow parts of what stands on `land`. Whatever `in_use` holds is not made again.
    pub async fn prepare(
        &self,
        document: &Document,
        land: &Land,
        tint: Option<Tint>,
        in_use: &ResourceCache,
    ) -> Result<Rc<ResourceCache>, EngineError> {
        let latest = self.latest.get_or_make(&self.device.open().await?, RefCell::default);
        let earlier = latest.borrow().clone();
        let resources =
            Rc::new(ResourceCache::of(document, land, tint, self.sources(), &[in_use, &earlier]).await?);
        latest.replace(resources.clone());
        self.models.trim(document);
        self.pictures.trim(document);
        Ok(resources)
    }

    pub fn sources(&self) -> Sources<'_> {
        Sources { terrains: &self.terrains, models: &self.models, pictures: &self.pictures }
    }

    /// The document's geometry, all finished.
    pub async fn query(&self, document: &Document) -> Result<SceneQuery, EngineError> {
        let land = self.terrains.land(document, Quality::Full).await?;
        let resources = self.prepare(document, &land, None, &ResourceCache::default()).await?;
        Ok(SceneQuery { land, resources, aspect: self.aspect.get() })
    }

    /// Whether the imported land and the models can be read. A bare command can bring in any bytes as either.
    pub fn check_assets(&self, document: &Document) -> Result<(), EngineError> {
        self.terrains.check(document)?;
        self.pictures.check_all(document)?;
        self.models.check_all(document)
    }
}
