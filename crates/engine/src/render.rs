//! A traced picture in the making, and the files that pictures are saved as.

use std::sync::Arc;

use burysu_formats::{PictureFormat, write_exr, write_picture};
use burysu_gpu::{Developed, Guide, Shoot, Tracer};
use burysu_scene::Document;

use crate::{EngineError, Picture};

/// Call [`Render::step`] until it is done. Pausing is not calling it, and the picture so far can be had at any time.
pub struct Render {
    tracer: Tracer,
    document: Arc<Document>,
    corner: [u32; 2],
    picture: Picture,
    guides: Vec<Guide>,
    planes: Vec<Vec<[f32; 3]>>,
    is_done: bool,
}

impl Render {
    pub(crate) fn new(
        tracer: Tracer,
        document: Arc<Document>,
        shoot: &Shoot,
        guides: &[Guide],
    ) -> Result<Self, EngineError> {
        let [left, top, width, height] = shoot.region;
        let pixels = width as usize * height as usize;
        let planes = guides.iter().map(|_| blank(pixels)).collect::<Result<_, _>>()?;
        let picture = Picture { width, height, rgba: blank::<[u8; 4]>(pixels)?.into_flattened() };
        Ok(Self {
            tracer,
            document,
            corner: [left, top],
            picture,
            guides: guides.to_vec(),
            planes,
            is_done: false,
        })
    }

    pub fn warnings(&self) -> &[String] {
        self.tracer.warnings()
    }

    /// The WGSL that the first step compiles.
    pub fn source(&self) -> String {
        self.tracer.source()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.tracer.progress()
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Traces for a few hundredths of a second. Gives a part of the picture, if that has just been finished.
    pub async fn step(&mut self) -> Result<Option<Developed>, EngineError> {
        if !self.tracer.is_sheet_done() {
            self.tracer.step().await?;
            return Ok(None);
        }
        let finished = self.develop().await?;
        self.is_done = !self.tracer.turn_sheet();
        Ok(Some(finished))
    }

    /// The part that is being traced, as it looks so far.
    pub async fn glimpse(&self) -> Result<Developed, EngineError> {
        Ok(self.tracer.develop(&[]).await?)
    }

    /// Brings the picture up to date, and gives the part that is being traced.
    pub async fn develop(&mut self) -> Result<Developed, EngineError> {
        let part = self.tracer.develop(&self.guides).await?;
        let [left, top, width, _] = part.region.map(|value| value as usize);
        let (left, top, stride) =
            (left - self.corner[0] as usize, top - self.corner[1] as usize, self.picture.width as usize);
        paste(
            part.rgba.as_chunks::<4>().0,
            width,
            &mut self.picture.rgba.as_chunks_mut().0[top * stride + left..],
            stride,
        );
        for (from, to) in part.guides.iter().zip(&mut self.planes) {
            paste(from, width, &mut to[top * stride + left..], stride);
        }
        Ok(part)
    }

    /// As it was last developed.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// One of the guides that were asked for.
    pub fn guide(&self, guide: Guide) -> Option<&[[f32; 3]]> {
        Some(&self.planes[self.guides.iter().position(|each| *each == guide)?])
    }

    /// A PNG carries the scene that was traced, if `with_scene`.
    pub fn to_file(&self, format: PictureFormat, with_scene: bool) -> Result<Vec<u8>, EngineError> {
        self.picture.to_file(format, with_scene.then_some(&self.document))
    }

    /// With every guide that was asked for.
    pub fn to_exr(&self) -> Result<Vec<u8>, EngineError> {
        let names = |guide: &Guide| match guide {
            Guide::Light => &["R", "G", "B"][..],
            Guide::Depth => &["Z"],
            Guide::Normal => &["normal.X", "normal.Y", "normal.Z"],
            Guide::Albedo => &["albedo.R", "albedo.G", "albedo.B"],
        };
        let channels = self.guides.iter().zip(&self.planes).flat_map(|(guide, plane)| {
            names(guide)
                .iter()
                .enumerate()
                .map(move |(channel, name)| (*name, plane.iter().map(|pixel| pixel[channel]).collect()))
        });
        Ok(write_exr(self.picture.width, self.picture.height, channels.collect())?)
    }
}

impl Picture {
    /// A PNG carries `scene`, and opens as it.
    pub fn to_file(&self, format: PictureFormat, scene: Option<&Document>) -> Result<Vec<u8>, EngineError> {
        Ok(write_picture(
            format,
            self.width,
            self.height,
            &self.rgba,
            scene.map(Document::to_file).as_deref(),
        )?)
    }
}

fn blank<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>, EngineError> {
    bytemuck::try_zeroed_vec(count)
        .map_err(|()| EngineError::Input("there is not enough memory for a picture of that size".to_owned()))
}

fn paste<T: Copy>(from: &[T], width: usize, to: &mut [T], stride: usize) {
    from.chunks(width).zip(to.chunks_mut(stride)).for_each(|(from, to)| to[..width].copy_from_slice(from));
}
