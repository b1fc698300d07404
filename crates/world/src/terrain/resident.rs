//! A step's result, which stays on the side that made it until the other asks for it.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use burysu_gpu::{Buffer, Gpu, GpuError};
use burysu_terrain::{Brushwork, Earthworks, Grid, Ground, Heightfield, Waters};

use super::land::LandRing;

/// A ground's heights and maps on the GPU. No kernel writes to them while they are held.
#[derive(Clone)]
pub struct Buffers {
    pub grid: Grid,
    pub heights: Buffer,
    pub maps: Buffer,
    pub brushwork: Arc<Brushwork>,
    pub earthworks: Arc<Earthworks>,
    pub waters: Arc<Waters>,
}

#[derive(Clone)]
pub enum Resident {
    Cpu(Arc<Ground>),
    /// With its heights, once they have been read back.
    Gpu(Buffers, Rc<OnceCell<Arc<Heightfield>>>),
}

impl From<Buffers> for Resident {
    fn from(buffers: Buffers) -> Self {
        Self::Gpu(buffers, Default::default())
    }
}

impl Resident {
    pub fn is_on_gpu(&self) -> bool {
        matches!(self, Self::Gpu(..))
    }

    pub fn into_buffers(self, gpu: &Gpu) -> Buffers {
        match self {
            Self::Gpu(buffers, _) => buffers,
            Self::Cpu(ground) => Buffers {
                grid: ground.land.grid,
                heights: gpu.upload("heights", &ground.land.heights),
                maps: gpu.upload("maps", &ground.maps),
                brushwork: ground.brushwork.clone(),
                earthworks: ground.earthworks.clone(),
                waters: ground.waters.clone(),
            },
        }
    }

    pub async fn into_ground(self, gpu: &Gpu) -> Result<Arc<Ground>, GpuError> {
        Ok(match self {
            Self::Cpu(ground) => ground,
            Self::Gpu(Buffers { grid, heights, maps, brushwork, earthworks, waters }, _) => {
                let land = Heightfield { grid, heights: gpu.read(&heights).await? };
                Arc::new(Ground { land, maps: gpu.read(&maps).await?, brushwork, earthworks, waters })
            }
        })
    }

    /// The lowest and the highest sample.
    pub async fn range(&self, gpu: &Gpu) -> Result<(f32, f32), GpuError> {
        Ok(match self {
            Self::Cpu(ground) => ground.land.range(),
            Self::Gpu(..) => self.field(gpu).await?.range(),
        })
    }

    async fn field(&self, gpu: &Gpu) -> Result<Arc<Heightfield>, GpuError> {
        Ok(match self {
            Self::Cpu(ground) => Arc::new(ground.land.clone()),
            Self::Gpu(_, field) if let Some(field) = field.get() => field.clone(),
            Self::Gpu(buffers, field) => {
                let heights = gpu.read(&buffers.heights).await?;
                field.get_or_init(|| Arc::new(Heightfield { grid: buffers.grid, heights })).clone()
            }
        })
    }

    pub async fn into_ring(self, gpu: &Gpu) -> Result<LandRing, GpuError> {
        let field = self.field(gpu).await?;
        let Buffers { heights, maps, earthworks, waters, .. } = self.into_buffers(gpu);
        Ok(LandRing { field, heights, maps, earthworks, waters })
    }
}
