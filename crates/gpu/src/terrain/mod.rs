//! Builds a terrain's land, starting at the first stage whose inputs have changed.

mod generate;
mod land;
#[cfg(test)]
mod tests;
mod weather;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use burysu_scene::{Edge, Material, Terrain};
use burysu_terrain::{
    Base, DRAFT_RESOLUTION, Grid, Ground, Heightfield, Rivers, Sculpted, Survey, announce, grid_of,
};

pub use land::{Land, Layer};

use self::generate::Generators;
use self::weather::{Kernels, Weathered};
use crate::{Gpu, GpuError, Wgsl};

static NOISE: Wgsl = wgsl!("noise.wgsl");
static SAMPLES: Wgsl = wgsl!("samples.wgsl");

/// How finely land is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quality {
    /// A coarse preview, quick enough to follow a slider.
    Draft,
    Full,
}

/// A stage's last result, with the part of the terrain that it came from.
struct Cache<T>(RefCell<Option<(Terrain, T)>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<T: Clone> Cache<T> {
    async fn get(
        &self,
        key: Terrain,
        make: impl AsyncFnOnce() -> Result<T, GpuError>,
    ) -> Result<T, GpuError> {
        // A stale result goes first, so that two never need room at once.
        self.0.borrow_mut().take_if(|(known, _)| *known != key);
        if let Some((_, result)) = &*self.0.borrow() {
            return Ok(result.clone());
        }
        let result = make().await?;
        self.0.replace(Some((key, result.clone())));
        Ok(result)
    }
}

/// What is kept for one quality.
#[derive(Default)]
struct Caches {
    /// The terrain, the near land and the far land after drainage.
    drained: [Cache<Rc<Ground>>; 3],
    /// The drained terrain with all but its newest stroke, which is the only one that a drag changes.
    settled: RefCell<Option<(Terrain, Sculpted)>>,
    sculpted: Cache<Rc<Sculpted>>,
    /// The same three after every stage, before they are stitched together.
    finished: [Cache<Rc<Weathered>>; 3],
}

impl Caches {
    async fn sculpt(&self, terrain: &Terrain, drained: &Ground) -> Result<Rc<Sculpted>, GpuError> {
        let (upstream, strokes) = (upstream_of(terrain), &terrain.strokes);
        let key = Terrain { strokes: strokes.clone(), ..upstream.clone() };
        let sculpt = async || {
            let kept =
                self.settled.take().filter(|(known, kept)| *known == upstream && kept.leads_to(strokes));
            let mut sculpted = kept.map_or_else(|| drained.clone().into(), |(_, kept)| kept);
            sculpted.catch_up(&strokes[..strokes.len() - 1]).await;
            self.settled.replace(Some((upstream, sculpted.clone())));
            sculpted.catch_up(strokes).await;
            Ok(Rc::new(sculpted))
        };
        self.sculpted.get(key, sculpt).await
    }
}

/// Runs the terrain stack. Dropping one of its futures cancels that build.
pub struct LandBuilder {
    gpu: Gpu,
    generators: Generators,
    kernels: Kernels,
    rivers: Cache<Rc<(Base, Option<Rivers>)>>,
    caches: [Caches; 2],
}

/// The part of a terrain that the stages up to drainage read.
fn upstream_of(terrain: &Terrain) -> Terrain {
    let Terrain { basis, landform, drainage, .. } = *terrain;
    Terrain { basis, landform, drainage, source: terrain.source.clone(), ..Terrain::default() }
}

impl LandBuilder {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            generators: Generators::new(),
            kernels: Kernels::new(),
            rivers: Cache::default(),
            caches: Default::default(),
        }
    }

    pub async fn build(
        &self,
        terrain: &Terrain,
        survey: Option<&Survey>,
        quality: Quality,
    ) -> Result<Land, GpuError> {
        let main = self.weathered_map(terrain, survey, quality).await?;
        let mut rings = Vec::new();
        for ring in (1..=2).filter(|_| terrain.surround.edge == Edge::Horizon) {
            rings.push(self.weathered_ring(terrain, survey, quality, ring).await?);
        }
        announce("Weathering the rock", 0.85);
        let main = main.layer(&self.gpu).await?;
        let mut surround: Vec<Layer> = Vec::new();
        for ring in rings {
            let Layer { field, maps, .. } = ring.layer(&self.gpu).await?;
            let mut field = Heightfield::clone(&field);
            field.stitch_to(&surround.last().unwrap_or(&main).field).await;
            surround.push(Layer {
                heights: self.gpu.upload("surround", &field.heights),
                field: Arc::new(field),
                maps,
            });
        }
        Ok(Land { range: main.field.range(), main, surround: surround.try_into().ok() })
    }

    /// The terrain alone, after every stage.
    pub async fn main(
        &self,
        terrain: &Terrain,
        survey: Option<&Survey>,
        quality: Quality,
    ) -> Result<Layer, GpuError> {
        self.weathered_map(terrain, survey, quality).await?.layer(&self.gpu).await
    }

    async fn weathered_map(
        &self,
        terrain: &Terrain,
        survey: Option<&Survey>,
        quality: Quality,
    ) -> Result<Rc<Weathered>, GpuError> {
        let caches = &self.caches[quality as usize];
        let key = Terrain {
            material: Material::default(),
            plants: Default::default(),
            surround: Default::default(),
            ..terrain.clone()
        };
        let finish = async || {
            let drained = self.drained(terrain, survey, quality, 0).await?;
            if terrain.strokes.is_empty() {
                return Ok(self.kernels.finish(&self.gpu, terrain, &drained, &[], true));
            }
            let sculpted = caches.sculpt(terrain, &drained).await?;
            Ok(self.kernels.finish(&self.gpu, terrain, &sculpted.ground, &sculpted.relief_gain, true))
        };
        caches.finished[0].get(key, finish).await
    }

    async fn weathered_ring(
        &self,
        terrain: &Terrain,
        survey: Option<&Survey>,
        quality: Quality,
        ring: usize,
    ) -> Result<Rc<Weathered>, GpuError> {
        let key = Terrain { bedding: terrain.bedding, gullies: terrain.gullies, ..upstream_of(terrain) };
        let finish = async || {
            let drained = self.drained(terrain, survey, quality, ring).await?;
            Ok(self.kernels.finish(&self.gpu, terrain, &drained, &[], false))
        };
        self.caches[quality as usize].finished[ring].get(key, finish).await
    }

    async fn drained(
        &self,
        terrain: &Terrain,
        survey: Option<&Survey>,
        quality: Quality,
        ring: usize,
    ) -> Result<Rc<Ground>, GpuError> {
        let grid = grid_for(terrain, quality, ring);
        let drain = async || {
            if ring > 0 && terrain.source.is_some() {
                let own = Box::pin(self.drained(terrain, survey, quality, 0)).await?;
                return Ok(Rc::new(own.reflected(grid).await));
            }
            let rivers = self.rivers(terrain, survey).await?;
            announce(
                if ring == 0 { "Cutting the valleys" } else { "Raising the far land" },
                [0.15, 0.65, 0.75][ring],
            );
            let land = match &*rivers {
                (base, Some(rivers)) => return Ok(Rc::new(rivers.cut(base, grid).await)),
                (base, None) if base.is_generated() => self.generators.field(&self.gpu, base, grid).await?,
                (base, None) => base.field(grid).await,
            };
            Ok(Rc::new(Ground::with_own_rivers(land, terrain.basis.size).await))
        };
        self.caches[quality as usize].drained[ring].get(upstream_of(terrain), drain).await
    }

    async fn rivers(
        &self,
        terrain: &Terrain,
        survey: Option<&Survey>,
    ) -> Result<Rc<(Base, Option<Rivers>)>, GpuError> {
        let route = async || {
            announce("Tracing the rivers", 0.05);
            let base = Base::new(terrain, survey).await;
            let rivers = if terrain.drainage.amount > 0.0 {
                Some(Rivers::new(&base, &terrain.drainage).await)
            } else {
                None
            };
            Ok(Rc::new((base, rivers)))
        };
        self.rivers.get(upstream_of(terrain), route).await
    }
}

fn grid_for(terrain: &Terrain, quality: Quality, ring: usize) -> Grid {
    let full = grid_of(terrain, terrain.basis.resolution);
    let main = if quality == Quality::Draft { full.at_most(DRAFT_RESOLUTION) } else { full };
    if ring == 0 {
        return main;
    }
    // Whole multiples of 24 cells put the inner land's edge on the outer land's samples.
    let unit = (main.cells().max_element() as u32 / 128).clamp(2, 8) * 24;
    full.with_resolution([4 * unit, 3 * unit][ring - 1] + 1).scaled(Land::SPANS[ring - 1])
}
