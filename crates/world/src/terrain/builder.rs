//! Runs a terrain's plan, each step on the GPU if it has a kernel and otherwise as a job.

use std::rc::Rc;
use std::sync::Arc;

use burysu_gpu::{Gpu, GpuError, Tier};
use burysu_scene::{Datum, ItemId, Operation, Terrain};
use burysu_terrain::{
    Action, Base, CpuExecutor, Evaluator, Executor, Fit, Ground, Heightfield, Node, Plan, Quality, Roughness,
    Step, TerrainError, stitch,
};

use super::generate::Generators;
use super::kernels::Kernels;
use super::land::{Land, LandRing};
use super::resident::Resident;

#[derive(Debug, thiserror::Error)]
pub enum LandError {
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Terrain(#[from] TerrainError),
}

/// Builds one terrain again and again. Dropping one of its futures cancels that build.
pub struct LandBuilder {
    gpu: Gpu,
    generators: Generators,
    kernels: Kernels,
    draft: Evaluator<Resident>,
    full: Evaluator<Resident>,
}

impl LandBuilder {
    pub fn new(gpu: &Gpu) -> Self {
        let full = Evaluator::new(Quality::Full);
        Self {
            gpu: gpu.clone(),
            generators: Generators::new(),
            kernels: Kernels::new(gpu),
            draft: Evaluator::new(Quality::Draft),
            full: if gpu.tier == Tier::Low { full.sparing() } else { full },
        }
    }

    /// `cpu` runs the steps that have no kernel.
    pub fn plan(&self, terrain: &Terrain, cpu: CpuExecutor, quality: Quality) -> Build<'_> {
        let evaluator = if quality == Quality::Full { &self.full } else { &self.draft };
        Build { builder: self, plan: evaluator.plan(terrain), evaluator, cpu }
    }
}

/// A terrain that has been planned. Each question runs only the steps that it needs.
pub struct Build<'a> {
    builder: &'a LandBuilder,
    evaluator: &'a Evaluator<Resident>,
    plan: Plan,
    cpu: CpuExecutor,
}

impl Build<'_> {
    /// The terrain with its surround, and no roughness yet.
    pub async fn land(&self) -> Result<Land, LandError> {
        let gpu = &self.builder.gpu;
        // All of it is submitted before any is read back, so that the GPU and the CPU work side by side.
        let mut results = self.evaluator.evaluate(&Vec::from_iter(self.plan.roots()), self).await?;
        let datum = results.pop().expect("the datum is the last root");
        let main = results.remove(0).into_ring(gpu).await?;
        let mut surround: Vec<LandRing> = Vec::new();
        for ring in results {
            let ring = ring.into_ring(gpu).await?;
            let mut field = Heightfield::clone(&ring.field);
            stitch(&mut field, &surround.last().unwrap_or(&main).field);
            surround.push(LandRing {
                heights: gpu.upload("surround", &field.heights),
                field: Arc::new(field),
                ..ring
            });
        }
        let range = main.field.range();
        let is_its_own_datum = self.plan.terrain.inputs[0].key == self.plan.datum.key;
        let datum =
            Fit::datum(&self.plan.origin, if is_its_own_datum { range } else { datum.range(gpu).await? });
        Ok(Land { range, datum, main, surround: surround.try_into().ok(), roughness: Roughness::default() })
    }

    /// The terrain alone, after every stage.
    pub async fn main(&self) -> Result<LandRing, LandError> {
        Ok(self.result(&self.plan.terrain).await?.into_ring(&self.builder.gpu).await?)
    }

    /// What the terrain's levels are measured against.
    pub async fn datum(&self) -> Result<Datum, LandError> {
        let range = self.result(&self.plan.datum).await?.range(&self.builder.gpu).await?;
        Ok(Fit::datum(&self.plan.origin, range))
    }

    /// The weights of a stage's mask, as that stage sees them. `None` unless it has a mask and work to do.
    pub async fn stage_mask(&self, stage: ItemId) -> Result<Option<Heightfield>, LandError> {
        let Some(node) = self.plan.stage_masks.get(&stage) else { return Ok(None) };
        Ok(Some(self.result(node).await?.into_ground(&self.builder.gpu).await?.land.clone()))
    }

    async fn result(&self, node: &Rc<Node>) -> Result<Resident, LandError> {
        Ok(self.evaluator.evaluate(&[node], self).await?.remove(0))
    }

    /// `None` if the step has no kernel.
    async fn on_gpu(&self, step: &Step, inputs: &[Resident]) -> Result<Option<Resident>, GpuError> {
        let LandBuilder { gpu, generators, kernels, .. } = self.builder;
        let map = &step.map();
        let input = |index: usize| inputs[index].clone().into_buffers(gpu);
        let buffers = match &step.action {
            Action::Base if step.origin.source.is_none() => {
                let heights = generators.field(gpu, &Base::new(&step.origin, None), step.grid).await?;
                return Ok(Some(Resident::Cpu(Arc::new(heights.into()))));
            }
            Action::Stage(Operation::Bedding(bedding)) => kernels.bedding(map, input(0), bedding),
            Action::Stage(Operation::Gullies(gullies)) => kernels.gullies(map, input(0), gullies),
            Action::Stage(Operation::Erosion(erosion)) => kernels.erosion(input(0), erosion),
            Action::Blend(blending) if inputs[1].is_on_gpu() => {
                let mask: Option<Arc<Ground>> = match inputs.get(2) {
                    Some(mask) => Some(mask.clone().into_ground(gpu).await?),
                    None => None,
                };
                kernels.blend(map, [input(0), input(1)], blending, mask.as_ref().map(|mask| &mask.land))
            }
            Action::BrushRelief => kernels.brush_relief(map, input(0)),
            Action::Fit if let Some(fit) = Fit::of(&step.origin, inputs[1].range(gpu).await?) => {
                kernels.fit(map, input(0), &fit)
            }
            Action::DeriveMaps => kernels.derive_maps(map, input(0)),
            _ => return Ok(None),
        };
        Ok(Some(buffers.into()))
    }
}

impl Drop for Build<'_> {
    fn drop(&mut self) {
        self.builder.kernels.end_build();
    }
}

impl Executor for Build<'_> {
    type Value = Resident;
    type Error = LandError;

    async fn execute(
        &self,
        step: &Step,
        inputs: Vec<Resident>,
        span: [f32; 2],
    ) -> Result<Resident, LandError> {
        if !step.is_exact
            && let Some(result) = self.on_gpu(step, &inputs).await?
        {
            return Ok(result);
        }
        let mut grounds = Vec::new();
        for input in inputs {
            grounds.push(input.into_ground(&self.builder.gpu).await?);
        }
        Ok(Resident::Cpu(self.cpu.execute(step, grounds, span).await?))
    }
}
