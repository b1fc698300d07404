//! A step with its inputs, and the two places where it can run: on this thread, or in a worker.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use burysu_scene::{Asset, Terrain};
use burysu_tasks::{LocalBoxFuture, Progress, report_progress};

use crate::{Evaluator, Executor, Ground, Plan, Quality, Step, TerrainError, Workspace};

/// All that a step needs, wherever it runs.
pub struct Job {
    pub step: Step,
    pub inputs: Vec<Arc<Ground>>,
    pub assets: Vec<Asset>,
    /// The share of the whole build at which it begins and ends.
    pub span: [f32; 2],
}

impl Job {
    /// Tells the user that this share of it is done.
    pub fn reporter(&self) -> impl Fn(f32) + use<> {
        let (task, [from, to]) = (self.step.task(), self.span);
        move |share| report_progress(task, from + (to - from) * share)
    }
}

/// Runs jobs. Dropping the future cancels the job.
pub trait JobRunner {
    fn run(&self, job: Job) -> LocalBoxFuture<'_, Result<Ground, TerrainError>>;

    /// Hears that a land is finished, and so that no job is likely to come soon.
    fn release_memory(&self) {}
}

/// Runs each job at once, on the thread that awaits it and rayon's.
#[derive(Default)]
pub struct InlineRunner {
    workspace: RefCell<Workspace>,
}

impl JobRunner for InlineRunner {
    fn run(&self, job: Job) -> LocalBoxFuture<'_, Result<Ground, TerrainError>> {
        let report = job.reporter();
        let listener = |share| {
            report(share);
            Ok(())
        };
        let result =
            job.step.run(job.inputs, &job.assets, &mut self.workspace.borrow_mut(), Progress::new(&listener));
        Box::pin(std::future::ready(result))
    }
}

/// Runs every step as a job.
#[derive(Clone)]
pub struct CpuExecutor {
    pub runner: Rc<dyn JobRunner>,
    /// The terrain's import and its masks' images.
    pub assets: Vec<Asset>,
}

impl Default for CpuExecutor {
    /// On this thread, for a terrain without files.
    fn default() -> Self {
        Self { runner: Rc::new(InlineRunner::default()), assets: Vec::new() }
    }
}

impl CpuExecutor {
    /// A terrain after every stage. Nothing is kept for a next time.
    pub async fn finished(&self, terrain: &Terrain) -> Result<Ground, TerrainError> {
        let plan = Plan::new(terrain, Quality::Full, &|_| false);
        let mut grounds = Evaluator::new(Quality::Full).evaluate(&[&plan.terrain], self).await?;
        Ok(Arc::unwrap_or_clone(grounds.remove(0)))
    }
}

impl Executor for CpuExecutor {
    type Value = Arc<Ground>;
    type Error = TerrainError;

    async fn execute(
        &self,
        step: &Step,
        inputs: Vec<Arc<Ground>>,
        span: [f32; 2],
    ) -> Result<Arc<Ground>, TerrainError> {
        let needed = step.assets();
        let assets = self.assets.iter().filter(|asset| needed.contains(&asset.id())).cloned().collect();
        self.runner.run(Job { step: step.clone(), inputs, assets, span }).await.map(Arc::new)
    }
}

/// A terrain after every stage, built on this thread.
pub fn finished(terrain: &Terrain, assets: &[Asset]) -> Result<Ground, TerrainError> {
    pollster::block_on(CpuExecutor { assets: assets.to_vec(), ..CpuExecutor::default() }.finished(terrain))
}
