//! `burysu export`

pub mod audit;
mod earlier;
mod land_store;
mod print;
pub mod shards;
mod stale_tiles;
mod writer;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

use burysu_engine::TiledExport;
use burysu_export::{Bundle, Check, ExportOptions, ExportPlan, Manifest, Map, PlantDetail, TARGETS};
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde_json::json;

use self::land_store::SharedLand;
use self::print::PrintArgs;
use self::writer::ExportWriter;
use crate::destination::provide_folder;
use crate::job::Shard;
use crate::options::{choice, size};
use crate::output::table;
use crate::scene::SceneArgs;
use crate::{CliError, Output};

/// The copy of three.js among the web app's files, if the binary was built with them.
const THREE_JS: Option<&[u8]> = {
    const PREFIX: &[u8] = b"/assets/lazy-three";
    let (mut rest, mut found) = (super::studio::APP, None);
    while let [(url, bytes), others @ ..] = rest {
        if let Some((PREFIX, _)) = url.as_bytes().split_at_checked(PREFIX.len()) {
            found = Some(*bytes);
        }
        rest = others;
    }
    found
};

#[derive(clap::Args)]
pub struct Args {
    /// What to write
    #[arg(long, value_parser = targets())]
    target: String,
    /// A file, whose extension picks the format, or a folder, as the target says
    #[arg(short, long = "output", value_name = "PATH")]
    out: PathBuf,
    /// Samples along the longer side; an engine takes the nearest that it allows [default: the terrain's own]
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    /// Pixels along the longer side of the maps; the sky and the tiling textures follow [default: by the size]
    #[arg(long, value_name = "N")]
    texture_size: Option<u32>,
    /// Pictures to write beside a heightmap, with commas between
    #[arg(long, value_delimiter = ',', value_parser = choice(Map::ALL.map(|map| (map.word(), map))))]
    maps: Vec<Map>,
    /// Cut the land into so many tiles across and down, which share their edges; --size may then reach 32769
    #[arg(long, value_name = "NxM", value_parser = size)]
    tiles: Option<[u32; 2]>,
    /// Write only every Nth tile, beginning with the Ith; 'burysu merge' then checks them all
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// How far a simplified terrain may stray from the samples [default: 0.2% of the relief, or 0.05 mm of a print]
    #[arg(long, value_name = "METRES")]
    max_error: Option<f32>,
    /// The most wild plants and rocks [default: 1000000 for engines, 200000 for glTF and USD, 20000 without instancing]
    #[arg(long, value_name = "N")]
    plants: Option<u32>,
    /// How fine the wild plants' models are [default: medium]
    #[arg(long, value_parser = choice(PlantDetail::ALL.map(|detail| (detail.word(), detail))))]
    plant_detail: Option<PlantDetail>,
    /// Add the land round the terrain, as a coarse mesh
    #[arg(long)]
    backdrop: bool,
    /// Give each plant a glTF node of its own, for importers that lack EXT_mesh_gpu_instancing
    #[arg(long)]
    no_instancing: bool,
    #[command(flatten)]
    print: PrintArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

fn targets() -> PossibleValuesParser {
    PossibleValuesParser::new(TARGETS.iter().map(|target| {
        let output = match target.is_folder() {
            true => "a folder".to_owned(),
            false => format!(".{}", target.extensions.join(", .")),
        };
        PossibleValue::new(target.name).help(format!("{} [{output}]", target.about))
    }))
}

pub async fn perform(args: Args, output: &mut Output) -> Result<(), CliError> {
    let Args {
        target,
        out,
        size,
        texture_size,
        maps,
        tiles,
        shard,
        max_error,
        plants,
        plant_detail,
        backdrop,
        no_instancing,
        print,
        scene,
    } = args;
    let name = out.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let shard = shard.map(|shard| [shard.number, shard.count]);
    let three_js = THREE_JS.map(Into::into);
    let options = ExportOptions {
        target,
        name,
        size,
        texture_size,
        maps,
        tiles,
        shard,
        max_error,
        plants,
        plant_detail,
        backdrop,
        no_instancing,
        print: print.into(),
        three_js,
    };
    let plan = ExportPlan::new(options).map_err(|error| CliError::in_file(&out, error))?;
    let mut writer = ExportWriter::new(&out, plan.target.is_folder())?;
    let engine = scene.load(output).await?;
    if shard.is_some_and(|[_, count]| count > 1) {
        engine.share_land_through(Rc::new(SharedLand::beside(&out)));
    }
    let (bundle, in_tiles) = match engine.export_tiles(&plan).await? {
        Some(tiles) => {
            write_tiles(tiles, plan.target.is_folder().then_some(out.as_path()), &mut writer, output).await?
        }
        None => (engine.export(&plan).await?, 0),
    };
    output.warn(&bundle.manifest.warnings);

    let mut report = json!(bundle.manifest);
    report["path"] = out.to_string_lossy().into();
    if let Some(breach) = bundle.manifest.breach() {
        report["error"] = breach.as_str().into();
        output.answer(&report, &checks(&bundle.manifest.checks));
        let left = if in_tiles > 0 && plan.target.is_folder() { "no more" } else { "nothing" };
        return Err(CliError::FailedCheck(format!("{breach}, so {left} was written")));
    }
    output.warn(&writer.write(&bundle.files)?);
    let summary = summary(&out, in_tiles + bundle.files.len(), &bundle.manifest);
    output.answer(&report, &format!("{summary}\nnext: {}", plan.target.next));
    Ok(())
}

/// Gives what belongs to no tile, and the number of the tiles' files. In a `folder`, each tile takes its name as soon
/// as it is made. Other tiles wait in `writer`. It stops at one that fails its checks.
async fn write_tiles(
    mut tiles: TiledExport<'_>,
    folder: Option<&Path>,
    writer: &mut ExportWriter,
    output: &mut Output,
) -> Result<(Bundle, usize), CliError> {
    let _folder = folder.map(provide_folder).transpose()?;
    let (mut files, start, mut reported) = (0, Instant::now(), Instant::now());
    while let made = tiles.next_tiles().await?
        && !made.is_empty()
        && made.iter().all(|(_, bundle)| bundle.manifest.ok)
    {
        for (tile, bundle) in made {
            files += bundle.files.len();
            match folder {
                Some(folder) => {
                    output.warn(&ExportWriter::new(&folder.join(tile.name()), true)?.write(&bundle.files)?)
                }
                None => writer.stage(&bundle.files)?,
            }
        }
        if reported.elapsed().as_secs() >= 5 {
            let [done, all] = tiles.writer.progress();
            let left = start.elapsed().as_secs_f32() * (all - done) as f32 / done as f32;
            output.note(&format!("tile {done} of {all}, about {left:.0} s left"));
            reported = Instant::now();
        }
    }
    Ok((tiles.writer.finish().map_err(burysu_engine::EngineError::from)?, files))
}

fn summary(out: &Path, files: usize, manifest: &Manifest) -> String {
    let Manifest { width, height, cell_m: [east, south], range_m: [low, high], details, .. } = manifest;
    let land = match width {
        0 => "no terrain".to_owned(),
        _ => format!("{width}x{height} samples, {east} by {south} m apart, {low} to {high} m high"),
    };
    let mut lines = vec![format!("wrote {} ({files} files): {land}", out.display())];
    lines.extend(
        details
            .get("level_range_m")
            .map(|range| format!("level 0 is {} m and level 65535 is {} m", range[0], range[1])),
    );
    lines.extend(details.get("print").into_iter().flat_map(print::summary));
    if let Some(settings) = details.get("settings").and_then(|settings| settings.as_object()) {
        lines.push(table(&Vec::from_iter(
            settings.iter().map(|(name, value)| (name.as_str(), value.to_string())),
        )));
    }
    lines.push(checks(&manifest.checks));
    lines.join("\n")
}

pub fn checks(checks: &[Check]) -> String {
    let verdict = |ok| if ok { "passed" } else { "FAILED" };
    table(&Vec::from_iter(
        checks.iter().map(|check| (check.name, format!("{}: {}", verdict(check.ok), check.found))),
    ))
}
