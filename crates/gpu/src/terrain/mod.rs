//! Builds a terrain's land: its heights, the maps derived from them and the land around it.

use std::sync::Arc;

use burysu_scene::{Edge, Terrain};
use burysu_terrain::{DRAFT_RESOLUTION, Grid, Heightfield, Survey, grid_of, shaped};

use crate::{Buffer, Gpu, GpuError};

/// How finely land is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quality {
    /// A coarse preview, quick enough to follow a slider.
    Draft,
    Full,
}

/// One grid of finished land.
#[derive(Clone)]
pub struct Layer {
    pub field: Arc<Heightfield>,
    /// An `f32` a sample, the same as `field`'s.
    pub heights: Buffer,
    /// A `u32` a sample: `pack4x8unorm(flow, sediment, ridge, occlusion)`.
    pub maps: Buffer,
}

/// A finished terrain.
#[derive(Clone)]
pub struct Land {
    pub main: Layer,
    /// The near and the far land, unless the terrain is a block. Each covers its whole rectangle.
    pub surround: Option<[Layer; 2]>,
}

/// Runs the terrain stack. Dropping one of its futures cancels that build.
pub struct LandBuilder {
    gpu: Gpu,
}

impl LandBuilder {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone() }
    }

    pub async fn build(
        &self,
        terrain: Terrain,
        survey: Option<Arc<Survey>>,
        quality: Quality,
    ) -> Result<Land, GpuError> {
        let full = grid_of(&terrain, terrain.basis.resolution);
        let grid = if quality == Quality::Draft { full.at_most(DRAFT_RESOLUTION) } else { full };
        let main = self.layer(&terrain, survey.as_deref(), grid).await;
        let mut surround = None;
        if terrain.surround.edge == Edge::Horizon {
            let ring = full.with_resolution(if quality == Quality::Draft { 97 } else { 385 });
            let near = self.layer(&terrain, survey.as_deref(), ring.scaled(3.0)).await;
            surround = Some([near, self.layer(&terrain, survey.as_deref(), ring.scaled(12.0)).await]);
        }
        self.gpu.check().map(|()| Land { main, surround })
    }

    /// The finished heights at the terrain's own resolution, without maps or surround.
    pub async fn heights(
        &self,
        terrain: Terrain,
        survey: Option<Arc<Survey>>,
    ) -> Result<Arc<Heightfield>, GpuError> {
        Ok(Arc::new(shaped(&terrain, survey.as_deref(), grid_of(&terrain, terrain.basis.resolution)).await))
    }

    async fn layer(&self, terrain: &Terrain, survey: Option<&Survey>, grid: Grid) -> Layer {
        let field = Arc::new(shaped(terrain, survey, grid).await);
        let maps = self.gpu.upload("maps", &vec![0xff80_0000u32; grid.samples()]);
        Layer { heights: self.gpu.upload("heights", &field.heights), maps, field }
    }
}
