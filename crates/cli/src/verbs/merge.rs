//! `burysu merge`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use burysu_engine::{EmbeddedContents, Embedding, Framebuffer};
use burysu_formats::PictureFormat;
use serde_json::json;

use super::export::shards;
use crate::destination::Destination;
use crate::job::{Job, Shard, Work, require};
use crate::picture_file::{self, FileArgs};
use crate::{CliError, Output, files, tiles, video};

#[derive(clap::Args)]
pub struct Args {
    /// What the shards were told to write: a picture, a video, a folder of frames or an export in tiles
    #[arg(value_name = "PATH")]
    named: PathBuf,
    /// A picture or a video to make in place of that
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
    #[command(flatten)]
    file: FileArgs,
}

pub fn perform(Args { named, out, file }: Args, output: &mut Output) -> Result<(), CliError> {
    let target = out.as_deref().unwrap_or(&named);
    if file.scene.with_files && files::extension(target) != "png" {
        return Err(CliError::in_file(target, "only a .png file can hold what --with-files asks for"));
    }
    let (job, out) =
        match (Job::open(&named)?, Job::open(&Job::folder_for(&named))?, shards::manifests(&named)) {
            (Some(job), ..) => (job, out),
            (_, Some(job), _) => (job, out.or(Some(named))),
            (.., manifests) if manifests.is_empty() => {
                return Err(CliError::in_file(&named, "no shard has left any work for it"));
            }
            _ if out.is_some() => {
                return Err(CliError::in_file(&named, "an export's tiles stay apart, so -o does not apply"));
            }
            (.., manifests) => {
                let (pieces, manifest) = shards::merge(&named, &manifests)?;
                answer(pieces, Some(&manifest), None, output);
                return Ok(());
            }
        };
    require(
        &Vec::from_iter(job.missing().into_iter().map(|piece| job.path(piece))),
        job.pieces(),
        "missing",
    )?;
    let (job, mut contents) = (Arc::new(job), None);
    match &job.work {
        Work::Frames { fps, .. } => {
            let damaged = job.due(Shard::WHOLE).into_iter().map(|frame| job.path(frame));
            require(&Vec::from_iter(damaged), job.pieces(), "cut short or damaged")?;
            out.as_deref().map_or(Ok(()), |out| video::Encoder::start(job.clone(), *fps, out)?.finish())?;
        }
        Work::Picture { region, aovs, file: asked } => {
            let framebuffer = tiles::join(&job, *region, aovs)?;
            if let Some(out) = &out {
                contents = Some(write_picture(&job, &framebuffer, file.or(*asked), out)?);
            }
        }
    }
    answer(job.pieces(), out.as_deref(), contents, output);
    Ok(())
}

fn write_picture(
    job: &Job,
    framebuffer: &Framebuffer,
    file: FileArgs,
    out: &Path,
) -> Result<EmbeddedContents, CliError> {
    let format = file.format(out)?;
    let embedding =
        if format == Some(PictureFormat::Png) { file.scene.embedding() } else { Embedding::Nothing };
    let scene = if embedding == Embedding::Nothing { None } else { job.scene()? };
    let is_partial = scene.as_ref().is_none_or(|scene| !scene.left_out().is_nothing());
    if embedding == Embedding::SceneWithFiles && is_partial {
        return Err(CliError::in_file(
            out,
            "the shards were not run with --with-files, so the files are not here",
        ));
    }
    let embedded = scene.as_ref().map(|scene| embedding.file(scene)).transpose()?.flatten();
    let bytes = match format {
        Some(format) => framebuffer.picture.to_file(format, embedded.as_deref())?,
        None if framebuffer.aovs().is_empty() => {
            return Err(CliError::in_file(out, "the shards were not asked for an .exr file"));
        }
        None => framebuffer.to_exr()?,
    };
    Destination::new(out)?.write(&bytes)?;
    Ok(scene.map(|scene| embedding.contents(&scene)).unwrap_or_default())
}

fn answer(pieces: usize, out: Option<&Path>, contents: Option<EmbeddedContents>, output: &mut Output) {
    let wrote = out.map(|out| format!("; wrote {}", out.display())).unwrap_or_default();
    let mut report = json!({ "ok": true, "pieces": pieces, "path": out.map(Path::to_string_lossy) });
    let carries = contents.map(|contents| format!("\n{}", picture_file::tell(&contents, &mut report)));
    output.answer(&report, &format!("all {pieces} pieces are there{wrote}{}", carries.unwrap_or_default()));
}
