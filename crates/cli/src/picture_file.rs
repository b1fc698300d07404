//! How a picture is to be saved.

use std::path::Path;

use burysu_formats::PictureFormat;
use serde::{Deserialize, Serialize};

use crate::{Failure, files};

#[derive(Clone, Copy, PartialEq, clap::Args, Serialize, Deserialize)]
pub struct FileArgs {
    /// A JPEG's quality [default: 92]
    #[arg(long, value_name = "1-100", value_parser = clap::value_parser!(u8).range(1..=100))]
    quality: Option<u8>,
    /// Leave the scene out of a PNG, which otherwise opens as that scene
    #[arg(long)]
    pub no_scene: bool,
}

impl FileArgs {
    /// With whatever `earlier` asked for and this does not.
    pub fn or(self, earlier: Self) -> Self {
        Self { quality: self.quality.or(earlier.quality), no_scene: self.no_scene || earlier.no_scene }
    }

    /// `None` for EXR.
    pub fn format(&self, out: &Path) -> Result<Option<PictureFormat>, Failure> {
        match files::extension(out).as_str() {
            "png" => Ok(Some(PictureFormat::Png)),
            "jpg" | "jpeg" => Ok(Some(PictureFormat::Jpeg(self.quality.unwrap_or(92).clamp(1, 100)))),
            "exr" => Ok(None),
            _ => Err(Failure::in_file(out, "unknown picture format; end the name in .png, .jpg or .exr")),
        }
    }
}
