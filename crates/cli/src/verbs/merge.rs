//! `burysu merge`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::render::FileArgs;
use crate::files::Destination;
use crate::job::{Job, Work};
use crate::{Failure, Output, tiles, video};

/// How every PNG file ends.
const PNG_ENDING: &[u8] = b"IEND\xae\x42\x60\x82";

#[derive(clap::Args)]
pub struct Args {
    /// The folder that the shards wrote to
    folder: PathBuf,
    /// The picture or the video to make; without it, the pieces are only checked
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
    #[command(flatten)]
    file: FileArgs,
}

pub fn perform(Args { folder, out, file }: Args, output: &mut Output) -> Result<(), Failure> {
    let job = Job::open(&folder)?.ok_or_else(|| Failure::in_file(&folder, "it holds no shards' work"))?;
    require(
        &Vec::from_iter(job.missing().into_iter().map(|piece| job.path(piece))),
        job.pieces(),
        "missing",
    )?;
    match &job.work {
        Work::Frames { fps, .. } => {
            let is_cut = |path: &PathBuf| !std::fs::read(path).is_ok_and(|bytes| bytes.ends_with(PNG_ENDING));
            require(
                &Vec::from_iter((0..job.pieces()).map(|frame| job.path(frame)).filter(is_cut)),
                job.pieces(),
                "cut short",
            )?;
            out.as_deref().map_or(Ok(()), |out| video::encode(&job, *fps, out))?;
        }
        Work::Picture { region, guides } => {
            let plate = tiles::join(&job, *region, guides)?;
            if let Some(out) = &out {
                let bytes = match file.format(out)? {
                    Some(format) => plate
                        .picture
                        .to_file(format, (!file.no_scene).then(|| job.scene()).transpose()?.as_ref()),
                    None if guides.is_empty() => {
                        return Err(Failure::in_file(out, "the shards were not asked for an .exr file"));
                    }
                    None => plate.to_exr(),
                };
                Destination::new(out, None)?.write(&bytes?)?;
            }
        }
    }
    answer(job.pieces(), out.as_deref(), output);
    Ok(())
}

fn answer(pieces: usize, out: Option<&Path>, output: &mut Output) {
    let wrote = out.map(|out| format!("; wrote {}", out.display())).unwrap_or_default();
    let report = json!({ "ok": true, "pieces": pieces, "path": out.map(Path::to_string_lossy) });
    output.answer(&report, &format!("all {pieces} pieces are there{wrote}"));
}

fn require(faulty: &[PathBuf], pieces: usize, fault: &str) -> Result<(), Failure> {
    let names =
        Vec::from_iter(faulty.iter().take(8).filter_map(|path| path.file_name()?.to_str())).join(", ");
    let more = if faulty.len() > 8 { ", and more" } else { "" };
    match faulty.len() {
        0 => Ok(()),
        count => Err(Failure::Check(format!("{count} of {pieces} pieces are {fault}: {names}{more}"))),
    }
}
