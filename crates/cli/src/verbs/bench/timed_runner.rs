//! Adds up the time that the land's steps take on the CPU.

use std::cell::Cell;
use std::time::{Duration, Instant};

use burysu_tasks::LocalBoxFuture;
use burysu_terrain::{Ground, InlineRunner, Job, JobRunner, TerrainError};

#[derive(Default)]
pub struct TimedRunner {
    runner: InlineRunner,
    pub spent: Cell<Duration>,
}

impl JobRunner for TimedRunner {
    fn run(&self, job: Job) -> LocalBoxFuture<'_, Result<Ground, TerrainError>> {
        Box::pin(async move {
            let start = Instant::now();
            let result = self.runner.run(job).await;
            self.spent.set(self.spent.get() + start.elapsed());
            result
        })
    }
}
