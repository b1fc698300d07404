//! Has ffmpeg make a video of a job's frames.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::Failure;
use crate::files::{self, Destination};
use crate::job::Job;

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

pub fn encode(job: &Job, fps: u32, out: &Path) -> Result<(), Failure> {
    const COLOUR: &str = "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
    const DRAFT: &str = ".burysu-video";
    let codec = codec(out)
        .ok_or_else(|| Failure::in_file(out, "unknown video format; end the name in .mp4 or .webm"))?;
    let destination = Destination::new(out, None)?;
    // It runs in the folder, so that no name of the user's can be taken for an option, a pattern or an address.
    let input = format!("-v error -xerror -y -framerate {fps} -i frame_%06d.png -frames:v {}", job.pieces());
    let options = [&input, COLOUR, codec, "-fflags +bitexact", DRAFT].join(" ");
    let ran = Command::new("ffmpeg")
        .current_dir(&job.folder)
        .args(options.split(' '))
        .stdin(Stdio::null())
        .output();
    let draft = job.folder.join(DRAFT);
    let video = match ran {
        Ok(ran) if ran.status.success() => std::fs::read(&draft).map_err(|error| error.to_string()),
        Ok(ran) => Err(format!("ffmpeg failed: {}", String::from_utf8_lossy(&ran.stderr).trim())),
        Err(error) if error.kind() == ErrorKind::NotFound => Err("ffmpeg is not installed".to_owned()),
        Err(error) => Err(format!("ffmpeg could not be run: {error}")),
    };
    let _ = std::fs::remove_file(draft);
    let kept = |cause| {
        Failure::Check(format!("{cause}. The frames are in {}, for 'burysu merge'", job.folder.display()))
    };
    destination.write(&video.map_err(kept)?)
}
