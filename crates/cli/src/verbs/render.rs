//! `burysu render`

use std::path::PathBuf;

use burysu_engine::{Aov, Embedding, Picture, Tier, Viewport};
use burysu_formats::PictureFormat;
use serde_json::json;

use crate::destination::Destination;
use crate::job::{Job, Shard, Work};
use crate::picture_file::{self, FileArgs};
use crate::scene::SceneArgs;
use crate::tracing::TraceArgs;
use crate::{CliError, Output, files, options, tiles};

#[derive(clap::Args)]
pub struct Args {
    /// The picture to write: .png, .jpg, .exr, which is always traced, or for a map .tif, which knows its place
    #[arg(short, long = "output", value_name = "OUT")]
    out: PathBuf,
    /// Width and height in pixels [default: 1280x720, or 4096x2048 for a panorama]
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: Option<[u32; 2]>,
    /// How much detail is drawn
    #[arg(long, default_value = "high", value_parser = options::tier())]
    tier: Tier,
    /// Trace only a share of the picture's tiles, into the folder OUT.parts; 'burysu merge' joins them
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    shard: Option<Shard>,
    #[command(flatten)]
    file: FileArgs,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    tracing: TraceArgs,
}

pub async fn perform(
    Args { out, size, tier, shard, file, scene, tracing }: Args,
    output: &mut Output,
) -> Result<(), CliError> {
    let is_geotiff = ["tif", "tiff"].contains(&files::extension(&out).as_str());
    if is_geotiff && (shard.is_some() || tracing.panorama || file.scene.with_files) {
        return Err(CliError::in_file(&out, "a GeoTIFF takes no --shard, --panorama or --with-files"));
    }
    let format = if is_geotiff { Some(PictureFormat::Png) } else { file.format(&out)? };
    let embedding = if is_geotiff { Embedding::Nothing } else { file.embedding(&out)? };
    let size = size.unwrap_or(if tracing.panorama { [4096, 2048] } else { [1280, 720] });
    let settings = (tracing.is_wanted() || format.is_none() || shard.is_some())
        .then(|| tracing.settings(size))
        .transpose()?;
    if settings.is_none() && !size.iter().all(|side| (1..=tier.largest_texture()).contains(side)) {
        return Err(CliError::Usage(format!(
            "--size: each side takes 1 to {} pixels in the {} tier, or more with --trace",
            tier.largest_texture(),
            tier.word()
        )));
    }
    if format.is_some() && !tracing.with.is_empty() {
        return Err(CliError::in_file(&out, "only an .exr file can hold what --with asks for"));
    }
    let destination = Destination::new(&out)?;
    let engine = scene.load(output).await?;
    destination.check()?;
    let tier = options::granted_tier(&engine, tier, output).await?;
    let viewport = Viewport::new(&engine, Some(tier)).await?;
    let place = is_geotiff.then(|| viewport.georeference(size)).transpose()?;
    let place =
        place.map(|place| place.starting_at(settings.map_or([0; 2], |own| [own.region[0], own.region[1]])));
    viewport.finish_land().await?;
    let shown = viewport.shown();
    // A scene that is too large to carry is refused before the slow work.
    let embedded = embedding.file(&shown)?;
    let encode = async |picture: &Picture, format| match place.clone() {
        Some(place) => viewport.geotiff(picture, place).await,
        None => picture.to_file(format, embedded.as_deref()),
    };
    let adapter = &viewport.gpu().adapter.name;
    let [width, height] = settings.map_or(size, |settings| [settings.region[2], settings.region[3]]);
    let mut report = json!({ "ok": true, "path": out.to_string_lossy(), "width": width, "height": height, "tier": tier.word(), "adapter": adapter });
    let carries = picture_file::tell(&embedding.contents(&shown), &mut report);
    let mut how = format!("{} tier", tier.word());

    if let Some(settings) = settings {
        let is_kept =
            |(_, aov): &(&str, Aov)| format.is_none() && (*aov == Aov::Light || tracing.with.contains(aov));
        let (names, aovs): (_, Vec<_>) =
            tiles::AOVS.into_iter().filter(is_kept).map(|(name, aov)| (name.to_owned(), aov)).unzip();
        if let Some(shard) = shard {
            let folder = Job::folder_for(&out);
            let work = Work::Picture { region: settings.region, aovs: names, file };
            let job = Job::join(
                &folder,
                work,
                &crate::tracing::fingerprint(tier, Some(settings)),
                &shown,
                embedding,
            )?;
            let made = tiles::trace(&job, shard, &viewport, settings, &aovs).await?;
            job.describe()?;
            report["path"] = json!(folder.to_string_lossy());
            report["tiles"] = json!(job.pieces());
            report["made"] = json!(made);
            output.answer(
                &report,
                &format!(
                    "wrote {made} of {} tiles to {}, on {adapter}\n{carries}",
                    job.pieces(),
                    folder.display()
                ),
            );
            return Ok(());
        }
        let mut render = viewport.trace(settings, &aovs, None).await?;
        output.warn(render.warnings());
        if let Some(path) = &tracing.forest {
            crate::tracing::write_forest(&render, path).await?;
        }
        report["gpu_bytes"] = json!(viewport.gpu().allocated_bytes());
        let (seconds, _) = crate::tracing::finish(&mut render).await?;
        let is_whole = render.is_done();
        let share = render.progress() * 100.0;
        // What a stopped trace has not reached gets its coarsest pass, so that no part of the file is black.
        render.finish_early();
        while !render.is_done() {
            render.step().await?;
        }
        destination.write(&match format {
            Some(format) => encode(&render.framebuffer().picture, format).await?,
            None => render.framebuffer().to_exr()?,
        })?;
        if !is_whole {
            return Err(CliError::Interrupted(format!(
                "stopped at {share:.0}%; {} holds the picture so far, and {carries}",
                out.display()
            )));
        }
        report["samples"] = json!(settings.samples);
        report["trace_seconds"] = json!(seconds);
        how = format!("{} samples in {seconds:.1} s", settings.samples);
    } else if let Some(format) = format {
        let picture = viewport.render(size).await?;
        destination.write(&encode(&picture, format).await?)?;
    }
    output.answer(
        &report,
        &format!("wrote {}: {width}x{height}, {how}, on {adapter}\n{carries}", out.display()),
    );
    Ok(())
}
