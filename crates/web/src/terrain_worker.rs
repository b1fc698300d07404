//! Both ends of the terrain worker, which is a second instance of this module on a thread of its own.
//!
//! A job crosses as JSON and a list of byte arrays, which the browser hands over without another copy.

use std::sync::Arc;

use burysu_scene::{Asset, AssetId};
use burysu_tasks::{Cancelled, LocalBoxFuture, Progress};
use burysu_terrain::{
    Brushwork, Earthworks, Grid, Ground, Heightfield, Job, JobRunner, Step, TerrainError, Waters, Workspace,
};
use js_sys::{Array, Function, Uint8Array};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::spare_arrays::{array_of, into_values};

#[wasm_bindgen]
extern "C" {
    /// The page's `TerrainWorker`.
    pub type TerrainWorker;
    #[wasm_bindgen(method)]
    fn start(this: &TerrainWorker, header: &str, arrays: Vec<Uint8Array>) -> StartedJob;
    #[wasm_bindgen(method, js_name = endIfLarge)]
    fn end_if_large(this: &TerrainWorker);

    type StartedJob;
    /// Gives the result's arrays, or the share that is done if they take more than a moment.
    #[wasm_bindgen(method, catch)]
    async fn next(this: &StartedJob) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn cancel(this: &StartedJob);
}

/// What the arrays hold: six for each input, and then one for each asset.
#[derive(Serialize, Deserialize)]
struct Header {
    step: Step,
    inputs: Vec<Grid>,
    assets: Vec<AssetId>,
}

fn to_arrays(Ground { land, maps, brushwork, earthworks, waters }: &Ground) -> [Uint8Array; 6] {
    use bytemuck::cast_slice;
    [
        cast_slice(&land.heights),
        cast_slice(maps),
        cast_slice(&brushwork.flattened),
        cast_slice(&brushwork.relief_gain),
        &earthworks.to_bytes()[..],
        &waters.to_bytes()[..],
    ]
    .map(array_of)
}

fn from_arrays(grid: Grid, arrays: &mut impl Iterator<Item = Uint8Array>) -> Ground {
    fn values<T: bytemuck::Pod>(array: Option<Uint8Array>) -> Vec<T> {
        into_values(array.expect("a ground has six arrays"))
    }
    Ground {
        land: Heightfield { grid, heights: values(arrays.next()) },
        maps: values(arrays.next()),
        brushwork: Arc::new(Brushwork {
            flattened: values(arrays.next()),
            relief_gain: values(arrays.next()),
        }),
        earthworks: Arc::new(Earthworks::from_bytes(&values::<u8>(arrays.next()))),
        waters: Arc::new(Waters::from_bytes(&values::<u8>(arrays.next()))),
    }
}

/// Cancelling a job that has ended does nothing.
struct CancelOnDrop(StartedJob);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl JobRunner for TerrainWorker {
    fn run(&self, job: Job) -> LocalBoxFuture<'_, Result<Ground, TerrainError>> {
        let report = job.reporter();
        let grid = job.step.grid;
        let grounds = job.inputs.iter().flat_map(|ground| to_arrays(ground));
        let arrays = grounds.chain(job.assets.iter().map(|asset| asset.bytes().into())).collect();
        let header = Header {
            inputs: job.inputs.iter().map(|ground| ground.land.grid).collect(),
            assets: job.assets.iter().map(|asset| asset.id().clone()).collect(),
            step: job.step,
        };
        let started = CancelOnDrop(self.start(&serde_json::json!(header).to_string(), arrays));
        Box::pin(async move {
            // Waking now and then lets whoever awaits this notice that it is no longer wanted.
            loop {
                let news = started.0.next().await;
                let news =
                    news.map_err(|cause| TerrainError::Worker(cause.as_string().unwrap_or_default()))?;
                match news.as_f64() {
                    Some(share) => report(share as f32),
                    None => {
                        return Ok(from_arrays(
                            grid,
                            &mut Array::from(&news).iter().map(JsCast::unchecked_into),
                        ));
                    }
                }
            }
        })
    }

    fn release_memory(&self) {
        self.end_if_large();
    }
}

/// For the worker to start from, so that nothing is fetched or compiled twice.
#[wasm_bindgen(js_name = compiledModule)]
pub fn compiled_module() -> JsValue {
    wasm_bindgen::module()
}

/// The worker's own end.
#[wasm_bindgen]
#[derive(Default)]
pub struct TerrainJobs {
    workspace: Workspace,
    /// Those of the last job that had any, which need not be copied in and hashed again.
    assets: Vec<Asset>,
}

#[wasm_bindgen]
impl TerrainJobs {
    pub fn create() -> Self {
        console_error_panic_hook::set_once();
        Self::default()
    }

    /// `report` hears the share that is done.
    pub fn run(
        &mut self,
        header: &str,
        arrays: Vec<Uint8Array>,
        report: &Function,
    ) -> Result<Vec<Uint8Array>, JsError> {
        let Header { step, inputs, assets } = serde_json::from_str(header)?;
        let mut arrays = arrays.into_iter();
        let inputs = inputs.into_iter().map(|grid| Arc::new(from_arrays(grid, &mut arrays))).collect();
        if !assets.is_empty() {
            let held = |id: &AssetId| self.assets.iter().find(|asset| asset.id() == id).cloned();
            let asset =
                |(id, bytes): (&AssetId, Uint8Array)| held(id).unwrap_or_else(|| Asset::new(bytes.to_vec()));
            self.assets = assets.iter().zip(arrays).map(asset).collect();
        }
        let listener =
            |share: f32| report.call1(&JsValue::NULL, &share.into()).map(drop).map_err(|_| Cancelled);
        let ground = step.run(inputs, &self.assets, &mut self.workspace, Progress::new(&listener))?;
        Ok(to_arrays(&ground).into())
    }
}
