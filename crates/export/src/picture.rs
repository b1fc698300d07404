//! A texture, which is encoded once however many materials use it.

use std::sync::{Arc, LazyLock, OnceLock};

use burysu_formats::{PictureFormat, write_picture, write_png8};
use burysu_scene::Colour;
use burysu_tasks::parallel;
use glam::{Vec2, Vec3, Vec4};

/// From this quality on, the encoder keeps every channel at full size, which a normal map needs.
const JPEG_QUALITY: u8 = 92;

static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| Colour(level as u32).linear()[2]));

/// Clones share their pixels, and are one image in a file.
#[derive(Clone)]
pub struct Picture(Arc<Contents>);

struct Contents {
    name: Option<String>,
    sides: [u32; 2],
    pixels: Vec<[u8; 4]>,
    is_jpeg: bool,
    file: OnceLock<Vec<u8>>,
}

pub(crate) fn linear(pixel: [u8; 4]) -> Vec3 {
    Vec3::from([0, 1, 2].map(|channel| LINEAR[usize::from(pixel[channel])]))
}

pub(crate) fn srgb(colour: Vec3, alpha: u8) -> [u8; 4] {
    let [red, green, blue] = colour.to_array().map(Colour::level_of);
    [red, green, blue, alpha]
}

impl Picture {
    /// Opaque. With a name, which is ours and never the user's, it is a file of its own in a folder.
    pub fn jpeg(name: Option<&str>, sides: [u32; 2], pixels: Vec<[u8; 4]>) -> Self {
        Self::new(name, sides, pixels, true)
    }

    /// Exact, and with alpha.
    pub fn png(name: Option<&str>, sides: [u32; 2], pixels: Vec<[u8; 4]>) -> Self {
        Self::new(name, sides, pixels, false)
    }

    fn new(name: Option<&str>, sides: [u32; 2], pixels: Vec<[u8; 4]>, is_jpeg: bool) -> Self {
        Self(Arc::new(Contents {
            name: name.map(str::to_owned),
            sides,
            pixels,
            is_jpeg,
            file: OnceLock::new(),
        }))
    }

    pub(crate) fn sides(&self) -> [u32; 2] {
        self.0.sides
    }

    pub(crate) fn pixels(&self) -> &[[u8; 4]] {
        &self.0.pixels
    }

    /// The same for its clones alone.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn extension(&self) -> &'static str {
        if self.0.is_jpeg { "jpg" } else { "png" }
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    pub(crate) fn file_name(&self) -> Option<String> {
        Some(format!("{}.{}", self.name()?, self.extension()))
    }

    pub(crate) fn file(&self) -> &[u8] {
        let Contents { sides: [width, height], pixels, is_jpeg, file, .. } = &*self.0;
        file.get_or_init(|| {
            let file = match is_jpeg {
                true => write_picture(
                    PictureFormat::Jpeg(JPEG_QUALITY),
                    *width,
                    *height,
                    pixels.as_flattened(),
                    None,
                ),
                false => write_png8(*width, *height, pixels.as_flattened()),
            };
            file.expect("a picture has as many pixels as its sides say, and fits any format")
        })
    }

    /// Encodes them side by side, so that [`Self::file`] finds them done.
    pub(crate) fn encode<'a>(pictures: impl IntoIterator<Item = &'a Self>) {
        parallel::map(pictures, |picture| picture.file().len());
    }

    /// Of the nearest pixel, in linear light and with alpha. The picture repeats.
    pub(crate) fn colour_at(&self, place: Vec2) -> Vec4 {
        let [width, height] = self.sides();
        let pixel = (place.fract_gl() * Vec2::new(width as f32, height as f32)).as_uvec2();
        let pixel = self.pixels()[(pixel.y.min(height - 1) * width + pixel.x.min(width - 1)) as usize];
        linear(pixel).extend(f32::from(pixel[3]) / 255.0)
    }

    /// In linear light.
    pub(crate) fn mean(&self) -> Vec3 {
        let sum: glam::DVec3 = self.pixels().iter().map(|&pixel| linear(pixel).as_dvec3()).sum();
        (sum / self.pixels().len() as f64).as_vec3()
    }
}
