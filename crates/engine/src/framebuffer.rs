//! Finished pictures, traced pixels with their AOVs, and the files that pictures are saved as.

use burysu_formats::{PictureFormat, write_exr, write_picture};
use burysu_scene::LARGEST_SCENE_FILE;
use burysu_trace::{Aov, ResolvedTile};

use crate::error::EngineError;
use crate::file_worker::FileJob;

/// A finished picture: sRGB, four bytes a pixel, rows from the top.
#[derive(Clone)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Picture {
    /// A PNG carries `scene`, which is the file that an [`crate::Embedding`] gives, and opens as it.
    pub fn to_file(&self, format: PictureFormat, scene: Option<&[u8]>) -> Result<Vec<u8>, EngineError> {
        let file = write_picture(format, self.width, self.height, &self.rgba, scene)?;
        if scene.is_some() && file.len() > LARGEST_SCENE_FILE {
            return Err(EngineError::PictureTooLarge);
        }
        Ok(file)
    }
}

/// A region of a traced picture, put together from parts.
pub struct Framebuffer {
    corner: [u32; 2],
    pub picture: Picture,
    aovs: Vec<Aov>,
    planes: Vec<Vec<[f32; 3]>>,
}

impl Framebuffer {
    /// `region` is a left, a top, a width and a height.
    pub fn blank([left, top, width, height]: [u32; 4], aovs: &[Aov]) -> Result<Self, EngineError> {
        let pixels = width as usize * height as usize;
        let planes = aovs.iter().map(|_| blank(pixels)).collect::<Result<_, _>>()?;
        let picture = Picture { width, height, rgba: blank::<[u8; 4]>(pixels)?.into_flattened() };
        Ok(Self { corner: [left, top], picture, aovs: aovs.to_vec(), planes })
    }

    /// The part must lie within it, and have the same AOVs.
    pub fn paste(&mut self, part: &ResolvedTile) {
        let [left, top, width, _] = part.region;
        self.paste_at([left, top, width], &part.rgba, &part.aovs);
    }

    /// The same for a whole framebuffer.
    pub fn patch(&mut self, other: &Self) {
        let [left, top] = other.corner;
        self.paste_at([left, top, other.picture.width], &other.picture.rgba, &other.planes);
    }

    fn paste_at(&mut self, left_top_width: [u32; 3], rgba: &[u8], planes: &[Vec<[f32; 3]>]) {
        let [left, top, width] = left_top_width.map(|value| value as usize);
        let stride = self.picture.width as usize;
        let start = (top - self.corner[1] as usize) * stride + left - self.corner[0] as usize;
        paste(rgba.as_chunks::<4>().0, width, &mut self.picture.rgba.as_chunks_mut().0[start..], stride);
        for (from, to) in planes.iter().zip(&mut self.planes) {
            paste(from, width, &mut to[start..], stride);
        }
    }

    pub fn aovs(&self) -> &[Aov] {
        &self.aovs
    }

    pub fn aov(&self, aov: Aov) -> Option<&[[f32; 3]]> {
        Some(&self.planes[self.aovs.iter().position(|each| *each == aov)?])
    }

    /// With every AOV that was asked for.
    pub fn to_exr(&self) -> Result<Vec<u8>, EngineError> {
        Ok(write_exr(self.picture.width, self.picture.height, self.channels().collect())?)
    }

    /// The same file, as a job and its input.
    pub(crate) fn exr_job(&self) -> (FileJob, Vec<u8>) {
        let (mut names, mut planes) = (Vec::new(), Vec::new());
        for (name, values) in self.channels() {
            names.push(name.to_owned());
            planes.extend_from_slice(bytemuck::cast_slice(&values));
        }
        (FileJob::Exr([self.picture.width, self.picture.height], names), planes)
    }

    fn channels(&self) -> impl Iterator<Item = (&'static str, Vec<f32>)> {
        let names = |aov: &Aov| match aov {
            Aov::Light => &["R", "G", "B"][..],
            Aov::Depth => &["Z"],
            Aov::Normal => &["normal.X", "normal.Y", "normal.Z"],
            Aov::Albedo => &["albedo.R", "albedo.G", "albedo.B"],
        };
        self.aovs.iter().zip(&self.planes).flat_map(move |(aov, plane)| {
            names(aov)
                .iter()
                .enumerate()
                .map(move |(channel, name)| (*name, plane.iter().map(|pixel| pixel[channel]).collect()))
        })
    }
}

fn blank<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>, EngineError> {
    bytemuck::try_zeroed_vec(count).map_err(|()| EngineError::OutOfMemory)
}

fn paste<T: Copy>(from: &[T], width: usize, to: &mut [T], stride: usize) {
    from.chunks(width).zip(to.chunks_mut(stride)).for_each(|(from, to)| to[..width].copy_from_slice(from));
}
