//! `burysu render`

use std::path::PathBuf;

use burysu_engine::{Tier, Viewport};
use burysu_formats::{PictureFormat, write_picture};
use serde_json::json;

use crate::files::{self, Destination};
use crate::scene::SceneArgs;
use crate::{Failure, Output, options};

#[derive(clap::Args)]
pub struct Args {
    /// The picture to write: .png or .jpg
    #[arg(short, long = "output", value_name = "OUT")]
    out: PathBuf,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = options::picture_size)]
    size: [u32; 2],
    /// How much detail is drawn
    #[arg(long, default_value = "high", value_parser = options::tier())]
    tier: Tier,
    /// Of a JPEG
    #[arg(long, value_name = "1-100", default_value_t = 92, value_parser = clap::value_parser!(u8).range(1..=100))]
    quality: u8,
    #[command(flatten)]
    scene: SceneArgs,
}

pub async fn perform(
    Args { out, size, tier, quality, scene }: Args,
    output: &mut Output,
) -> Result<(), Failure> {
    let format = match files::extension(&out).as_str() {
        "png" => PictureFormat::Png,
        "jpg" | "jpeg" => PictureFormat::Jpeg(quality),
        _ => return Err(Failure::in_file(&out, "unknown picture format; end the name in .png or .jpg")),
    };
    let destination = Destination::new(&out, scene.input())?;
    let viewport = Viewport::new(&scene.load(output).await?, Some(tier)).await?;
    let picture = viewport.render(size).await?;
    let bytes = write_picture(format, picture.width, picture.height, &picture.rgba);
    destination.write(&bytes.map_err(|error| Failure::in_file(&out, error))?)?;

    let ([width, height], adapter) = (size, &viewport.gpu().adapter.name);
    let report = json!({
        "ok": true,
        "path": out.to_string_lossy(),
        "width": width,
        "height": height,
        "tier": tier.word(),
        "adapter": adapter,
    });
    output.answer(
        &report,
        &format!("wrote {}: {width}x{height}, {} tier, on {adapter}", out.display(), tier.word()),
    );
    Ok(())
}
