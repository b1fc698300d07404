//! `burysu film`

mod writer;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use burysu_engine::{Embedding, Tier, Viewport};
use serde_json::json;

use self::writer::FrameWriter;
use crate::destination::Destination;
use crate::job::{Job, MOST_FRAMES, Shard, Work};
use crate::picture_file::{self, EmbedArgs};
use crate::scene::SceneArgs;
use crate::tracing::{self, TraceArgs};
use crate::{CliError, Output, files, options, video};

#[derive(clap::Args)]
pub struct Args {
    /// A folder for numbered frames, or an .mp4 or .webm video, which takes ffmpeg
    #[arg(short, long = "output", value_name = "OUT")]
    out: PathBuf,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = options::picture_size)]
    size: [u32; 2],
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: u32,
    /// How many frames the whole flight takes [default: flight.seconds times the rate]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_FRAMES.into()))]
    frames: Option<u32>,
    /// How much detail is drawn
    #[arg(long, default_value = "high", value_parser = options::tier())]
    tier: Tier,
    /// Samples for each pixel of a drawn frame; 16 is as smooth as a still picture [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=64))]
    antialias: Option<u32>,
    /// Make only every Nth frame, beginning with the Ith; 'burysu merge' then checks and joins them
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    shard: Option<Shard>,
    #[command(flatten)]
    embedding: EmbedArgs,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    tracing: TraceArgs,
}

pub async fn perform(
    Args { out, size, fps, frames, tier, antialias, shard, embedding, scene, tracing }: Args,
    output: &mut Output,
) -> Result<(), CliError> {
    let settings = tracing.is_wanted().then(|| tracing.settings(size)).transpose()?;
    let is_video = video::is_video(&out);
    let size @ [width, height] = settings.map_or(size, |settings| [settings.region[2], settings.region[3]]);
    if !tracing.with.is_empty() {
        return Err(CliError::Usage(
            "frames are PNG files, which cannot hold what --with asks for".to_owned(),
        ));
    } else if antialias.is_some() && settings.is_some() {
        return Err(CliError::Usage(
            "--antialias is for drawn frames; traced ones take --samples".to_owned(),
        ));
    } else if is_video && (width % 2 == 1 || height % 2 == 1) {
        return Err(CliError::Usage(format!("a video cannot be {width}x{height}; its sides must be even")));
    } else if is_video && embedding.with_files {
        return Err(CliError::in_file(&out, "only a folder of frames can hold what --with-files asks for"));
    } else if !is_video
        && !out.is_dir()
        && ["png", "jpg", "exr", "gif", "mov", "avi", "mkv"].contains(&files::extension(&out).as_str())
    {
        return Err(CliError::in_file(&out, "name a folder for the frames, or an .mp4 or .webm video"));
    }
    if is_video && shard.is_none() && !video::has_ffmpeg() {
        output.warn(&["ffmpeg is not installed, so only the frames can be made".to_owned()]);
    }
    let destination = is_video.then(|| Destination::new(&out)).transpose()?;
    let engine = scene.load(output).await?;
    destination.iter().try_for_each(Destination::check)?;
    let document = engine.document();
    let frames = frames.unwrap_or(((document.flight().seconds * fps as f32).round() as u32).max(1));
    let folder = if is_video { Job::folder_for(&out) } else { out.clone() };
    let embedding = if is_video { Embedding::Nothing } else { embedding.embedding() };
    let work = Work::Frames { size, frames, fps };
    let tier = options::granted_tier(&engine, tier, output).await?;
    // A frame is seen only for an instant.
    let samples = antialias.unwrap_or(4);
    let smoothness = if settings.is_none() { format!(" with {samples} samples") } else { String::new() };
    let fingerprint = tracing::fingerprint(tier, settings) + &smoothness;
    let job = Job::join(&folder, work, &fingerprint, &document, embedding)?;
    let (due, job) = (job.due(shard.unwrap_or(Shard::WHOLE)), Arc::new(job));
    let encoder =
        (is_video && shard.is_none()).then(|| video::Encoder::start(job.clone(), fps, &out)).transpose()?;
    let mut writer = FrameWriter::new(job.clone(), encoder.as_ref());

    let viewport = Viewport::new(&engine, Some(tier)).await?;
    let start = Instant::now();
    let mut reported = Instant::now();
    // A drawn frame is fetched only once the next has been begun, so that the GPU never waits.
    let mut drawing = None;
    for (done, &frame) in (1..).zip(&due) {
        engine.fly_to(frame as f32 / frames as f32);
        if let Some(settings) = settings {
            let mut render = viewport.trace(settings, &[], None).await?;
            tracing::finish_whole(&mut render).await?;
            writer.write(frame, render.framebuffer().picture.clone())?;
        } else if let Some((before, picture)) =
            drawing.replace((frame, viewport.start_frame(size, samples).await?))
        {
            writer.write(before, picture.await?)?;
        }
        if reported.elapsed().as_secs() >= 5 {
            let left = start.elapsed().as_secs_f32() * (due.len() - done) as f32 / done as f32;
            output.note(&format!("frame {done} of {}, about {left:.0} s left", due.len()));
            reported = Instant::now();
        }
    }
    if let Some((last, picture)) = drawing {
        writer.write(last, picture.await?)?;
    }
    writer.finish()?;
    job.describe()?;
    let path = if let Some(encoder) = encoder {
        encoder.finish()?;
        job.clear();
        out
    } else {
        folder
    };
    let mut report = json!({ "ok": true, "path": path.to_string_lossy(), "width": width, "height": height, "fps": fps, "frames": frames, "made": due.len() });
    let carries = match job.holds_input() {
        true => "its scene.burysu is your input, and was left as it is".to_owned(),
        false => picture_file::tell(&embedding.contents(&document), &mut report),
    };
    output.answer(
        &report,
        &format!(
            "wrote {}: {width}x{height}, {} of {frames} frames made now, {fps} a second\n{carries}",
            path.display(),
            due.len()
        ),
    );
    Ok(())
}
