//! `burysu export`

use std::path::PathBuf;

use burysu_engine::{HeightmapFile, HeightmapFormat, tidy};
use serde_json::json;

use crate::files::Destination;
use crate::scene::SceneArgs;
use crate::{Failure, Output};

#[derive(clap::Args)]
pub struct Args {
    /// What to write
    #[arg(long)]
    target: Target,
    /// Where to write it; the extension picks the format
    #[arg(short, long = "output", value_name = "PATH")]
    out: PathBuf,
    /// Samples along the longer side [default: the terrain's own grid]
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// The heights alone: 16-bit .png or .r16, or .r32 in metres
    Heightmap,
}

pub async fn perform(
    Args { target: Target::Heightmap, out, size, scene }: Args,
    output: &mut Output,
) -> Result<(), Failure> {
    let format =
        HeightmapFormat::of(&out.to_string_lossy()).map_err(|error| Failure::in_file(&out, error))?;
    let destination = Destination::new(&out, scene.input())?;
    let file = scene.load(output).await?.export_heightmap(format, size).await?;
    let HeightmapFile { bytes, columns, rows, cell: [east, south], range: [low, high] } = file;
    destination.write(&bytes)?;

    let mut report = json!({
        "ok": true,
        "path": out.to_string_lossy(),
        "width": columns,
        "height": rows,
        "cell_m": [tidy(east), tidy(south)],
    });
    let heights = if format != HeightmapFormat::R32 {
        report["level_range_m"] = json!([low, high]);
        format!("level 0 is {low:.3} m and level 65535 is {high:.3} m")
    } else {
        "heights are metres".to_owned()
    };
    let text =
        format!("wrote {}: {columns}x{rows} samples, {east} by {south} m apart; {heights}", out.display());
    output.answer(&report, &text);
    Ok(())
}
