//! Turns a document's terrain into heights, opening the GPU and unpacking imports on demand.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use burysu_formats::unpack_grid;
use burysu_gpu::{Gpu, GpuError, Land, LandBuilder, Quality};
use burysu_muse::{Environment, Outcome, SpawnRequest};
use burysu_scene::{
    Assembly, AssetId, Camera, Command, Datum, Document, ObjectId, ObjectKind, Place, SceneError, Terrain,
};
use burysu_terrain::{Dem, Heightfield, sketch};
use glam::Vec2;

use crate::EngineError;
use crate::io::Importer;
use crate::objects::{Files, ModelCache, ResourceCache, SceneQuery};

pub(crate) struct Device {
    pub gpu: Gpu,
    pub builder: LandBuilder,
    /// For further terrains, which would otherwise push the main one out of the caches.
    hill_builder: LandBuilder,
    /// The last full land, and its shape.
    pub latest: RefCell<Option<(Terrain, Rc<Land>)>>,
}

#[derive(Default)]
pub(crate) struct Lands {
    device: RefCell<Option<Rc<Device>>>,
    survey: RefCell<Option<(AssetId, Arc<Dem>)>>,
    /// The last one made, whose pieces the next can take over.
    pub resources: RefCell<Rc<ResourceCache>>,
    pub files: RefCell<Option<Files>>,
    pub models: RefCell<ModelCache>,
    pub importer: RefCell<Option<Importer>>,
    /// Of the picture that the user sees, if there is one.
    pub aspect: Cell<Option<f32>>,
    /// Set when the device failed under a console line, which can report only text.
    pub has_failed: Cell<bool>,
}

impl Lands {
    pub async fn device(&self) -> Result<Rc<Device>, GpuError> {
        if let Some(device) = self.healthy_device() {
            return Ok(device);
        }
        let gpu = Gpu::open().await?;
        // A viewport and a request may both have been waiting for a device; they must end up with the same one.
        let device = self.healthy_device().unwrap_or_else(|| {
            Rc::new(Device {
                builder: LandBuilder::new(&gpu),
                hill_builder: LandBuilder::new(&gpu),
                latest: RefCell::default(),
                gpu,
            })
        });
        if self.device.replace(Some(device.clone())).is_none_or(|old| !Rc::ptr_eq(&old, &device)) {
            self.resources.take();
        }
        Ok(device)
    }

    fn as_text(&self, error: &EngineError) -> SceneError {
        self.has_failed.set(matches!(error, EngineError::Gpu(_)));
        SceneError(error.to_string())
    }

    fn healthy_device(&self) -> Option<Rc<Device>> {
        self.device.borrow().clone().filter(|device| device.gpu.check().is_ok())
    }

    /// The stored values of a terrain's import.
    pub fn survey(&self, document: &Document, terrain: &Terrain) -> Result<Option<Arc<Dem>>, EngineError> {
        let Some(source) = &terrain.source else { return Ok(None) };
        let cached = self.survey.borrow().clone().filter(|(id, _)| *id == source.grid);
        let survey = match cached {
            Some((_, survey)) => survey,
            None => {
                let packed = document.asset(&source.grid).map_or(&[][..], |asset| asset.bytes());
                let (columns, rows, samples) = unpack_grid(packed)?;
                Arc::new(Dem { columns, rows, samples })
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
        let survey = self.survey(document, terrain)?;
        Ok(self.device().await?.builder.main(&terrain.shape(), survey.as_deref(), Quality::Full).await?.field)
    }

    pub async fn datum(&self, document: &Document) -> Result<Datum, EngineError> {
        let (shape, survey) = (document.terrain().shape(), self.survey(document, document.terrain())?);
        Ok(self.device().await?.builder.datum(&shape, survey.as_deref(), Quality::Full).await?)
    }

    /// The main terrain with its surround.
    pub async fn land(&self, document: &Document, quality: Quality) -> Result<Rc<Land>, EngineError> {
        let (device, shape) = (self.device().await?, document.terrain().shape());
        device.latest.borrow_mut().take_if(|(known, _)| *known != shape);
        if let (Some((_, land)), Quality::Full) = (&*device.latest.borrow(), quality) {
            return Ok(land.clone());
        }
        let land =
            Rc::new(device.builder.build(&shape, self.survey(document, &shape)?.as_deref(), quality).await?);
        if quality == Quality::Full {
            device.latest.replace(Some((shape, land.clone())));
        }
        Ok(land)
    }

    pub async fn hill(&self, document: &Document, shape: &Terrain) -> Result<Land, EngineError> {
        Ok(self
            .device()
            .await?
            .hill_builder
            .build(shape, self.survey(document, shape)?.as_deref(), Quality::Full)
            .await?)
    }

    pub async fn prepare(
        &self,
        document: &Document,
        land: &Land,
        worn: &ResourceCache,
    ) -> Result<Rc<ResourceCache>, EngineError> {
        let last = self.resources.borrow().clone();
        let resources = Rc::new(ResourceCache::of(document, land, self, &[worn, &last]).await?);
        self.resources.replace(resources.clone());
        self.models.borrow_mut().trim(document);
        Ok(resources)
    }

    /// The document's geometry, all finished.
    pub async fn query(&self, document: &Document) -> Result<SceneQuery, EngineError> {
        let land = self.land(document, Quality::Full).await?;
        let resources = self.prepare(document, &land, &ResourceCache::default()).await?;
        Ok(SceneQuery { land, resources, aspect: self.aspect.get().unwrap_or(16.0 / 9.0) })
    }

    async fn sighted(&self, document: &Document) -> Result<SceneQuery, SceneError> {
        self.query(document).await.map_err(|error| self.as_text(&error))
    }
}

impl Environment for Lands {
    async fn finished(&self, document: &Document) -> Result<Arc<Heightfield>, SceneError> {
        self.heights(document, document.terrain()).await.map_err(|error| self.as_text(&error))
    }

    async fn datum(&self, document: &Document) -> Result<Datum, SceneError> {
        self.datum(document).await.map_err(|error| self.as_text(&error))
    }

    async fn height_at(&self, document: &Document, place: Vec2) -> Result<Option<f32>, SceneError> {
        let grounds = document.objects_of(ObjectKind::Terrain).chain(document.objects_of(ObjectKind::Ground));
        let grounds = grounds.filter(|object| !object.place.hidden);
        // The usual question needs neither the surround nor the layers to be built.
        if document.shows_terrain() && grounds.count() == 1 {
            let field = self.finished(document).await?;
            if field.grid.contains(place) {
                return Ok(Some(field.height(place)));
            }
        }
        Ok(self.sighted(document).await?.height_at(document, place))
    }

    async fn canopy(&self, document: &Document) -> Result<Option<Heightfield>, SceneError> {
        self.woods(document).await.map_err(|error| self.as_text(&error))
    }

    async fn audit(&self, document: &Document, is_near: bool) -> Result<Outcome, SceneError> {
        self.audit_plants(document, is_near).await.map_err(|error| self.as_text(&error))
    }

    async fn spawn(
        &self,
        document: &Document,
        request: SpawnRequest<'_>,
    ) -> Result<(Vec<Command>, Vec<String>), SceneError> {
        self.spawn(document, request).await.map_err(|error| self.as_text(&error))
    }

    async fn import(
        &self,
        document: &Document,
        file: &str,
        settings: &[(String, String)],
    ) -> Result<(Vec<Command>, Outcome), SceneError> {
        let plan = self.plan_import(file, settings).await;
        let plan = plan.map_err(|error| SceneError(format!("{file}: {error}")))?;
        plan.commands(document, self).await.map_err(|error| SceneError(error.to_string()))
    }

    async fn dropped(&self, document: &Document, assembly: &Assembly) -> Result<Place, SceneError> {
        let query = self.sighted(document).await?;
        match assembly.parts.is_empty() {
            true => query.dropped(document, document.object(assembly.root)?),
            false => query.dropped_group(document, assembly),
        }
    }

    async fn framed(&self, document: &Document, objects: &[ObjectId]) -> Result<Camera, SceneError> {
        self.sighted(document).await?.framed(document, objects)
    }

    async fn tally(&self, document: &Document, layer: ObjectId) -> Result<String, SceneError> {
        Ok(self
            .sighted(document)
            .await?
            .resources
            .planting(layer)
            .map(|planting| planting.tally())
            .unwrap_or_default())
    }

    async fn sketch(&self, document: &Document) -> Result<(Arc<Heightfield>, Datum), SceneError> {
        let survey =
            self.survey(document, document.terrain()).map_err(|error| SceneError(error.to_string()))?;
        let (field, datum) = sketch(&document.terrain().shape(), survey.as_deref());
        Ok((Arc::new(field), datum))
    }
}
