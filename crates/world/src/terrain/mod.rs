//! Builds a terrain's land, starting at the first stage whose inputs have changed.

mod generate;
mod land;
#[cfg(test)]
mod tests;
mod weather;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use burysu_gpu::{Gpu, GpuError, Wgsl, wgsl};
use burysu_scene::{Datum, Edge, Terrain};
use burysu_tasks::report_progress;
use burysu_terrain::{
    Base, DRAFT_RESOLUTION, Dem, Fit, Grid, Ground, Heightfield, Rivers, Sculpted, grid_of,
};

pub use land::{Land, LandRing};

use self::generate::Generators;
use self::weather::{Input, Kernels, Weathered};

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
    fn peek(&self, key: &Terrain) -> Option<T> {
        self.0.borrow().as_ref().filter(|(known, _)| known == key).map(|(_, result)| result.clone())
    }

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
    bare: Cache<Arc<Heightfield>>,
    datum_range: Cache<(f32, f32)>,
}

impl Caches {
    /// `bare` is the finished land without strokes, if any stroke needs it.
    async fn sculpt(
        &self,
        terrain: &Terrain,
        drained: &Ground,
        bare: Option<&Heightfield>,
    ) -> Result<Rc<Sculpted>, GpuError> {
        let strokes = &terrain.strokes;
        let upstream = match bare {
            Some(_) => Terrain { strokes: Vec::new(), ..without_surround(terrain) },
            None => upstream_of(terrain),
        };
        let weathering = |place| bare.map_or(0.0, |bare| bare.height(place) - drained.land.height(place));
        let key = Terrain { strokes: strokes.clone(), ..upstream.clone() };
        let sculpt = async || {
            let kept =
                self.settled.take().filter(|(known, kept)| *known == upstream && kept.leads_to(strokes));
            let mut sculpted = kept.map_or_else(|| drained.clone().into(), |(_, kept)| kept);
            sculpted.catch_up(&strokes[..strokes.len() - 1], &weathering);
            self.settled.replace(Some((upstream, sculpted.clone())));
            sculpted.catch_up(strokes, &weathering);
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

/// The part of a terrain that its own heights depend on.
fn without_surround(terrain: &Terrain) -> Terrain {
    Terrain { surround: Default::default(), ..terrain.shape() }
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
        dem: Option<&Dem>,
        quality: Quality,
    ) -> Result<Land, GpuError> {
        let main = self.weathered_map(terrain, dem, quality).await?;
        let mut rings = Vec::new();
        for ring in (1..=2).filter(|_| terrain.surround.edge == Edge::Horizon) {
            rings.push(self.weathered_ring(terrain, dem, quality, ring).await?);
        }
        report_progress("Weathering the rock", 0.85);
        let main = main.layer(&self.gpu).await?;
        let mut surround: Vec<LandRing> = Vec::new();
        for ring in rings {
            let LandRing { field, maps, .. } = ring.layer(&self.gpu).await?;
            let mut field = Heightfield::clone(&field);
            field.stitch_to(&surround.last().unwrap_or(&main).field);
            surround.push(LandRing {
                heights: self.gpu.upload("surround", &field.heights),
                field: Arc::new(field),
                maps,
            });
        }
        let datum = self.datum(terrain, dem, quality).await?;
        Ok(Land { range: main.field.range(), datum, main, surround: surround.try_into().ok() })
    }

    /// The terrain alone, after every stage.
    pub async fn main(
        &self,
        terrain: &Terrain,
        dem: Option<&Dem>,
        quality: Quality,
    ) -> Result<LandRing, GpuError> {
        self.weathered_map(terrain, dem, quality).await?.layer(&self.gpu).await
    }

    /// What the terrain's levels are measured against.
    pub async fn datum(
        &self,
        terrain: &Terrain,
        dem: Option<&Dem>,
        quality: Quality,
    ) -> Result<Datum, GpuError> {
        Ok(Fit::datum(terrain, self.datum_range(terrain, dem, quality).await?))
    }

    async fn fit(
        &self,
        terrain: &Terrain,
        dem: Option<&Dem>,
        quality: Quality,
    ) -> Result<Option<Fit>, GpuError> {
        Ok(match terrain.basis.exact {
            true => Fit::of(terrain, Box::pin(self.datum_range(terrain, dem, quality)).await?),
            false => None,
        })
    }

    /// The range of the datum shape, before any fit.
    async fn datum_range(
        &self,
        terrain: &Terrain,
        dem: Option<&Dem>,
        quality: Quality,
    ) -> Result<(f32, f32), GpuError> {
        let shape = without_surround(&terrain.datum_shape());
        let measure = async || {
            Ok(match shape.strokes.is_empty() {
                true => self.bare(terrain, dem, quality).await?.range(),
                false => self.unfitted(&shape, dem, quality).await?.range(),
            })
        };
        self.caches[quality as usize].datum_range.get(shape.clone(), measure).await
    }

    /// The heights without strokes, before any fit.
    async fn bare(
        &self,
        terrain: &Terrain,
        dem: Option<&Dem>,
        quality: Quality,
    ) -> Result<Arc<Heightfield>, GpuError> {
        let shape = Terrain { strokes: Vec::new(), ..without_surround(terrain) };
        let build = async || self.unfitted(&shape, dem, quality).await;
        self.caches[quality as usize].bare.get(shape.clone(), build).await
    }

    async fn unfitted(
        &self,
        shape: &Terrain,
        dem: Option<&Dem>,
        quality: Quality,
    ) -> Result<Arc<Heightfield>, GpuError> {
        let shown = self.caches[quality as usize].finished[0].peek(shape).filter(|_| !shape.basis.exact);
        let weathered = match shown {
            Some(weathered) => weathered,
            None => Box::pin(self.weather(shape, dem, quality, None)).await?,
        };
        Ok(weathered.layer(&self.gpu).await?.field)
    }

    async fn weathered_map(
        &self,
        terrain: &Terrain,
        dem: Option<&Dem>,
        quality: Quality,
    ) -> Result<Rc<Weathered>, GpuError> {
        let finish = async || {
            let fit = self.fit(terrain, dem, quality).await?;
            self.weather(terrain, dem, quality, fit).await
        };
        self.caches[quality as usize].finished[0].get(without_surround(terrain), finish).await
    }

    async fn weather(
        &self,
        terrain: &Terrain,
        dem: Option<&Dem>,
        quality: Quality,
        fit: Option<Fit>,
    ) -> Result<Rc<Weathered>, GpuError> {
        let drained = self.drained(terrain, dem, quality, 0).await?;
        if terrain.strokes.is_empty() {
            return Ok(self.kernels.finish(&self.gpu, terrain, Input::Bare(&drained), fit));
        }
        let bare = match terrain.strokes.iter().any(|stroke| stroke.stays_level()) {
            true => Some(self.bare(terrain, dem, quality).await?),
            false => None,
        };
        let sculpted = self.caches[quality as usize].sculpt(terrain, &drained, bare.as_deref()).await?;
        Ok(self.kernels.finish(&self.gpu, terrain, Input::Sculpted(&sculpted), fit))
    }

    async fn weathered_ring(
        &self,
        terrain: &Terrain,
        dem: Option<&Dem>,
        quality: Quality,
        ring: usize,
    ) -> Result<Rc<Weathered>, GpuError> {
        let key = match terrain.basis.exact {
            true => terrain.datum_shape(),
            false => Terrain { bedding: terrain.bedding, gullies: terrain.gullies, ..upstream_of(terrain) },
        };
        let finish = async || {
            let fit = self.fit(terrain, dem, quality).await?;
            let drained = self.drained(terrain, dem, quality, ring).await?;
            Ok(self.kernels.finish(&self.gpu, terrain, Input::Surround(&drained), fit))
        };
        self.caches[quality as usize].finished[ring].get(key, finish).await
    }

    async fn drained(
        &self,
        terrain: &Terrain,
        dem: Option<&Dem>,
        quality: Quality,
        ring: usize,
    ) -> Result<Rc<Ground>, GpuError> {
        let grid = grid_for(terrain, quality, ring);
        let drain = async || {
            if ring > 0 && terrain.source.is_some() {
                let own = Box::pin(self.drained(terrain, dem, quality, 0)).await?;
                return Ok(Rc::new(own.reflected(grid)));
            }
            let rivers = self.rivers(terrain, dem).await?;
            report_progress(
                if ring == 0 { "Cutting the valleys" } else { "Raising the far land" },
                [0.15, 0.65, 0.75][ring],
            );
            let land = match &*rivers {
                (base, Some(rivers)) => return Ok(Rc::new(rivers.cut(base, grid))),
                (base, None) if base.is_generated() => self.generators.field(&self.gpu, base, grid).await?,
                (base, None) => base.field(grid),
            };
            Ok(Rc::new(Ground::with_own_rivers(land, terrain.basis.size)))
        };
        self.caches[quality as usize].drained[ring].get(upstream_of(terrain), drain).await
    }

    async fn rivers(
        &self,
        terrain: &Terrain,
        dem: Option<&Dem>,
    ) -> Result<Rc<(Base, Option<Rivers>)>, GpuError> {
        let route = async || {
            report_progress("Tracing the rivers", 0.05);
            let base = Base::new(terrain, dem);
            let rivers = if terrain.drainage.amount > 0.0 {
                Some(Rivers::new(&base, &terrain.drainage))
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
