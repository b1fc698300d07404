//! `burysu audit`

use std::path::PathBuf;

use burysu_engine::AuditReport;
use burysu_formats::{LayoutFormat, PictureFormat, write_picture};
use burysu_scatter::{Contract, Point, audit, picture, transform};
use glam::{DMat4, Vec3};
use serde_json::json;

use crate::destination::Destination;
use crate::files;
use crate::placement::{ContractArgs, SurfaceArgs};
use crate::{CliError, Output};

const PICTURE_SIDE: u32 = 1200;

#[derive(clap::Args)]
// An export has rules of its own, so the flags would do nothing for one.
#[command(mut_args = |flag: clap::Arg| if flag.is_positional() { flag } else { flag.requires("points") })]
pub struct Args {
    #[command(flatten)]
    surface: SurfaceArgs,
    /// The layout to check: .f32, .json, .csv or .glb. Without it, SURFACE is an export's folder or file
    points: Option<PathBuf>,
    /// The fewest points that the layout may have
    #[arg(long, value_name = "N", default_value_t = 0)]
    count: usize,
    /// How far an anchor may be from the surface, in metres
    #[arg(long, value_name = "M", default_value_t = 0.001)]
    tolerance: f64,
    /// How far a normal may be from its triangle's
    #[arg(long, value_name = "DEGREES", default_value_t = 1.0)]
    normal_tolerance: f64,
    /// Move the layout first, by 16 numbers in columns as glTF writes them
    #[arg(long, value_name = "M0,...,M15", allow_hyphen_values = true, value_parser = matrix)]
    matrix: Option<DMat4>,
    /// Write the layout as it was checked, after any matrix
    #[arg(short, long = "output", value_name = "POINTS")]
    out: Option<PathBuf>,
    /// Draw the layout from above as a PNG, with the offenders marked
    #[arg(long, value_name = "OUT.png")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    contract: ContractArgs,
}

fn matrix(text: &str) -> Result<DMat4, String> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers
        .map(|numbers| DMat4::from_cols_array(&numbers))
        .ok_or_else(|| "write 16 numbers with commas between".to_owned())
}

pub async fn perform(args: Args, output: &mut Output) -> Result<(), CliError> {
    let Some(layout) = &args.points else { return super::export::audit::perform(&args.surface.path, output) };
    let in_points = |error: &dyn std::fmt::Display| CliError::in_file(layout, error);
    let format = LayoutFormat::of(&layout.to_string_lossy()).map_err(|error| in_points(&error))?;
    let points = format.read(&files::read_layout(layout)?).map_err(|error| in_points(&error))?;
    let mut points: Vec<Point> = bytemuck::cast_vec(points);
    if points.is_empty() {
        return Err(in_points(&"the layout has no points"));
    }
    if let Some(matrix) = args.matrix {
        transform(&mut points, matrix).map_err(|error| in_points(&error))?;
    }
    let has_normals = points.iter().any(|point| point.normal != Vec3::ZERO);
    if !has_normals {
        output.warn(&["the layout has no normals, so they are not checked".to_owned()]);
    }
    let normal_tolerance = if has_normals { args.normal_tolerance } else { 180.0 };
    let contract =
        Contract { tolerance: args.tolerance, normal_tolerance, ..args.contract.contract(args.count)? };
    let source = args.surface.load(output).await?;
    if let Some(path) = args.picture.as_ref().filter(|path| files::extension(path) != "png") {
        return Err(CliError::in_file(path, "end the picture's name in .png"));
    }
    [&args.out, &args.picture].into_iter().flatten().try_for_each(|path| Destination::new(path).map(drop))?;
    let surface = args.surface.surface(&source, &args.contract, output)?;
    let findings = audit(&surface, &points, &contract).map_err(|error| in_points(&error))?;

    if let Some(path) = &args.out {
        let bytes = LayoutFormat::of(&path.to_string_lossy())
            .and_then(|format| format.write(bytemuck::cast_slice(&points)));
        Destination::new(path)?.write(&bytes.map_err(|error| CliError::in_file(path, error))?)?;
    }
    if let Some(path) = &args.picture {
        let drawn = picture(&surface, &points, &findings, PICTURE_SIDE);
        let bytes = write_picture(PictureFormat::Png, drawn.width, drawn.height, &drawn.rgba, None);
        Destination::new(path)?.write(&bytes.map_err(|error| CliError::in_file(path, error))?)?;
    }
    let report = AuditReport::of(&findings, points.len());
    output.answer(&json!(report), &report.to_string());
    report.breach().map_or(Ok(()), |breach| Err(CliError::FailedCheck(breach)))
}
