//! Compresses and writes a film's frames on other threads, while the next are drawn.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use burysu_engine::Picture;
use burysu_formats::{PictureFormat, write_picture};

use crate::CliError;
use crate::job::Job;
use crate::video::Encoder;

/// The frames that are being written have no more pixels than this among them.
const MOST_PIXELS: usize = 1 << 25;

pub struct FrameWriter<'a> {
    job: Arc<Job>,
    encoder: Option<&'a Encoder>,
    /// The oldest first.
    writing: VecDeque<(usize, JoinHandle<Result<(), CliError>>)>,
}

impl<'a> FrameWriter<'a> {
    /// Any encoder is told of each frame that is on the disk.
    pub fn new(job: Arc<Job>, encoder: Option<&'a Encoder>) -> Self {
        Self { job, encoder, writing: VecDeque::new() }
    }

    /// Frames come in their order. It waits only if too many are still being written.
    pub fn write(&mut self, frame: usize, Picture { width, height, rgba }: Picture) -> Result<(), CliError> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        self.wait((MOST_PIXELS / (rgba.len() / 4)).clamp(1, cores) - 1)?;
        let job = self.job.clone();
        let write = move || {
            let file = write_picture(PictureFormat::Png, width, height, &rgba, None);
            job.write(frame, &file.map_err(|error| CliError::in_file(&job.path(frame), error))?)
        };
        self.writing.push_back((frame, thread::spawn(write)));
        Ok(())
    }

    pub fn finish(mut self) -> Result<(), CliError> {
        self.wait(0)
    }

    /// Until no more than so many are being written.
    fn wait(&mut self, most: usize) -> Result<(), CliError> {
        while (self.writing.len() > most || self.writing.front().is_some_and(|(_, own)| own.is_finished()))
            && let Some((frame, thread)) = self.writing.pop_front()
        {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            self.encoder.iter().for_each(|encoder| encoder.take_frames(frame + 1));
        }
        Ok(())
    }
}

/// After an error, the frames that were drawn are still kept.
impl Drop for FrameWriter<'_> {
    fn drop(&mut self) {
        self.writing.drain(..).for_each(|(_, thread)| drop(thread.join()));
    }
}
