//! `burysu inspect`

use std::path::PathBuf;

use burysu_engine::InputKind;
use burysu_formats::{
    Elevation, HeightUnit, MeshScene, ReadOptions, Sidecars, is_mesh_file, read_elevation_with,
};
use burysu_scene::{file, is_zip};
use serde_json::json;

use crate::options::ReadArgs;
use crate::output::table;
use crate::{CliError, Output, files};

#[derive(clap::Args)]
pub struct Args {
    /// An elevation file, or a .gltf, .glb or .obj model
    file: PathBuf,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn perform(Args { file, read }: Args, output: &mut Output) -> Result<(), CliError> {
    let name = file.to_string_lossy();
    let bytes = files::read(&file)?;
    if is_mesh_file(&name, &bytes) {
        output.warn(&read.unused());
        report_mesh(&files::read_mesh(&file, &bytes)?, output);
    } else if InputKind::of(&name, &bytes) == InputKind::Elevation {
        // The summary is taken as the rows go by, so hardly any need be kept.
        let options = ReadOptions { longest_side: Some(2), ..read.options() };
        let elevation = Sidecars::find(&name, &bytes, |path| files::read_part(path.as_ref(), None))
            .and_then(|sidecars| read_elevation_with(&name, &bytes, &sidecars, &options));
        report_elevation(&elevation.map_err(|error| CliError::in_file(&file, error))?, output);
    } else if is_zip(&bytes)
        && let Err(error) = file::read(&bytes)
    {
        return Err(CliError::in_file(&file, error));
    } else {
        let advice = "this is not an elevation file or a model; 'burysu run FILE -e document' shows a scene";
        return Err(CliError::in_file(&file, advice));
    }
    Ok(())
}

fn report_elevation(elevation: &Elevation, output: &mut Output) {
    let summary = &elevation.summary;
    let mut answer = json!(summary);
    let unit = match elevation.unit {
        HeightUnit::Metres { scale: 1.0, offset: 0.0 } => "metres".to_owned(),
        HeightUnit::Metres { scale, offset } => {
            answer["scale"] = scale.into();
            answer["offset"] = offset.into();
            format!("metres, from stored values times {scale} plus {offset}")
        }
        HeightUnit::Levels { full_scale, range_m: None } => format!("levels from 0 to {full_scale}"),
        HeightUnit::Levels { full_scale, range_m: Some([low, high]) } => {
            answer["level_range_m"] = json!([low, high]);
            format!("levels from 0 to {full_scale}, for {} to {} m", low as f32, high as f32)
        }
        HeightUnit::Unknown => "not stated".to_owned(),
    };
    let cell = summary.cell_m.map(|[east, south]| format!("{} by {} m", east as f32, south as f32));
    let corners = ["north-west", "north-east", "south-west", "south-east"].iter().zip(summary.corners);
    let corners = corners.map(|(name, height)| match height {
        Some(height) => format!("{name} {}", height as f32),
        None => format!("{name} void"),
    });
    let mut rows = vec![
        ("samples", format!("{} x {}", summary.width, summary.height)),
        ("cell", cell.unwrap_or_else(|| "not stated".to_owned())),
        ("unit", unit),
        (
            "heights",
            format!("{} to {}, mean {}", summary.min as f32, summary.max as f32, summary.mean as f32),
        ),
        ("voids", summary.nodata.to_string()),
        ("corners", Vec::from_iter(corners).join(", ")),
    ];
    if !elevation.sidecars.is_empty() {
        answer["sidecars"] = json!(elevation.sidecars);
        rows.push(("also read", elevation.sidecars.join(", ")));
    }
    output.warn(&elevation.warnings);
    output.answer(&answer, &table(&rows));
}

fn report_mesh(scene: &MeshScene, output: &mut Output) {
    let summary = scene.summary();
    let [low, high] = summary.bounds.map(|corner| corner.map(|metres| metres as f32));
    let text = table(&[
        ("triangles", summary.triangles.to_string()),
        ("instances", scene.instances.len().to_string()),
        ("bounds", format!("{low:?} to {high:?} m")),
        ("area", format!("{} m²", summary.area as f32)),
    ]);
    output.warn(&scene.warnings);
    output.answer(&json!(summary), &text);
}
