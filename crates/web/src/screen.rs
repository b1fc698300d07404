//! A viewport, and the two ways in which its frames reach the page.

use std::cell::{Cell, RefCell};

use burysu_engine::{Embedding, Engine, Gpu, Tier, Viewport};
use burysu_formats::PictureFormat;
use burysu_gpu::Texture;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

use crate::render_job::RenderJob;
use crate::time_slice::sliced;

/// After any error from its methods, make a new one.
#[wasm_bindgen]
pub struct Screen {
    engine: Engine,
    viewport: Viewport,
    canvas: Option<CanvasSurface>,
    last_frame: RefCell<Option<Texture>>,
}

/// RGBA bytes, and how many pixels make a row.
#[wasm_bindgen]
pub struct FramePixels {
    pub width: u32,
    pixels: Vec<u8>,
}

#[wasm_bindgen]
impl FramePixels {
    /// It ends the frame's life.
    #[wasm_bindgen(js_name = intoPixels)]
    pub fn into_pixels(self) -> Vec<u8> {
        self.pixels
    }
}

#[wasm_bindgen]
impl Screen {
    #[wasm_bindgen(js_name = needsLand)]
    pub fn needs_land(&self) -> bool {
        self.viewport.needs_land()
    }

    #[wasm_bindgen(js_name = buildLand)]
    pub async fn build_land(&self) -> Result<(), JsError> {
        Ok(sliced(self.viewport.build_land()).await?)
    }

    #[wasm_bindgen(js_name = needsFrame)]
    pub fn needs_frame(&self, width: u32, height: u32) -> bool {
        self.viewport.needs_frame([width, height])
    }

    /// Draws a frame, stretches it to the full size and waits for it. A screen without a canvas gives the frame's own
    /// pixels, as RGBA bytes.
    pub async fn draw(
        &self,
        width: u32,
        height: u32,
        full_width: u32,
        full_height: u32,
    ) -> Result<Option<Vec<u8>>, JsError> {
        let gpu = self.viewport.gpu();
        let Some(frame) = self.viewport.draw([width, height])? else { return Ok(None) };
        self.last_frame.replace(Some(frame.clone()));
        if !self.needs_frame(width, height) {
            self.viewport.count_plants().await?;
        }
        let Some(canvas) = &self.canvas else { return Ok(Some(gpu.read_texture(&frame).await?)) };
        canvas.show(gpu, &frame, [full_width, full_height])?;
        gpu.finished().await?;
        Ok(None)
    }

    /// What the canvas shows. A WebGPU canvas itself reads as black once it has been presented.
    #[wasm_bindgen(js_name = lastFrame)]
    pub async fn last_frame(&self) -> Result<Option<FramePixels>, JsError> {
        let Some(frame) = self.last_frame.borrow().clone() else { return Ok(None) };
        Ok(Some(FramePixels {
            width: frame.width(),
            pixels: self.viewport.gpu().read_texture(&frame).await?,
        }))
    }

    /// The settled picture as a PNG file. No frame may be drawn meanwhile.
    pub async fn screenshot(
        &self,
        width: u32,
        height: u32,
        with_scene: bool,
        with_files: bool,
    ) -> Result<Vec<u8>, JsError> {
        let picture = sliced(self.viewport.render([width, height])).await?;
        let scene = Embedding::new(with_scene, with_files).file(&self.viewport.shown())?;
        Ok(picture.to_file(PictureFormat::Png, scene.as_deref())?)
    }

    /// The settled map as a GeoTIFF file. No frame may be drawn meanwhile.
    #[wasm_bindgen(js_name = geoTiff)]
    pub async fn geotiff(&self, width: u32, height: u32) -> Result<Vec<u8>, JsError> {
        let place = self.viewport.georeference([width, height])?;
        let picture = sliced(self.viewport.render([width, height])).await?;
        Ok(self.viewport.geotiff(&picture, place).await?)
    }

    #[wasm_bindgen(js_name = flyTo)]
    pub fn fly_to(&self, share: f32) {
        self.engine.fly_to(share);
    }

    /// The settled picture as RGBA bytes. No frame may be drawn meanwhile.
    pub async fn still(&self, width: u32, height: u32) -> Result<Vec<u8>, JsError> {
        Ok(sliced(self.viewport.render([width, height])).await?.rgba)
    }

    /// The same from another camera, given as JSON.
    #[wasm_bindgen(js_name = stillFrom)]
    pub async fn still_from(&self, camera: String, width: u32, height: u32) -> Result<Vec<u8>, JsError> {
        Ok(sliced(self.viewport.render_from(serde_json::from_str(&camera)?, [width, height])).await?.rgba)
    }

    /// Begins a traced picture.
    pub async fn trace(&self, options: String) -> Result<RenderJob, JsError> {
        RenderJob::begin(&self.engine, &self.viewport, &options).await
    }

    pub fn stats(&self) -> String {
        json!(self.viewport.stats()).to_string()
    }
}

impl Screen {
    pub(crate) async fn new(
        engine: &Engine,
        canvas: Option<HtmlCanvasElement>,
        tier: Tier,
    ) -> Result<Self, JsError> {
        let viewport = Viewport::new(engine, Some(tier)).await?;
        let canvas = canvas.map(|element| CanvasSurface::new(viewport.gpu(), element)).transpose()?;
        Ok(Self { engine: engine.clone(), viewport, canvas, last_frame: RefCell::default() })
    }
}

struct CanvasSurface {
    surface: wgpu::Surface<'static>,
    format: wgpu::TextureFormat,
    blitter: TextureBlitter,
    size: Cell<[u32; 2]>,
}

impl CanvasSurface {
    fn new(gpu: &Gpu, element: HtmlCanvasElement) -> Result<Self, JsError> {
        let surface = Gpu::instance().create_surface(wgpu::SurfaceTarget::Canvas(element))?;
        let format = match preferred_canvas_format().as_str() {
            "bgra8unorm" => wgpu::TextureFormat::Bgra8Unorm,
            _ => wgpu::TextureFormat::Rgba8Unorm,
        };
        let blitter =
            TextureBlitterBuilder::new(&gpu.device, format).sample_type(wgpu::FilterMode::Linear).build();
        Ok(Self { surface, format, blitter, size: Cell::default() })
    }

    /// The canvas must not follow the frame's size: on OpenGL ES, Chromium leaks a buffer whenever it changes.
    fn show(&self, gpu: &Gpu, frame: &Texture, size @ [width, height]: [u32; 2]) -> Result<(), JsError> {
        if self.size.replace(size) != size {
            let configuration = wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                format: self.format,
                color_space: Default::default(),
                width,
                height,
                present_mode: wgpu::PresentMode::Fifo,
                desired_maximum_frame_latency: 1,
                alpha_mode: wgpu::CompositeAlphaMode::Opaque,
                view_formats: Vec::new(),
            };
            self.surface.configure(&gpu.device, &configuration);
        }
        let wgpu::CurrentSurfaceTexture::Success(target) = self.surface.get_current_texture() else {
            return Err(JsError::new("the canvas refused a frame"));
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.blitter.copy(
            &gpu.device,
            &mut encoder,
            &frame.view,
            &target.texture.create_view(&Default::default()),
        );
        gpu.queue.submit([encoder.finish()]);
        gpu.queue.present(target);
        Ok(())
    }
}

#[wasm_bindgen]
extern "C" {
    /// wgpu tells this only to the holder of an adapter.
    #[wasm_bindgen(js_namespace = ["navigator", "gpu"], js_name = getPreferredCanvasFormat)]
    fn preferred_canvas_format() -> String;
}
