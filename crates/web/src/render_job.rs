//! A traced picture in the making.

use burysu_engine::{Aov, Embedding, Engine, Render, RenderSettings, ResolvedTile, Viewport};
use burysu_formats::PictureFormat;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::time_slice::sliced;

/// What the page asks for.
#[derive(Deserialize)]
struct JobOptions {
    size: [u32; 2],
    samples: u32,
    region: Option<[u32; 4]>,
    is_denoised: bool,
    is_panorama: bool,
    /// How many of light, depth, normal and albedo are kept for an EXR file.
    aovs: usize,
    /// The size of the viewport, if it is to stay in use meanwhile.
    beside: Option<[u32; 2]>,
}

/// Await each of its methods before calling the next.
#[wasm_bindgen]
pub struct RenderJob(Render, Engine);

/// A rectangle of pixels.
#[wasm_bindgen]
pub struct Part(ResolvedTile);

#[wasm_bindgen]
impl Part {
    /// Left, top, width and height.
    pub fn region(&self) -> Vec<u32> {
        self.0.region.to_vec()
    }

    /// It ends the part's life.
    #[wasm_bindgen(js_name = intoPixels)]
    pub fn into_pixels(self) -> Vec<u8> {
        self.0.rgba
    }
}

impl RenderJob {
    pub(crate) async fn begin(engine: &Engine, viewport: &Viewport, options: &str) -> Result<Self, JsError> {
        let JobOptions { size, samples, region, is_denoised, is_panorama, aovs, beside } =
            serde_json::from_str(options)?;
        let plain = RenderSettings::of(size, samples);
        let settings =
            RenderSettings { region: region.unwrap_or(plain.region), is_denoised, is_panorama, ..plain };
        let aovs = &[Aov::Light, Aov::Depth, Aov::Normal, Aov::Albedo][..aovs.min(4)];
        Ok(Self(sliced(viewport.trace(settings, aovs, beside)).await?, engine.clone()))
    }
}

#[wasm_bindgen]
impl RenderJob {
    pub fn source(&self) -> String {
        self.0.source()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    pub fn progress(&self) -> f32 {
        self.0.progress()
    }

    #[wasm_bindgen(js_name = isDone)]
    pub fn is_done(&self) -> bool {
        self.0.is_done()
    }

    pub fn samples(&self) -> u32 {
        self.0.samples()
    }

    #[wasm_bindgen(js_name = finishEarly)]
    pub fn finish_early(&mut self) {
        self.0.finish_early();
    }

    #[wasm_bindgen(js_name = isCovered)]
    pub fn is_covered(&self) -> bool {
        self.0.is_covered()
    }

    pub fn patch(&mut self, region: &RenderJob) {
        self.0.patch(&region.0);
    }

    /// Gives a part that has just been finished, if there is one.
    pub async fn step(&mut self) -> Result<Option<Part>, JsError> {
        Ok(self.0.step().await?.map(Part))
    }

    pub async fn preview(&self) -> Result<Part, JsError> {
        Ok(Part(self.0.preview().await?))
    }

    /// Takes the part that is being traced into the files.
    pub async fn resolve(&mut self) -> Result<Part, JsError> {
        Ok(Part(self.0.resolve().await?))
    }

    pub fn file(&self, extension: &str, with_scene: bool, with_files: bool) -> Result<Vec<u8>, JsError> {
        Ok(match extension {
            "jpg" => self.0.to_file(PictureFormat::Jpeg(92), Embedding::Nothing),
            _ => self.0.to_file(PictureFormat::Png, Embedding::new(with_scene, with_files)),
        }?)
    }

    /// The job is free for other calls while the promise waits.
    #[wasm_bindgen(unchecked_return_type = "Promise<Uint8Array>")]
    pub fn exr(&self) -> js_sys::Promise {
        let file = self.1.exr_file(self.0.framebuffer());
        wasm_bindgen_futures::future_to_promise(async { Ok(file.await.map_err(JsError::from)?.into()) })
    }

    /// What that PNG takes of the scene, in words that follow "it carries".
    pub fn carries(&self, with_scene: bool, with_files: bool) -> String {
        self.0.contents(Embedding::new(with_scene, with_files)).to_string()
    }
}
