//! Turns a document's terrains into heights, and keeps what the next edit can use again.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use burysu_formats::unpack_grid;
use burysu_gpu::GpuError;
use burysu_scene::{AssetId, Datum, Document, Terrain};
use burysu_terrain::{Dem, Heightfield, sketch};
use burysu_world::{Land, LandBuilder, LandRing, Quality};

use crate::device::{DeviceProvider, PerDevice};
use crate::error::EngineError;

pub(crate) struct Terrains {
    device: DeviceProvider,
    builders: PerDevice<Builders>,
    /// The last import that was unpacked.
    dem: RefCell<Option<(AssetId, Arc<Dem>)>>,
}

struct Builders {
    main: LandBuilder,
    /// For further terrains, which would otherwise push the main one out of the caches.
    secondary: LandBuilder,
    /// The last full land, and its shape.
    latest: RefCell<Option<(Terrain, Rc<Land>)>>,
}

impl Terrains {
    pub fn new(device: DeviceProvider) -> Self {
        Self { device, builders: PerDevice::default(), dem: RefCell::default() }
    }

    async fn builders(&self) -> Result<Rc<Builders>, GpuError> {
        let gpu = self.device.open().await?;
        Ok(self.builders.get_or_make(&gpu, || Builders {
            main: LandBuilder::new(&gpu),
            secondary: LandBuilder::new(&gpu),
            latest: RefCell::default(),
        }))
    }

    /// The stored values of a terrain's import.
    pub fn dem(&self, document: &Document, terrain: &Terrain) -> Result<Option<Arc<Dem>>, EngineError> {
        let Some(source) = &terrain.source else { return Ok(None) };
        let cached = self.dem.borrow().clone().filter(|(id, _)| *id == source.grid);
        let dem = match cached {
            Some((_, dem)) => dem,
            None => {
                let packed = document.asset(&source.grid).map_or(&[][..], |asset| asset.bytes());
                let (columns, rows, samples) = unpack_grid(packed)?;
                Arc::new(Dem { columns, rows, samples })
            }
        };
        if [dem.columns, dem.rows] != [source.columns, source.rows] {
            return Err(EngineError::DemSizeMismatch);
        }
        self.dem.replace(Some((source.grid.clone(), dem.clone())));
        Ok(Some(dem))
    }

    /// The main terrain's heights after every stage.
    pub async fn heights(&self, document: &Document) -> Result<Arc<Heightfield>, EngineError> {
        Ok(self.at_resolution(document, document.terrain().basis.resolution).await?.field)
    }

    /// The main terrain with its maps, from running every stage at this resolution.
    pub async fn at_resolution(&self, document: &Document, resolution: u32) -> Result<LandRing, EngineError> {
        let mut shape = document.terrain().shape();
        shape.basis.resolution = resolution;
        let dem = self.dem(document, &shape)?;
        Ok(self.builders().await?.main.main(&shape, dem.as_deref(), Quality::Full).await?)
    }

    pub async fn datum(&self, document: &Document) -> Result<Datum, EngineError> {
        let shape = document.terrain().shape();
        let dem = self.dem(document, &shape)?;
        Ok(self.builders().await?.main.datum(&shape, dem.as_deref(), Quality::Full).await?)
    }

    /// A coarse likeness of the main terrain, made without the GPU.
    pub fn sketch(&self, document: &Document) -> Result<(Arc<Heightfield>, Datum), EngineError> {
        let shape = document.terrain().shape();
        let (field, datum) = sketch(&shape, self.dem(document, &shape)?.as_deref());
        Ok((Arc::new(field), datum))
    }

    /// The main terrain with its surround.
    pub async fn land(&self, document: &Document, quality: Quality) -> Result<Rc<Land>, EngineError> {
        let builders = self.builders().await?;
        let shape = document.terrain().shape();
        builders.latest.borrow_mut().take_if(|(known, _)| *known != shape);
        if let (Some((_, land)), Quality::Full) = (&*builders.latest.borrow(), quality) {
            return Ok(land.clone());
        }
        let dem = self.dem(document, &shape)?;
        let land = Rc::new(builders.main.build(&shape, dem.as_deref(), quality).await?);
        if quality == Quality::Full {
            builders.latest.replace(Some((shape, land.clone())));
        }
        Ok(land)
    }

    /// A further terrain.
    pub async fn secondary(&self, document: &Document, shape: &Terrain) -> Result<Land, EngineError> {
        let dem = self.dem(document, shape)?;
        Ok(self.builders().await?.secondary.build(shape, dem.as_deref(), Quality::Full).await?)
    }
}
