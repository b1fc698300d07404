//! The clouds, painted into a panorama that many frames can share.

use burysu_gpu::{
    Batch, Binding, Buffer, Extent, Gpu, Kernel, Texture, Uniform, Wgsl, uniform, vec2f, vec3f, wgsl,
};
use glam::{Vec2, Vec3};

use super::light::{AIR_LIGHT, Weather};
use crate::shading::{NOISE, TONE};

pub(crate) static CLOUD_LAYER: Wgsl = wgsl!("cloud_layer.wgsl", AIR_LIGHT, PANORAMA);
static CLOUD_MAP: Wgsl = wgsl!("cloud_map.wgsl", NOISE);
pub static CLOUD_MARCH: Wgsl = wgsl!("cloud_march.wgsl", CLOUD_LAYER, TONE);
static CLOUD_PICTURE: Wgsl = wgsl!("cloud_picture.wgsl", CLOUD_MARCH);

uniform! {
    /// Where and how finely the clouds' picture is taken.
    pub struct Panorama in PANORAMA {
        /// The eye, less the wind's drift.
        eye: vec3f,
        /// The altitude of the cloud base, which stays above the eye.
        base: f32,
        heading: vec2f,
        /// The tangents of half the bearing, and of the elevation, within which most texels lie.
        spread: vec2f,
        /// The eye's altitude, for the haze.
        altitude: f32,
        coarseness: f32,
        steps: i32,
        octaves: i32,
    }
}

impl Panorama {
    /// Whether a picture taken here can stand in for one taken at `wanted` while things move.
    fn serves(&self, wanted: &Self) -> bool {
        let headroom = self.base - self.eye[1];
        let turn = Vec2::from(self.heading).distance(wanted.heading.into());
        Vec3::from(self.eye).distance(wanted.eye.into()) < headroom * 0.35
            && turn < self.spread[0] * 0.8
            && (self.spread[0] / wanted.spread[0] - 1.0).abs() < 0.3
    }
}

pub(crate) struct Clouds {
    pub map: Texture,
    pub picture: Texture,
    /// What the picture shows.
    pub panorama: Panorama,
    weather: Option<Weather>,
    painter: Kernel,
}

impl Clouds {
    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

    pub fn new(gpu: &Gpu) -> Self {
        Self {
            map: gpu.target("cloud map", Extent::Flat([512; 2]), Self::FORMAT),
            picture: gpu.target("clouds", Extent::Flat([8; 2]), Self::FORMAT),
            panorama: Panorama::default(),
            weather: None,
            painter: Kernel::new(&CLOUD_PICTURE, "paint_clouds"),
        }
    }

    /// Whether the picture is exactly the one wanted, or if not `is_exact` near enough to it.
    pub fn shows(&self, weather: &Weather, wanted: &Panorama, width: u32, is_exact: bool) -> bool {
        let is_near = if is_exact { self.panorama == *wanted } else { self.panorama.serves(wanted) };
        is_near && self.weather == Some(*weather) && self.picture.width() == width
    }

    /// `width` is a multiple of 64.
    pub fn paint(
        &mut self,
        batch: &mut Batch,
        weather: &Weather,
        panorama: Panorama,
        width: u32,
        light: &Buffer,
        tiling: &wgpu::Sampler,
    ) {
        // The map never changes, and a world that is only exported never needs it.
        if self.weather.is_none() {
            let kernel = Kernel::new(&CLOUD_MAP, "fill_cloud_map");
            batch.run_in_order(&kernel, self.map.sides(), &[Binding::Texture(&self.map)]);
        }
        if self.picture.width() != width {
            self.picture = batch.gpu.target("clouds", Extent::Flat([width, width * 3 / 8]), Self::FORMAT);
        }
        self.weather = Some(*weather);
        self.panorama = panorama;
        let uniforms = [weather.bytes(), panorama.bytes()].concat();
        let bindings = [
            Binding::Uniform(&uniforms),
            Binding::Buffer(light),
            Binding::Sampler(tiling),
            Binding::Texture(&self.map),
            Binding::Texture(&self.picture),
        ];
        batch.run_in_order(&self.painter, self.picture.sides(), &bindings);
    }
}
