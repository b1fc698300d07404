//! `burysu scatter`

use std::path::PathBuf;
use std::time::Instant;

use burysu_formats::LayoutFormat;
use burysu_scatter::{Method, scatter};
use serde_json::json;

use crate::destination::Destination;
use crate::options::choice;
use crate::placement::{ContractArgs, SurfaceArgs};
use crate::{CliError, Output};

const METHODS: [(&str, Method); 7] = [
    ("ray", Method::Ray),
    ("bvh", Method::Bvh),
    ("grid", Method::Grid),
    ("area", Method::Area),
    ("reject", Method::Reject),
    ("poisson", Method::Poisson),
    ("relax", Method::Relax { iterations: 0 }),
];

#[derive(clap::Args)]
pub struct Args {
    /// The layout to write: .f32, .json, .csv or .glb
    #[arg(short, long = "output", value_name = "POINTS")]
    out: PathBuf,
    /// How many points to place
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// How candidates are drawn; every method keeps a spacing that it is given
    #[arg(long, default_value = "area", value_parser = choice(METHODS))]
    method: Method,
    /// How many times the relax method evens the points out
    #[arg(long, value_name = "N", default_value_t = 10)]
    iterations: u32,
    /// The same seed gives the same bytes
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    surface: SurfaceArgs,
    #[command(flatten)]
    contract: ContractArgs,
}

pub async fn perform(args: Args, output: &mut Output) -> Result<(), CliError> {
    let Args { out, count, seed, iterations, .. } = &args;
    let format = LayoutFormat::of(&out.to_string_lossy()).map_err(|error| CliError::in_file(out, error))?;
    let destination = Destination::new(out)?;
    let contract = args.contract.contract(usize::try_from(*count).unwrap_or(usize::MAX))?;
    let method = if let Method::Relax { .. } = args.method {
        Method::Relax { iterations: *iterations }
    } else {
        args.method
    };
    let source = args.surface.load(output).await?;
    destination.check()?;

    let start = Instant::now();
    let surface = args.surface.surface(&source, &args.contract, output)?;
    let layout = scatter(&surface, &contract, method, *seed)
        .map_err(|error| CliError::in_file(&args.surface.path, error))?;
    let place_ms = start.elapsed().as_secs_f64() * 1000.0;

    let placed = layout.points.len();
    if placed > 0 {
        let bytes = format.write(bytemuck::cast_slice(&layout.points));
        destination.write(&bytes.map_err(|error| CliError::in_file(out, error))?)?;
    }
    let error = layout.shortfall.map(|cause| format!("placed {placed} of {count} points: {cause}"));
    let mut report = json!({ "ok": error.is_none(), "path": out.to_string_lossy(), "placed": placed, "count": count, "place_ms": place_ms });
    if let Some(error) = &error {
        report["error"] = json!(error);
    }
    output.answer(&report, &format!("placed {placed} points in {place_ms:.1} ms"));
    error.map_or(Ok(()), |error| Err(CliError::FailedCheck(error)))
}
