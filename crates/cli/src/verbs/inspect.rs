//! `burysu inspect`

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;

use burysu_engine::{ImportSource, InputKind};
use burysu_formats::{Files, HeightUnit, MeshScene, Surveyed, is_mesh_file};
use burysu_scene::{file, is_zip};
use serde_json::json;

use crate::options::ReadArgs;
use crate::output::table;
use crate::{CliError, Output, files};

#[derive(clap::Args)]
pub struct Args {
    /// A .gltf, .glb or .obj model, or elevation files, their folder or their zip
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

/// With the name and the bytes of a file that has been read already.
struct Disk<'a>(Option<(&'a str, &'a [u8])>);

impl Files for Disk<'_> {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        match self.0 {
            Some((name, bytes)) if name == path => Ok(bytes.into()),
            _ => files::read_part(path.as_ref(), None).map(Cow::Owned),
        }
    }

    fn list(&self, path: &str) -> io::Result<Option<Vec<String>>> {
        files::list(path.as_ref())
    }
}

pub fn perform(args: Args, output: &mut Output) -> Result<(), CliError> {
    let file = match &args.paths[..] {
        [only] if !only.is_dir() => only,
        _ => return inspect_survey(&args, &Disk(None), output),
    };
    let name = file.to_string_lossy();
    let bytes = files::read(file)?;
    if is_mesh_file(&name, &bytes) {
        output.warn(&args.read.unused());
        report_mesh(&files::read_mesh(file, &bytes)?, output);
        Ok(())
    } else if InputKind::of(&name, &bytes) == InputKind::Elevation {
        inspect_survey(&args, &Disk(Some((&name, &bytes))), output)
    } else if is_zip(&bytes)
        && let Err(error) = file::read(&bytes)
    {
        Err(CliError::in_file(file, error))
    } else {
        let advice = "this is not an elevation file or a model; 'burysu run FILE -e document' shows a scene";
        Err(CliError::in_file(file, advice))
    }
}

fn inspect_survey(Args { paths, read }: &Args, files: &Disk, output: &mut Output) -> Result<(), CliError> {
    let names = Vec::from_iter(paths.iter().map(|path| path.to_string_lossy()));
    let inputs = &Vec::from_iter(names.iter().map(AsRef::as_ref));
    let land = ImportSource { inputs, files, server: None }.read(&read.settings(None)?, None);
    let land = land.map_err(|error| match &paths[..] {
        [only] => CliError::in_file(only, error),
        _ => error.into(),
    })?;
    report_elevation(&land.surveyed, output);
    Ok(())
}

fn report_elevation(Surveyed { elevation, tiles, .. }: &Surveyed, output: &mut Output) {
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
    rows.extend(elevation.centre().map(|centre| ("centre", centre.to_string())));
    if *tiles > 1 {
        answer["tiles"] = json!(tiles);
        rows.push(("tiles", tiles.to_string()));
    }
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
