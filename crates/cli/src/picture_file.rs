//! How a picture is to be saved, and how much of its scene goes with it.

use std::path::Path;

use burysu_engine::{EmbeddedContents, Embedding};
use burysu_formats::PictureFormat;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{CliError, files};

#[derive(Clone, Copy, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[serde(default)]
pub struct EmbedArgs {
    /// Leave the scene out; a PNG otherwise opens as its scene, less imported files and hidden objects
    #[arg(long)]
    no_scene: bool,
    /// Put in the whole scene: imported files with their names and place on Earth, and hidden objects
    #[arg(long, conflicts_with = "no_scene")]
    pub with_files: bool,
}

impl EmbedArgs {
    pub fn embedding(self) -> Embedding {
        Embedding::new(!self.no_scene, self.with_files)
    }
}

#[derive(Clone, Copy, PartialEq, clap::Args, Serialize, Deserialize)]
pub struct FileArgs {
    /// A JPEG's quality [default: 92]
    #[arg(long, value_name = "1-100", value_parser = clap::value_parser!(u8).range(1..=100))]
    quality: Option<u8>,
    #[command(flatten)]
    #[serde(flatten)]
    pub scene: EmbedArgs,
}

impl FileArgs {
    /// With whatever `earlier` asked for and this does not.
    pub fn or(self, earlier: Self) -> Self {
        let scene = if self.scene == EmbedArgs::default() { earlier.scene } else { self.scene };
        Self { quality: self.quality.or(earlier.quality), scene }
    }

    /// `None` for EXR.
    pub fn format(&self, out: &Path) -> Result<Option<PictureFormat>, CliError> {
        match files::extension(out).as_str() {
            "png" => Ok(Some(PictureFormat::Png)),
            "jpg" | "jpeg" => Ok(Some(PictureFormat::Jpeg(self.quality.unwrap_or(92).clamp(1, 100)))),
            "exr" => Ok(None),
            _ => Err(CliError::in_file(out, "unknown picture format; end the name in .png, .jpg or .exr")),
        }
    }

    /// Only a PNG has room for a scene.
    pub fn embedding(&self, out: &Path) -> Result<Embedding, CliError> {
        match self.format(out)? {
            Some(PictureFormat::Png) => Ok(self.scene.embedding()),
            _ if self.scene.with_files => {
                Err(CliError::in_file(out, "only a .png file can hold what --with-files asks for"))
            }
            _ => Ok(Embedding::Nothing),
        }
    }
}

/// Puts what an output carries into its report, and gives the same as a line for people.
pub fn tell(contents: &EmbeddedContents, report: &mut Value) -> String {
    report["carries"] = json!(contents);
    let rest = if contents.left_out.is_nothing() { "" } else { "; --with-files puts the rest in" };
    format!("it carries {contents}{rest}")
}
