//! How a mesh is coloured, whatever format it came from.

use glam::{Vec2, Vec4};

use super::MeshScene;
use crate::{Bitmap, FormatError};

const MOST_PICTURES: usize = 128;
const PICTURE_SIDE: u32 = 512;

/// For a part with no material, or whose picture is lost. Pure white would outshine snow.
pub(super) const GREY: Vec4 = Vec4::new(0.2, 0.2, 0.2, 1.0);

/// How one mesh is coloured.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Paint {
    /// Linear, with alpha, for each vertex. A picture multiplies them.
    pub colours: Vec<Vec4>,
    pub texture: Option<Texture>,
    pub alpha: AlphaMode,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Texture {
    /// An index into [`MeshScene::pictures`].
    pub picture: usize,
    /// Each vertex's place in the picture, from its top left corner.
    pub places: Vec<Vec2>,
    /// Across, and down.
    pub wrap: [Wrap; 2],
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum AlphaMode {
    #[default]
    Opaque,
    /// There is a hole wherever alpha is less than this.
    Mask(f32),
    Blend,
}

/// What lies beyond a picture's edges.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
}

impl MeshScene {
    /// Gives the picture's index. `name` is for messages, and `alpha` is how the picture's own alpha will be used.
    ///
    /// A model is still of use without a picture that is missing or damaged, so that is only a warning.
    pub(super) fn add_picture(
        &mut self,
        name: &str,
        picture: Result<Bitmap, FormatError>,
        alpha: AlphaMode,
    ) -> Option<usize> {
        let cause = match picture {
            Ok(picture) if self.pictures.len() < MOST_PICTURES => {
                self.pictures.push(picture.squared(PICTURE_SIDE, alpha));
                return Some(self.pictures.len() - 1);
            }
            Ok(_) => format!("a model may have {MOST_PICTURES} pictures"),
            Err(FormatError::MissingBuffer { cause, .. }) => cause,
            Err(FormatError::Unsupported { cause, .. }) => {
                self.unsupported.push(format!("picture {name} cannot be read: {cause}"));
                cause
            }
            Err(error) => error.to_string(),
        };
        self.warn(format!("Picture {name} was left out, so its parts are grey: {cause}"));
        None
    }

    pub(super) fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
