//! Has ffmpeg make a video of a job's frames.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use crate::destination::Destination;
use crate::interrupt::{Cleanup, POLL_INTERVAL};
use crate::job::Job;
use crate::staging::StagingFolder;
use crate::{CliError, files};

/// ffmpeg's options for the container that a name asks for. `None` if it is no video's.
fn codec(out: &Path) -> Option<&'static str> {
    match files::extension(out).as_str() {
        "mp4" => Some("-c:v libx264 -preset faster -crf 16 -movflags +faststart -f mp4"),
        "webm" => Some("-c:v libvpx-vp9 -crf 24 -b:v 0 -row-mt 1 -cpu-used 4 -f webm"),
        _ => None,
    }
}

pub fn is_video(out: &Path) -> bool {
    codec(out).is_some()
}

pub fn has_ffmpeg() -> bool {
    !Command::new("ffmpeg").arg("-version").output().is_err_and(|error| error.kind() == ErrorKind::NotFound)
}

/// Encodes frames as they come. Whatever goes wrong is told only at the end, so that all the frames are made.
pub struct Encoder {
    job: Arc<Job>,
    destination: Destination,
    /// How many of the first frames are on the disk. Closing it before the last gives up the video.
    ready: Option<Sender<usize>>,
    thread: Option<JoinHandle<Result<Vec<u8>, String>>>,
}

impl Encoder {
    pub fn start(job: Arc<Job>, fps: u32, out: &Path) -> Result<Self, CliError> {
        const COLOUR: &str = "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
        let codec = codec(out)
            .ok_or_else(|| CliError::in_file(out, "unknown video format; end the name in .mp4 or .webm"))?;
        let destination = Destination::new(out)?;
        // The frames come by a pipe, so that no name of the user's can be taken for an option, a pattern or an address.
        let input = format!("-v error -xerror -y -framerate {fps} -f image2pipe -c:v png -i pipe:0");
        let options = [&input, COLOUR, codec, "-fflags +bitexact"].join(" ");
        let (ready, counts) = mpsc::channel();
        let (frames, folder) = (job.clone(), files::folder_of(out).to_owned());
        let thread = thread::spawn(move || run_ffmpeg(&frames, &counts, &options, &folder));
        Ok(Self { job, destination, ready: Some(ready), thread: Some(thread) })
    }

    /// So many of the first frames are on the disk.
    pub fn take_frames(&self, count: usize) {
        self.ready.iter().for_each(|ready| _ = ready.send(count));
    }

    /// Once all are.
    pub fn finish(mut self) -> Result<(), CliError> {
        self.take_frames(self.job.pieces());
        let ended = self.thread.take().expect("only this ends it").join();
        let video = ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.destination
            .write(&video.map_err(|cause| CliError::Video { cause, frames: self.job.folder.clone() })?)
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        self.ready = None;
        self.thread.take().into_iter().for_each(|thread| drop(thread.join()));
    }
}

/// The bytes of the video, which is made in a staging folder within the folder that it is meant for.
fn run_ffmpeg(job: &Job, counts: &Receiver<usize>, options: &str, folder: &Path) -> Result<Vec<u8>, String> {
    let unrun = |error: io::Error| format!("ffmpeg could not be run: {error}");
    let mut counts = counts.iter().peekable();
    counts.peek().ok_or("no frame was made")?;
    let staging = StagingFolder::new_in(folder).map_err(unrun)?;
    // A whole path cannot be taken for an option or an address either.
    let video = std::path::absolute(staging.path().join("video")).map_err(unrun)?;
    let log = staging.path().join("log");
    let mut command = Command::new("ffmpeg");
    command.args(options.split(' ')).arg(&video);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create_new(&log).map_err(unrun)?);
    match run_to_end(&mut command, |pipe| feed(job, counts, pipe)) {
        Ok(status) if status.success() => fs::read(&video).map_err(|error| error.to_string()),
        Ok(_) => {
            Err(format!("ffmpeg failed: {}", String::from_utf8_lossy(&fs::read(&log).map_err(unrun)?).trim()))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Err("ffmpeg is not installed".to_owned()),
        Err(error) => Err(unrun(error)),
    }
}

fn feed(job: &Job, mut counts: impl Iterator<Item = usize>, mut pipe: ChildStdin) -> io::Result<()> {
    let mut fed = 0;
    while fed < job.pieces() {
        let count = counts.next().ok_or(ErrorKind::Interrupted)?;
        for frame in fed..count {
            let file = fs::read(job.path(frame)).map_err(|error| io::Error::other(files::plain(&error)))?;
            // If it has stopped reading, its own log says why.
            if pipe.write_all(&file).is_err() {
                return Ok(());
            }
        }
        fed = fed.max(count);
    }
    Ok(())
}

/// The program does not outlive a run that is interrupted, nor a failure of `feed`.
fn run_to_end(
    command: &mut Command,
    feed: impl FnOnce(ChildStdin) -> io::Result<()>,
) -> io::Result<ExitStatus> {
    let ((child, pipe), _cleanup) = Cleanup::after(|| {
        let mut child = command.spawn()?;
        let (pipe, child) = (child.stdin.take(), Arc::new(Mutex::new(child)));
        Ok::<_, io::Error>(((child.clone(), pipe), move || {
            let mut child = child.lock().unwrap_or_else(PoisonError::into_inner);
            let _ = child.kill().and_then(|()| child.wait());
        }))
    })?;
    pipe.map_or(Ok(()), feed)?;
    loop {
        let status = child.lock().unwrap_or_else(PoisonError::into_inner).try_wait()?;
        match status {
            Some(status) => return Ok(status),
            None => thread::sleep(POLL_INTERVAL),
        }
    }
}
