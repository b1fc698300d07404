//! Has ffmpeg make a video of a job's frames.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use crate::destination::Destination;
use crate::interrupt::{Cleanup, POLL_INTERVAL};
use crate::job::Job;
use crate::staging::StagingFolder;
use crate::{CliError, files};

/// ffmpeg's options for the container that a name asks for. `None` if it is no video's.
fn codec(out: &Path) -> Option<&'static str> {
    match files::extension(out).as_str() {
        "mp4" => Some("-c:v libx264 -crf 17 -movflags +faststart -f mp4"),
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

pub fn encode(job: &Job, fps: u32, out: &Path) -> Result<(), CliError> {
    const COLOUR: &str = "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
    let codec = codec(out)
        .ok_or_else(|| CliError::in_file(out, "unknown video format; end the name in .mp4 or .webm"))?;
    let destination = Destination::new(out)?;
    // It runs in the folder, so that no name of the user's can be taken for an option, a pattern or an address.
    let input = format!("-v error -xerror -y -framerate {fps} -i frame_%06d.png -frames:v {}", job.pieces());
    let options = [&input, COLOUR, codec, "-fflags +bitexact"].join(" ");
    let video = run_ffmpeg(&job.folder, &options, files::folder_of(out))
        .map_err(|cause| CliError::Video { cause, frames: job.folder.clone() });
    destination.write(&video?)
}

/// The bytes of the video, which is made in a staging folder within the folder that it is meant for.
fn run_ffmpeg(frames: &Path, options: &str, folder: &Path) -> Result<Vec<u8>, String> {
    let unrun = |error: io::Error| format!("ffmpeg could not be run: {error}");
    let staging = StagingFolder::new_in(folder).map_err(unrun)?;
    // A whole path cannot be taken for an option or an address either.
    let video = std::path::absolute(staging.path().join("video")).map_err(unrun)?;
    let log = staging.path().join("log");
    let mut command = Command::new("ffmpeg");
    command.current_dir(frames).args(options.split(' ')).arg(&video);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create_new(&log).map_err(unrun)?);
    match run_to_end(&mut command) {
        Ok(status) if status.success() => fs::read(&video).map_err(|error| error.to_string()),
        Ok(_) => {
            Err(format!("ffmpeg failed: {}", String::from_utf8_lossy(&fs::read(&log).map_err(unrun)?).trim()))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Err("ffmpeg is not installed".to_owned()),
        Err(error) => Err(unrun(error)),
    }
}

/// The program does not outlive a run that is interrupted.
fn run_to_end(command: &mut Command) -> io::Result<ExitStatus> {
    let (child, _cleanup) = Cleanup::after(|| {
        let child = Arc::new(Mutex::new(command.spawn()?));
        Ok::<_, io::Error>((child.clone(), move || {
            let mut child = child.lock().unwrap_or_else(PoisonError::into_inner);
            let _ = child.kill().and_then(|()| child.wait());
        }))
    })?;
    loop {
        let status = child.lock().unwrap_or_else(PoisonError::into_inner).try_wait()?;
        match status {
            Some(status) => return Ok(status),
            None => std::thread::sleep(POLL_INTERVAL),
        }
    }
}
