//! A traced picture in the making.

use std::sync::Arc;

use burysu_formats::PictureFormat;
use burysu_scene::Document;
use burysu_trace::{Aov, ResolvedTile, Tracer, TreeInstances};

use crate::annotations::{Mark, Painter};
use crate::error::EngineError;
use crate::framebuffer::Framebuffer;
use crate::io::{EmbeddedContents, Embedding};

/// Call [`Render::step`] until it is done. Pausing is not calling it, and the picture so far can be had at any time.
pub struct Render {
    tracer: Tracer,
    document: Arc<Document>,
    framebuffer: Framebuffer,
    annotations: Option<(Painter, Vec<Mark>)>,
    is_done: bool,
    is_hurried: bool,
}

impl Render {
    pub(crate) fn new(
        tracer: Tracer,
        document: Arc<Document>,
        framebuffer: Framebuffer,
        annotations: Option<(Painter, Vec<Mark>)>,
    ) -> Self {
        Self { tracer, document, framebuffer, annotations, is_done: false, is_hurried: false }
    }

    pub fn warnings(&self) -> &[String] {
        self.tracer.warnings()
    }

    /// The WGSL that the first step compiles.
    pub fn source(&self) -> String {
        self.tracer.source()
    }

    /// The trees of a clay picture that has them.
    pub async fn forest(&self) -> Result<Vec<TreeInstances>, EngineError> {
        Ok(self.tracer.forest().await?)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.tracer.progress()
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Whether [`Render::resolve`] would leave no part of the picture blank.
    pub fn is_covered(&self) -> bool {
        self.tracer.is_on_last_tile() && self.tracer.is_tile_covered()
    }

    /// The samples that every pixel has had.
    pub fn samples(&self) -> u32 {
        self.tracer.samples()
    }

    /// Lets the steps that follow end the picture as soon as no part of it is blank.
    pub fn finish_early(&mut self) {
        self.is_hurried = true;
    }

    /// Puts a region that was traced again into this picture, which must hold all of it and have the same AOVs.
    pub fn patch(&mut self, region: &Self) {
        self.framebuffer.patch(&region.framebuffer);
    }

    /// Traces for a few hundredths of a second. Gives a part of the picture, if that has just been finished.
    pub async fn step(&mut self) -> Result<Option<ResolvedTile>, EngineError> {
        let is_enough = self.tracer.is_tile_done() || (self.is_hurried && self.tracer.is_tile_covered());
        if !is_enough {
            self.tracer.step().await?;
            return Ok(None);
        }
        let finished = self.resolve().await?;
        self.is_done = !self.tracer.next_tile();
        Ok(Some(finished))
    }

    /// The part that is being traced, as it looks so far.
    pub async fn preview(&self) -> Result<ResolvedTile, EngineError> {
        self.annotated(&[]).await
    }

    async fn annotated(&self, aovs: &[Aov]) -> Result<ResolvedTile, EngineError> {
        let mut part = self.tracer.resolve(aovs).await?;
        if let Some((paint, marks)) = &self.annotations {
            paint(marks, part.region, &mut part.rgba);
        }
        Ok(part)
    }

    /// Brings the picture up to date, and gives the part that is being traced.
    pub async fn resolve(&mut self) -> Result<ResolvedTile, EngineError> {
        let part = self.annotated(self.framebuffer.aovs()).await?;
        self.framebuffer.paste(&part);
        Ok(part)
    }

    /// As it was last resolved.
    pub fn framebuffer(&self) -> &Framebuffer {
        &self.framebuffer
    }

    /// A PNG carries so much of the scene that was traced.
    pub fn to_file(&self, format: PictureFormat, embedding: Embedding) -> Result<Vec<u8>, EngineError> {
        self.framebuffer.picture.to_file(format, embedding.file(&self.document)?.as_deref())
    }

    /// What that PNG carries.
    pub fn contents(&self, embedding: Embedding) -> EmbeddedContents {
        embedding.contents(&self.document)
    }
}
