//! Questions about the plants that only the GPU can answer.

mod gather;

use std::time::Duration;

use burysu_terrain::Heightfield;
use glam::Vec3Swizzles;
use web_time::Instant;

use super::plants::{CANOPY_SIDE, Census, measure_canopy};
use super::stage::Setting;
use super::{PlantLayer, Renderer, View};
use crate::{GpuError, Layer};

impl Renderer {
    /// The terrain, and the stage's uniform. `None` until there is land.
    fn staged(&self, view: &View) -> Option<(&Layer, Vec<u8>)> {
        let ground = self.stage.ground()?;
        Some((&ground.land.main, self.stage.uniform(&Setting::of(view, ground, &self.budget))))
    }

    /// The plants on the terrain in a square of `side` cells round the camera, whether in view or not.
    pub async fn plants(&self, view: &View, side: u32) -> Result<Vec<PlantLayer>, GpuError> {
        let (Some((land, uniform)), mut layers) = (self.staged(view), Vec::new()) else {
            return Ok(Vec::new());
        };
        for census in Census::of_layers(&self.gpu, land, &view.plants, view.camera.eye().xz(), side) {
            layers.push(census.list(&self.gpu, &self.stage.bindings(&uniform), land).await?);
        }
        Ok(layers)
    }

    /// Places the trees of such a square again and again, and gives their number and the time of each run.
    pub async fn time_planting(
        &self,
        view: &View,
        side: u32,
        runs: usize,
    ) -> Result<Vec<(usize, Duration)>, GpuError> {
        let (Some((land, uniform)), mut timings) = (self.staged(view), Vec::new()) else {
            return Ok(Vec::new());
        };
        for census in Census::of_layers(&self.gpu, land, &view.plants, view.camera.eye().xz(), side).take(1) {
            for _ in 0..runs {
                let start = Instant::now();
                timings.push((
                    census.count(&self.gpu, &self.stage.bindings(&uniform), land).await?,
                    start.elapsed(),
                ));
            }
        }
        Ok(timings)
    }

    /// The height of the woods above the terrain. `None` until there is land.
    pub async fn canopy(&self, view: &View) -> Result<Option<Heightfield>, GpuError> {
        let (Some((land, uniform)), mut batch) = (self.staged(view), self.gpu.batch()) else {
            return Ok(None);
        };
        let canopy = measure_canopy(&mut batch, &self.stage.bindings(&uniform));
        batch.submit();
        let heights = self
            .gpu
            .read::<f32>(&canopy)
            .await?
            .into_iter()
            .map(|height| height * view.plants.size)
            .collect();
        Ok(Some(Heightfield { grid: land.field.grid.with_samples(CANOPY_SIDE, CANOPY_SIDE), heights }))
    }
}
