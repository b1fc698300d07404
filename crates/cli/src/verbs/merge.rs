//! `burysu merge`

use std::path::{Path, PathBuf};

use burysu_engine::Bundle;
use serde_json::json;

use super::export::shards;
use crate::files::Destination;
use crate::job::{Job, Work, require};
use crate::picture_file::FileArgs;
use crate::{Failure, Output, tiles, video};

/// How every PNG file ends.
const PNG_ENDING: &[u8] = b"IEND\xae\x42\x60\x82";

#[derive(clap::Args)]
pub struct Args {
    /// What the shards were told to write: a picture, a video, a folder of frames or a tiled heightmap
    #[arg(value_name = "PATH")]
    named: PathBuf,
    /// A picture or a video to make in place of that
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
    #[command(flatten)]
    file: FileArgs,
}

pub fn perform(Args { named, out, file }: Args, output: &mut Output) -> Result<(), Failure> {
    let (job, out) =
        match (Job::open(&named)?, Job::open(&Job::folder_for(&named))?, shards::manifests(&named)) {
            (Some(job), ..) => (job, out),
            (_, Some(job), _) => (job, out.or(Some(named))),
            (.., manifests) if manifests.is_empty() => {
                return Err(Failure::in_file(&named, "no shard has left any work for it"));
            }
            _ if out.is_some() => {
                return Err(Failure::in_file(&named, "a heightmap's tiles stay apart, so -o does not apply"));
            }
            (.., manifests) => {
                let pieces = shards::merge(&named, &manifests)?;
                answer(pieces, Some(&named.with_added_extension(Bundle::MANIFEST)), output);
                return Ok(());
            }
        };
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
        Work::Picture { region, guides, file: asked } => {
            let file = file.or(*asked);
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
