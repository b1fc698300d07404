//! The tracer's options, and running it with progress until it ends or Ctrl-C stops it.

use std::io::{IsTerminal, Write, stderr};
use std::path::{Path, PathBuf};
use std::time::Instant;

use burysu_engine::{Aov, Clay, Render, RenderSettings, Tier};

use crate::CliError;
use crate::destination::Destination;
use crate::interrupt::StopRequest;
use crate::options::choice;

const SAMPLES: u32 = 64;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Path tracing (each of these implies --trace)")]
pub struct TraceArgs {
    /// Trace the picture instead of drawing it
    #[arg(long)]
    trace: bool,
    /// The most samples for a pixel [default: 64]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    samples: Option<u32>,
    /// The most rays in a path, the eye's included [default: 8]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Leave the noise in
    #[arg(long)]
    no_denoise: bool,
    /// Give smooth parts as many samples as noisy ones
    #[arg(long)]
    no_adaptive: bool,
    /// Trace and write only this part, counted in pixels from the top left corner
    #[arg(long, value_name = "X,Y,W,H", value_parser = region)]
    region: Option<[u32; 4]>,
    /// Trace all round the camera, by longitude and latitude
    #[arg(long)]
    pub panorama: bool,
    /// Trace grey, faceted land under an even sky, without air, water or plants
    #[arg(long)]
    clay: bool,
    /// For bench/trace.py: give the clay its trees, and write them to this file as JSON
    #[arg(long, value_name = "FILE", requires = "clay", hide = true)]
    pub forest: Option<PathBuf>,
    /// More channels for an .exr file
    #[arg(long, value_delimiter = ',', value_parser = choice([("depth", Aov::Depth), ("normal", Aov::Normal), ("albedo", Aov::Albedo)]))]
    pub with: Vec<Aov>,
}

fn region(text: &str) -> Result<[u32; 4], String> {
    let numbers =
        text.split([',', 'x', 'X']).map(|number| number.trim().parse().ok()).collect::<Option<Vec<u32>>>();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| "write it as LEFT,TOP,WIDTH,HEIGHT, such as 0,0,320,180".to_owned())
}

impl TraceArgs {
    pub fn is_wanted(&self) -> bool {
        *self != Self::default()
    }

    pub fn settings(&self, size: [u32; 2]) -> Result<RenderSettings, CliError> {
        let plain = RenderSettings::of(size, self.samples.unwrap_or(SAMPLES));
        let settings = RenderSettings {
            region: self.region.unwrap_or(plain.region),
            depth: self.depth.unwrap_or(plain.depth),
            is_panorama: self.panorama,
            is_denoised: !self.no_denoise,
            is_adaptive: !self.no_adaptive,
            clay: self.clay.then(|| Clay { has_trees: self.forest.is_some(), ..Clay::default() }),
            ..plain
        };
        settings.check().map(|()| settings).map_err(|error| CliError::Usage(error.to_string()))
    }
}

/// What pictures depend on beside their scene, as text to compare.
pub fn fingerprint(tier: Tier, settings: Option<RenderSettings>) -> String {
    format!(
        "{} tier, {}",
        tier.word(),
        settings.map_or("drawn".to_owned(), |settings| format!("{settings:?}"))
    )
}

/// Each model has its triangles' corners, and for each copy its three axes and its foot.
pub async fn write_forest(render: &Render, path: &Path) -> Result<(), CliError> {
    let numbers = bytemuck::cast_slice::<glam::Vec3, f32>;
    let forest = render.forest().await?;
    let models = Vec::from_iter(
        forest.iter().map(|own| [numbers(own.triangles.as_flattened()), numbers(own.poses.as_flattened())]),
    );
    Destination::new(path)?.write(&serde_json::to_vec(&models).expect("numbers are plain JSON"))
}

/// For a piece of a job, which is of no use unfinished.
pub async fn finish_whole(render: &mut Render) -> Result<(), CliError> {
    let (_, is_stopped) = finish(render).await?;
    let stopped =
        || CliError::Interrupted("stopped; the same command goes on from the last finished piece".to_owned());
    (!is_stopped).then_some(()).ok_or_else(stopped)
}

/// Gives the seconds spent tracing, after the first slice has compiled the kernel, and whether Ctrl-C was pressed.
pub async fn finish(render: &mut Render) -> Result<(f64, bool), CliError> {
    render.step().await?;
    let start = Instant::now();
    let is_terminal = stderr().is_terminal();
    let mut reports = 0;
    let mut stop = None;
    while !render.is_done() {
        // Until the coarse passes have covered the picture there is nothing to keep, and Ctrl-C just ends the run.
        if render.progress() > 0.0 && stop.get_or_insert_with(StopRequest::listen).is_made() {
            break;
        }
        render.step().await?;
        let seconds = start.elapsed().as_secs_f32();
        let share = render.progress();
        if seconds > (reports + 1) as f32 * if is_terminal { 0.5 } else { 10.0 } && share > 0.0 {
            let ending = if is_terminal { "   \r" } else { "\n" };
            let _ = write!(
                stderr(),
                "traced {:.0}%, about {:.0} s left{ending}",
                share * 100.0,
                seconds * (1.0 - share) / share
            );
            reports += 1;
        }
    }
    let seconds = start.elapsed().as_secs_f64();
    Ok((seconds, stop.is_some_and(|stop| stop.is_made())))
}
