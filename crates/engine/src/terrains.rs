//! Turns a document's terrains into heights and masks, and keeps what the next edit can use again.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use burysu_formats::unpack_grid;
use burysu_gpu::GpuError;
use burysu_scene::file::to_parts;
use burysu_scene::{AssetId, Datum, Document, ItemId, ObjectKind, RESOLUTIONS, Source, Terrain, sha256};
use burysu_terrain::{
    Action, CpuExecutor, Evaluator, Executor, Fit, Grid, Ground, Heightfield, InlineRunner, JobRunner,
    MaskGraph, Origin, Roughness, Step, TerrainError,
};
use burysu_world::{Land, LandBuilder, LandRing, Quality};

use crate::device::{DeviceProvider, PerDevice};
use crate::error::EngineError;

/// Where processes save land for each other. It only saves time, so it may lose what it is given.
pub trait LandStore {
    /// What was saved under a key. If there is nothing, others that ask wait until this process has saved it.
    fn load_or_lock(&self, key: &str) -> Option<Vec<u8>>;
    fn save(&self, key: &str, land: &[u8]);
}

pub(crate) struct Terrains {
    device: DeviceProvider,
    builders: PerDevice<Builders>,
    runner: RefCell<Rc<dyn JobRunner>>,
    store: RefCell<Option<Rc<dyn LandStore>>>,
    sketches: Evaluator<Arc<Ground>>,
    /// Imports and masks' images that are known to unpack, with their columns and rows.
    sound_grids: RefCell<HashSet<(AssetId, Option<[u32; 2]>)>>,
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
        Self {
            device,
            builders: PerDevice::default(),
            runner: RefCell::new(Rc::new(InlineRunner::default())),
            store: RefCell::default(),
            sketches: Evaluator::new(Quality::Sketch),
            sound_grids: RefCell::default(),
        }
    }

    pub fn set_runner(&self, runner: Rc<dyn JobRunner>) {
        self.runner.replace(runner);
    }

    pub fn set_store(&self, store: Rc<dyn LandStore>) {
        self.store.replace(Some(store));
    }

    async fn builders(&self) -> Result<Rc<Builders>, GpuError> {
        let gpu = self.device.open().await?;
        Ok(self.builders.get_or_make(&gpu, || Builders {
            main: LandBuilder::new(&gpu),
            secondary: LandBuilder::new(&gpu),
            latest: RefCell::default(),
        }))
    }

    fn cpu(&self, document: &Document, terrain: &Terrain) -> CpuExecutor {
        let assets = grids(terrain).filter_map(|(id, _)| document.asset(&id).cloned()).collect();
        CpuExecutor { runner: self.runner.borrow().clone(), assets }
    }

    /// One step that is no part of a plan.
    async fn run(
        &self,
        document: &Document,
        terrain: &Terrain,
        action: Action,
        grid: Grid,
        inputs: Vec<Arc<Ground>>,
    ) -> Result<Ground, TerrainError> {
        let step = Step { origin: Arc::new(Origin::of(terrain)), grid, action, is_exact: true };
        self.cpu(document, terrain).execute(&step, inputs, [0.0, 1.0]).await.map(Arc::unwrap_or_clone)
    }

    /// Unpacks the main terrain's import where it will be needed, which also shows that it is sound.
    pub async fn load(&self, document: &Document) -> Result<(), EngineError> {
        let terrain = document.terrain();
        if let Some(source) = &terrain.source {
            self.run(document, terrain, Action::Base, Grid::square(2, 1e-3), Vec::new()).await?;
            self.trust(source);
        }
        Ok(())
    }

    /// Spares [`Terrains::check`] an import that has just been packed or unpacked.
    pub fn trust(&self, source: &Source) {
        self.sound_grids.borrow_mut().insert((source.grid.clone(), Some([source.columns, source.rows])));
    }

    /// Whether every import and every mask's image can be read.
    pub fn check(&self, document: &Document) -> Result<(), EngineError> {
        for object in document.objects_of(ObjectKind::Terrain) {
            let terrain = &document.with_features_at(object.id)?;
            for grid in grids(terrain).filter(|grid| !self.sound_grids.borrow().contains(grid)) {
                let (columns, rows, _) =
                    unpack_grid(document.asset(&grid.0).map_or(&[], |asset| asset.bytes()))?;
                if grid.1.is_some_and(|sides| sides != [columns, rows]) {
                    return Err(TerrainError::WrongSize.into());
                }
                self.sound_grids.borrow_mut().insert(grid);
            }
        }
        Ok(())
    }

    /// The main terrain's heights after every stage.
    pub async fn heights(&self, document: &Document) -> Result<Arc<Heightfield>, EngineError> {
        Ok(self.at_resolution(document, document.terrain().basis.resolution).await?.field)
    }

    /// The main terrain with its maps, from running every stage at this resolution.
    pub async fn at_resolution(&self, document: &Document, resolution: u32) -> Result<LandRing, EngineError> {
        let shape = shape_at(document, resolution);
        Ok(self.builders().await?.main.plan(&shape, self.cpu(document, &shape), Quality::Full).main().await?)
    }

    /// Whether an export's land goes through a store. The scene's own is built by every process anyway.
    pub fn is_shared(&self, document: &Document, resolution: u32) -> bool {
        self.store.borrow().is_some() && resolution != document.terrain().basis.resolution
    }

    /// The main terrain in memory, for an export, which may ask for more samples than a storage buffer holds.
    pub async fn for_export(&self, document: &Document, resolution: u32) -> Result<Ground, EngineError> {
        let shape = shape_at(document, resolution);
        let store = self.store.borrow().clone().filter(|_| self.is_shared(document, resolution));
        let store =
            store.map(|store| (store, sha256(format!("{resolution} {}", to_parts(document).0).as_bytes())));
        if let Some(land) = store.as_ref().and_then(|(store, key)| store.load_or_lock(key)) {
            return Ok(Ground::from_bytes(&land));
        }
        let ground = if resolution > RESOLUTIONS[1] {
            // Too large for the kernels, so their CPU versions build it.
            self.cpu(document, &shape).finished(&shape).await?
        } else {
            let LandRing { field, maps, earthworks, waters, .. } =
                self.at_resolution(document, resolution).await?;
            let maps = self.device.open().await?.read(&maps).await?;
            Ground { earthworks, waters, ..Ground::new(Arc::unwrap_or_clone(field), maps) }
        };
        store.iter().for_each(|(store, key)| store.save(key, &ground.to_bytes()));
        Ok(ground)
    }

    /// The same on the GPU, for a resolution that fits there.
    pub async fn ring_for_export(
        &self,
        document: &Document,
        resolution: u32,
    ) -> Result<LandRing, EngineError> {
        if !self.is_shared(document, resolution) {
            return self.at_resolution(document, resolution).await;
        }
        let Ground { land, maps, earthworks, waters, .. } = self.for_export(document, resolution).await?;
        let gpu = self.device.open().await?;
        let (heights, maps) = (gpu.upload("heights", &land.heights), gpu.upload("maps", &maps));
        Ok(LandRing { field: Arc::new(land), heights, maps, earthworks, waters })
    }

    pub async fn datum(&self, document: &Document) -> Result<Datum, EngineError> {
        let shape = document.shape();
        Ok(self
            .builders()
            .await?
            .main
            .plan(&shape, self.cpu(document, &shape), Quality::Full)
            .datum()
            .await?)
    }

    /// A coarse likeness of the main terrain, made without the GPU.
    pub async fn sketch(&self, document: &Document) -> Result<(Arc<Heightfield>, Datum), EngineError> {
        let shape = document.shape();
        let plan = self.sketches.plan(&shape);
        let grounds =
            self.sketches.evaluate(&[&plan.terrain, &plan.datum], &self.cpu(document, &shape)).await?;
        Ok((Arc::new(grounds[0].land.clone()), Fit::datum(&plan.origin, grounds[1].land.range())))
    }

    /// The main terrain with its surround.
    pub async fn land(&self, document: &Document, quality: Quality) -> Result<Rc<Land>, EngineError> {
        let builders = self.builders().await?;
        let shape = document.shape();
        builders.latest.borrow_mut().take_if(|(known, _)| *known != shape);
        if let (Some((_, land)), Quality::Full) = (&mut *builders.latest.borrow_mut(), quality) {
            *land = roughened(land, document);
            return Ok(land.clone());
        }
        let land = builders.main.plan(&shape, self.cpu(document, &shape), quality).land().await?;
        let land = roughened(&Rc::new(land), document);
        if quality == Quality::Full {
            builders.latest.replace(Some((shape, land.clone())));
            self.runner.borrow().release_memory();
        }
        Ok(land)
    }

    /// A further terrain.
    pub async fn secondary(&self, document: &Document, shape: &Terrain) -> Result<Land, EngineError> {
        Ok(self
            .builders()
            .await?
            .secondary
            .plan(shape, self.cpu(document, shape), Quality::Full)
            .land()
            .await?)
    }

    /// The weights of one of a terrain's masks on its finished land, or on a ring of its surround.
    pub async fn mask(
        &self,
        document: &Document,
        terrain: &Terrain,
        graph: &MaskGraph,
        ring: &LandRing,
    ) -> Result<Heightfield, EngineError> {
        let graph = graph.clone().with_routes(|road| ring.earthworks.line(road));
        let mut inputs = Vec::new();
        if graph.reads_land() {
            let maps = self.device.open().await?.read(&ring.maps).await?;
            inputs.push(Arc::new(Ground::new(Heightfield::clone(&ring.field), maps)));
        }
        Ok(self.run(document, terrain, Action::Mask(graph), ring.field.grid, inputs).await?.land)
    }

    /// The weights of the mask of one of a terrain's stages, as that stage sees them.
    /// `None` unless it has a mask and work to do.
    pub async fn stage_mask(
        &self,
        document: &Document,
        shape: &Terrain,
        is_main: bool,
        stage: ItemId,
        quality: Quality,
    ) -> Result<Option<Heightfield>, EngineError> {
        let builders = self.builders().await?;
        let builder = if is_main { &builders.main } else { &builders.secondary };
        Ok(builder.plan(shape, self.cpu(document, shape), quality).stage_mask(stage).await?)
    }
}

/// The land with the document's roughness. It is the same one if it already has that.
pub(crate) fn roughened(land: &Rc<Land>, document: &Document) -> Rc<Land> {
    let roughness = Roughness::of(document, land.datum);
    if land.roughness == roughness { land.clone() } else { Rc::new(Land { roughness, ..Land::clone(land) }) }
}

fn shape_at(document: &Document, resolution: u32) -> Terrain {
    let mut shape = document.shape();
    shape.seen_at = Some(shape.basis.resolution).filter(|&own| own != resolution);
    shape.basis.resolution = resolution;
    shape
}

/// A terrain's packed grids, and the columns and rows that the document says they have.
fn grids(terrain: &Terrain) -> impl Iterator<Item = (AssetId, Option<[u32; 2]>)> {
    let import =
        terrain.source.iter().map(|source| (source.grid.clone(), Some([source.columns, source.rows])));
    let images = terrain.masks.iter().flat_map(|mask| mask.pictures.values());
    let stamps = terrain.features.iter().filter_map(|feature| feature.file.as_ref());
    import.chain(images.chain(stamps).map(|file| (file.asset.clone(), None)))
}
