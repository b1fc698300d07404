//! `burysu bench`

mod timed_runner;

use std::rc::Rc;
use std::time::Instant;

use burysu_engine::{Command, Engine, Request, Tier, Viewport};
use burysu_scene::{Feature, Gesture, Group, Parameters};
use serde_json::{Value, json};

use self::timed_runner::TimedRunner;
use super::doctor::{adapter_json, adapter_text};
use crate::scene::{SceneArgs, checked, run_line};
use crate::{CliError, Output, options};

/// The first frames compile shaders and fill caches.
const WARM_UP_FRAMES: usize = 3;
const ORBIT_DEGREES_A_FRAME: f32 = 0.5;

#[derive(clap::Args)]
pub struct Args {
    /// Time only the frames, their clouds, the land, the placing of trees, or dragging what is drawn on the land
    #[arg(long, value_name = "PART")]
    only: Option<Part>,
    /// Width and height of the frames
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = options::picture_size)]
    size: [u32; 2],
    /// Time one tier [default: both]
    #[arg(long, value_parser = options::tier())]
    tier: Option<Tier>,
    /// Frames to time in each tier
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    frames: u16,
    /// The resolutions at which land is built
    #[arg(long, value_name = "N,...", default_value = "513,1025,2049", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u32).range(129..=4097))]
    resolutions: Vec<u32>,
    /// Builds to time for each figure
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    repeats: u8,
    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Frames,
    Clouds,
    Land,
    Plants,
    Drawing,
}

pub async fn perform(args: Args, output: &mut Output) -> Result<(), CliError> {
    let engine = args.scene.load(output).await?;
    let adapter = engine.gpu().await?.adapter;
    output.say(&adapter_text(&adapter));
    let mut frames = Vec::new();
    let mut land = Vec::new();
    let mut plants = Value::Null;
    let wants = |part| args.only.is_none_or(|only| only == part);
    if wants(Part::Frames) {
        output.say(&format!("\nFrames at {}x{}, with a moving camera", args.size[0], args.size[1]));
        let columns = ["tier", "median_ms", "fastest_ms", "slowest_ms", "triangles", "draws", "gpu_bytes"];
        output.say(&line(columns));
        let best = options::granted_tier(&engine, args.tier.unwrap_or(Tier::High), output).await?;
        let is_wanted = |tier: &Tier| if args.tier.is_some() { *tier == best } else { *tier <= best };
        for tier in options::TIERS.into_iter().filter(is_wanted) {
            frames.push(row(columns, time_frames(&engine, tier, &args).await?, output));
        }
    }
    let mut clouds = Value::Null;
    if wants(Part::Clouds) {
        output.say("\nThose frames with the scene's clouds, and with none");
        let columns = ["cloudy_ms", "clear_ms", "clouds_ms"];
        output.say(&line(columns));
        let tier = options::granted_tier(&engine, args.tier.unwrap_or(Tier::High), output).await?;
        clouds = row(columns, time_clouds(&engine, tier, &args).await?, output);
    }
    if wants(Part::Land) {
        output.say("\nLand, until its heights have been read back");
        let columns =
            ["resolution", "whole_ms", "on_cpu_ms", "drainage_ms", "after_drainage_ms", "routing_ms"];
        output.say(&line(columns));
        for &resolution in &args.resolutions {
            land.push(row(columns, time_land(&engine, resolution, args.repeats).await?, output));
        }
    }
    if wants(Part::Plants) {
        output.say("\nTrees placed and seated by the GPU, until their number has been read back");
        let runs = engine.time_planting(WARM_UP_FRAMES + usize::from(args.frames)).await?;
        let [median, fastest, _] = spread(&mut Vec::from_iter(
            runs[WARM_UP_FRAMES..].iter().map(|(_, time)| time.as_secs_f64() * 1e3),
        ));
        let columns = ["trees", "median_ms", "fastest_ms"];
        output.say(&line(columns));
        plants = row(columns, [runs[0].0.into(), rounded(median), rounded(fastest)], output);
    }
    let mut drawing = Vec::new();
    let mut features = engine.document().features();
    features.retain(|feature| wants(Part::Drawing) && !feature.points.is_empty());
    features.dedup_by_key(|feature| std::mem::discriminant(&feature.kind));
    if !features.is_empty() {
        output.say("\nDragging a point: until its draft is ready to draw, and then the full land");
        let columns = ["kind", "metres", "draft_ms", "full_ms"];
        output.say(&line(columns));
        for feature in features {
            drawing.push(row(columns, time_drag(&engine, feature, args.repeats).await?, output));
        }
    }
    output.answer(
        &json!({ "adapter": adapter_json(&adapter), "size": args.size, "frames": frames, "clouds": clouds, "land": land, "plants": plants, "drawing": drawing }),
        "",
    );
    Ok(())
}

fn line<const N: usize>(cells: [impl std::fmt::Display; N]) -> String {
    cells.map(|cell| format!("{cell:<13}")).join(" ").trim_end().to_owned()
}

/// Prints a row as soon as it is known, and gives it as a JSON object.
fn row<const N: usize>(columns: [&str; N], values: [Value; N], output: &mut Output) -> Value {
    output.say(&line(values.each_ref().map(|value| value.to_string().replace('"', ""))));
    columns.into_iter().zip(values).collect()
}

async fn time_frames(engine: &Engine, tier: Tier, args: &Args) -> Result<[Value; 7], CliError> {
    let viewport = Viewport::new(engine, Some(tier)).await?;
    while viewport.needs_land() {
        viewport.build_land().await?;
    }
    let back = vec![Command::set_camera(engine.document().camera())];
    let mut times = Vec::new();
    for _ in 0..WARM_UP_FRAMES + usize::from(args.frames) {
        let orbit = [ORBIT_DEGREES_A_FRAME, 0.0];
        checked(engine.request(Request::Navigate { orbit, pan: [0.0; 2], zoom: 0.0, pointer: None }).await)?;
        let start = Instant::now();
        viewport.draw(args.size)?;
        viewport.gpu().finished().await?;
        times.push(milliseconds(start));
    }
    viewport.count_plants().await?;
    // The next tier flies the same path.
    checked(engine.request(Request::Apply { commands: back, gesture: None }).await)?;
    let stats = viewport.stats();
    let [median, fastest, slowest] = spread(&mut times[WARM_UP_FRAMES..]);
    let [triangles, draws, bytes] = [stats.triangles, stats.draws.into(), stats.gpu_bytes].map(Value::from);
    Ok([stats.tier.into(), rounded(median), rounded(fastest), rounded(slowest), triangles, draws, bytes])
}

/// The median frame with clouds and without, and the difference.
async fn time_clouds(engine: &Engine, tier: Tier, args: &Args) -> Result<[Value; 3], CliError> {
    let sky = *engine.document().sky();
    let mut medians = Vec::new();
    // The scene's own sky comes last, and so stays.
    for sky in [sky.cleared(), sky] {
        let commands = vec![Command::Set { group: Group::Sky, object: None, values: sky.values() }];
        checked(engine.request(Request::Apply { commands, gesture: None }).await)?;
        medians.extend(time_frames(engine, tier, args).await?[1].as_f64());
    }
    Ok([medians[1], medians[0], medians[1] - medians[0]].map(rounded))
}

/// The feature's last point moves towards the middle of the map by a cell of the draft, again and again.
async fn time_drag(engine: &Engine, mut feature: Feature, repeats: u8) -> Result<[Value; 4], CliError> {
    let viewport = Viewport::new(engine, Some(Tier::Low)).await?;
    let step = engine.document().terrain().basis.size / 256.0;
    let (mut drafts, mut fulls) = (Vec::new(), Vec::new());
    // The first round also builds the draft's own drainage.
    for round in 0..=repeats {
        let last = feature.points.last_mut().expect("it has points");
        last.x -= step.copysign(last.x);
        let commands = vec![Command::SetPoints { object: feature.id, points: feature.points.clone() }];
        let gesture = Some(Gesture("bench".to_owned()));
        for (request, times) in
            [(Request::Apply { commands, gesture }, &mut drafts), (Request::EndGesture {}, &mut fulls)]
        {
            let start = Instant::now();
            checked(engine.request(request).await)?;
            viewport.build_land().await?;
            viewport.gpu().finished().await?;
            times.extend((round > 0).then(|| milliseconds(start)));
        }
    }
    let kind = engine.document().object(feature.id).map(|object| object.kind().word()).unwrap_or_default();
    let metres = checked(run_line(engine, &format!("get {}.length", feature.id)).await)?.value;
    Ok([kind.into(), metres.into(), rounded(spread(&mut drafts)[0]), rounded(spread(&mut fulls)[0])])
}

/// Each build follows an edit like a user's, so that it reuses just what a user's would.
async fn time_land(engine: &Engine, resolution: u32, repeats: u8) -> Result<[Value; 6], CliError> {
    let edit = async |line: String| checked(run_line(engine, &line).await).map(drop);
    let drainage =
        run_line(engine, "get drainage.amount").await.value.and_then(|value| value.as_f64()).unwrap_or(0.0);
    edit(format!("terrain resolution={resolution}")).await?;
    let runner = Rc::new(TimedRunner::default());
    let heights = engine.heights().await?;
    engine.run_terrain_jobs_with(runner.clone());
    let whole = time_edits(engine, "terrain", "size", repeats).await?;
    let on_cpu = runner.spent.get().as_secs_f64() * 1e3 / f64::from(repeats);
    let route = |_| {
        let start = Instant::now();
        std::hint::black_box(burysu_terrain::drained_areas(&heights));
        milliseconds(start)
    };
    let [routing, ..] = spread(&mut Vec::from_iter((0..repeats).map(route)));
    let after_drainage = time_edits(engine, "gullies", "amount", repeats).await?;
    edit("drainage amount=0".to_owned()).await?;
    let undrained =
        if drainage > 0.0 { time_edits(engine, "terrain", "size", repeats).await? } else { whole };
    edit(format!("drainage amount={drainage}")).await?;
    let drainage = (whole - undrained).max(0.0);
    Ok([
        resolution.into(),
        rounded(whole),
        rounded(on_cpu),
        rounded(drainage),
        rounded(after_drainage),
        rounded(routing),
    ])
}

/// The median time to build the land after a slight change to one parameter.
async fn time_edits(engine: &Engine, group: &str, name: &str, repeats: u8) -> Result<f64, CliError> {
    engine.heights().await?;
    let found = checked(run_line(engine, &format!("get {group}.{name}")).await)?;
    let value = found.value.and_then(|value| value.as_f64()).unwrap_or_default();
    let mut times = Vec::new();
    for repeat in 1..=repeats {
        let step = 1e-4 * f64::from(repeat);
        let nudged = if value > 0.0 { value * (1.0 - step) } else { step };
        // As a gesture, the edit leaves the camera alone, and so builds no land of its own.
        let command = json!({ "type": "set", "group": group, "values": { name: nudged } });
        let request = json!({ "type": "apply", "commands": [command], "gesture": "bench" });
        checked(engine.request_json(&request.to_string()).await)?;
        let start = Instant::now();
        engine.heights().await?;
        times.push(milliseconds(start));
    }
    checked(engine.request(Request::Undo {}).await)?;
    Ok(spread(&mut times)[0])
}

fn milliseconds(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

fn rounded(milliseconds: f64) -> Value {
    ((milliseconds * 100.0).round() / 100.0).into()
}

/// The median, the least and the greatest.
fn spread(times: &mut [f64]) -> [f64; 3] {
    times.sort_by(f64::total_cmp);
    [times[times.len() / 2], times[0], times[times.len() - 1]]
}
